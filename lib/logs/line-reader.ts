import { readAsUtf8 } from "../text/bytes";
import { ABSENT, type Agents, CUT_SHORT, VISITOR } from "./agents";
import { type Block, blockOf } from "./byte-search";
import { type Sample, sampleOf } from "./column";
import type { CustomFormat } from "./custom-format";
import { readHeader } from "./header";
import { labelledValuesIn } from "./json-scanner";
import { meaningOf } from "./labels";
import { FIELD, Layout } from "./layout";
import { LayoutLearner } from "./layout-learner";
import { lastAddressIn, looksLikeHostName, mayBeAgent, mayBeRefusal } from "./looks";

/** Why a line that may hold a claim could not be read. */
export interface LineFault {
  cause:
    | "no-layout"
    | "no-address"
    | "host-name"
    | "no-time"
    | "stray-name"
    | "cut-agent"
    | "moved-cells"
    | "ambiguous"
    | "binary"
    | "too-long"
    | "cut";
  value?: string | undefined;
}

/** Takes the hits of a log. The layout stands for the line until the call returns. */
export interface HitSink {
  /** Gives the field that it could not read, if any. */
  claim(line: Layout, code: number): "ip" | "time" | undefined;
  /** One of a sample of the hits that claim nothing. */
  visit(line: Layout, weight: number): void;
}

export interface Line {
  block: Block;
  start: number;
  text: string;
  /** How many lines it stands for, if it is one of the sample. Else 0. */
  weight: number;
  /** Other lines of the log, led by this one. */
  sample(): Sample;
}

/** A hit's layout, a header with new columns, a comment or the same header again, a fault, or undefined for other text. */
export type LineResult = Layout | "header" | "comment" | LineFault | undefined;

function faultIn(line: Layout, field: "ip" | "time"): LineFault {
  const value = line.text(FIELD[field]);
  if (field === "time") return { cause: "no-time", value };
  return { cause: value && looksLikeHostName(value) ? "host-name" : "no-address", value };
}

/** Docker Compose and development servers colour their output. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour starts with an escape
const COLOUR = /\x1b\[[\d;]{0,20}m/g;

function withoutColours(text: string): string {
  return text.replace(COLOUR, "");
}

/** An unfinished user agent that is as long as any in its log was cut by the log, and may have lost a crawler's name. */
function isCutByLog(line: Layout): boolean {
  // A cut may leave a space at the end, which is trimmed.
  return line.end - line.start >= line.longestAgent - 1;
}

function isUnderstood(result: LineResult): result is Layout | "header" | "comment" {
  return typeof result === "string" || result instanceof Layout;
}

/** Reads any line of a log with care: by every layout met so far, and else by a new one. */
export class LineReader {
  readonly learner: LayoutLearner;
  /** Whether any hit had a user agent. */
  hasAgents = false;
  private inner: LineReader | undefined;

  constructor(
    private readonly custom: CustomFormat,
    private readonly agents: Agents,
    private readonly sink: HitSink,
    private readonly depth = 0,
  ) {
    this.learner = new LayoutLearner(custom);
  }

  /** This reader, and that of the lines that its log wraps. */
  get readers(): LineReader[] {
    return [this, ...(this.inner?.readers ?? [])];
  }

  read(line: Line): LineResult {
    if (line.text.search(COLOUR) >= 0) return this.readRewritten(line, withoutColours);
    const { learner } = this;
    const header = readHeader(line.text);
    if (header && learner.startHeader(header)) return "header";
    if (header || line.text.startsWith("#")) return "comment";
    const first = this.readByAny(learner.active, line);
    if (isUnderstood(first)) return first;
    const namesCrawler = first !== undefined || this.agents.findClaim(line.text) !== undefined;
    if (first?.cause === "cut-agent") return first;
    // A line with more cells than its layout keeps its separator, whatever others a client wrote in it.
    const separators =
      first?.cause === "moved-cells" ? learner.active.map(({ plan }) => plan.template.separator) : undefined;
    const second =
      this.readByAny(learner.learn(line.text, namesCrawler, line.sample, separators), line) ??
      this.readClosed(line);
    if (isUnderstood(second)) return second;
    if (!namesCrawler) return second;
    return first ?? second ?? { cause: learner.question ? "ambiguous" : "no-layout" };
  }

  /** A server may cut a long line within its last quotes. A claim before the cut still counts. */
  private readClosed(line: Line): LineResult {
    const open = line.text;
    const quotes = open.endsWith("\\") ? [] : [...open.matchAll(/(?<!\\)"/g)];
    if (quotes.length % 2 === 0 || !this.agents.findClaim(open.slice(quotes.at(-1)?.index))) return undefined;
    return this.readRewritten(line, (text) => (text === open ? `${text}"` : text));
  }

  private readRewritten(line: Line, rewrite: (text: string) => string): LineResult {
    const text = rewrite(line.text);
    const sample = (): Sample => {
      const others = line
        .sample()
        .lines.slice(1)
        .map((other) => rewrite(readAsUtf8(other.text)));
      return sampleOf(blockOf([text, ...others].join("\n")), 0);
    };
    return this.read({ block: blockOf(text), start: 0, text, weight: line.weight, sample });
  }

  private readByAny(layouts: readonly Layout[], line: Line): LineResult {
    let fault: LineFault | undefined;
    for (const layout of layouts) {
      if (layout.match(line.block, line.start) < 0) continue;
      const result = layout.has(FIELD.line) ? this.readWrapped(layout, line) : this.readHit(layout, line);
      if (result === layout) this.learner.promote(layout);
      if (isUnderstood(result)) return result;
      fault ??= result;
    }
    return fault;
  }

  private readHit(layout: Layout, line: Line): LineResult {
    const { agents, sink } = this;
    const kind = layout.find(FIELD.userAgent) ? agents.kindOf(layout) : ABSENT;
    if (kind !== ABSENT) layout.longestAgent = Math.max(layout.longestAgent, layout.end - layout.start);
    if (kind >= 0) {
      if (agents.hasMovedCells(layout)) return { cause: "moved-cells" };
      if (layout.isSurprised()) {
        this.learner.relearn(layout, line.sample());
        return this.readByAny(this.learner.active, line);
      }
      const unread = sink.claim(layout, kind);
      if (unread) return faultIn(layout, unread);
      layout.claims++;
    } else {
      if (kind === CUT_SHORT && isCutByLog(layout)) {
        layout.cutAgents++;
        if (mayBeRefusal(layout.text(FIELD.status) ?? "")) return { cause: "cut-agent" };
      }
      if (this.hasStrayName(layout, line.text, kind)) return { cause: "stray-name" };
      // Other text may have as many cells as a hit.
      const peer = kind === VISITOR ? "" : layout.text(FIELD.ip);
      if (peer === undefined || (peer && !lastAddressIn(peer) && !/^[\w.:-]+[.:]\w+$/.test(peer)))
        return undefined;
      if (line.weight > 0) sink.visit(layout, line.weight);
    }
    this.hasAgents ||= kind !== ABSENT;
    layout.lines++;
    return layout;
  }

  /** Whether a crawler is named in a place that was not read as the user agent. */
  private hasStrayName(layout: Layout, text: string, kind: number): boolean {
    const { findClaim } = this.agents;
    if (!findClaim(text)) return false;
    const isWritten = (label: string): boolean => {
      const field = meaningOf(label)?.field;
      return field === "path" || field === "query" || field === "referrer";
    };
    const inJson = layout.hasJson ? labelledValuesIn(text).filter(({ label }) => !isWritten(label)) : [];
    // The space keeps a word that is a claim only as a whole user agent from counting.
    return [...layout.otherCells(kind !== VISITOR), ...inJson.map(({ value }) => value)].some(
      (value) => mayBeAgent(value) && findClaim(` ${value}`),
    );
  }

  private readWrapped(outer: Layout, line: Line): LineResult {
    const text = outer.text(FIELD.line)?.trim();
    if (!text || this.depth > 1) return undefined;
    const sample = (): Sample => {
      const { block, lines } = line.sample();
      const texts = lines.flatMap(({ start }) =>
        outer.match(block, start) < 0 ? [] : (outer.text(FIELD.line)?.trim() ?? []),
      );
      return sampleOf(blockOf(texts.join("\n")), 0);
    };
    this.inner ??= new LineReader(this.custom, this.agents, this.sink, this.depth + 1);
    return this.inner.read({ block: blockOf(text), start: 0, text, weight: line.weight, sample });
  }
}
