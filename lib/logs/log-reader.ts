import { ABSENT, type Agents, CUT_SHORT, VISITOR } from "./agents";
import { type Block, CR, LF, lineEndAfter, SPACE, textBetween } from "./byte-search";
import { sampleOf } from "./column";
import type { CustomFormat } from "./custom-format";
import { FIELD, Layout } from "./layout";
import type { BlockSink } from "./line-blocks";
import { type HitSink, type LineFault, LineReader, type LineResult } from "./line-reader";
import { createLogReading, type LogReading, SHOWN_UNREADABLE } from "./log-reading";
import { holdsAddress, isCutShort, looksBinary, mayBeRefusal } from "./looks";
import { VisitorSieve } from "./visitor-sieve";

export interface LogSink extends HitSink {
  /** The last hit of a block, so that a log's dates are known to its end. */
  last(line: Layout): void;
}

const [HASH, ZERO] = [35, 48];
const USER_AGENT = FIELD.userAgent;
/** Every line at a log's start is looked at with care, and after so many the gaps begin to widen. */
const [FIRST_SAMPLED, WIDEST_GAP] = [100, 8192];
const MOST_BINARY_LINES = 500;
const MOST_TITLES = 20;
const MOST_LINES_WITHOUT_HIT = 50_000;
const REQUEST_AND_STATUS = / HTTP\/\d[\d.]*\\?"? \d{3} /;

/** A line with no usual user agent may have it in another cell, or be a row of headings. */
function mayHideClaim(line: Layout): boolean {
  return (
    line.hasOtherText() || !line.find(FIELD.ip) || (line.block.view.getUint8(line.start) - ZERO) >>> 0 > 9
  );
}

function lineStartIn(bytes: Uint8Array, from: number): number {
  let start = from;
  for (;;) {
    // A log that was emptied under its server starts with zero bytes.
    if (
      (bytes[start] as number) <= SPACE &&
      bytes[start] !== LF &&
      (bytes[start] !== 9 || bytes[start + 1] === SPACE)
    )
      start++;
    else if (bytes[start] === 0xef && bytes[start + 1] === 0xbb && bytes[start + 2] === 0xbf) start += 3;
    else return start;
  }
}

/** Reads one log. Nearly every line has the layout of the last, and is read without making a string or an object. */
export class LogReader implements BlockSink {
  /** Set once so many lines held no hit that the file is no log. */
  hasGivenUp = false;
  private reading: LogReading = createLogReading();
  private readonly careful: LineReader;
  private readonly sieve: VisitorSieve;
  private current: Layout | undefined;
  private hasHits = false;
  private untilSample = 0;
  private samples = 0;
  private gap = 0;

  constructor(
    custom: CustomFormat,
    private readonly agents: Agents,
    private readonly sink: LogSink,
  ) {
    this.sieve = new VisitorSieve(agents);
    this.careful = new LineReader(custom, agents, sink);
  }

  read(block: Block, isUnended: boolean): void {
    for (let at = 0; at < block.end && !this.hasGivenUp; ) {
      if (this.current && !isUnended) at = this.readUsual(block, at, this.current);
      if (at < block.end) at = this.readWithCare(block, at, isUnended);
    }
  }

  tooLong(): void {
    this.reading.lines++;
    this.reading.lineEnds++;
    this.noteFault({ cause: "too-long" }, "");
  }

  /** What was read since the last call. The layouts stay known, for the log's next part. */
  takeReading(): LogReading {
    const { reading } = this;
    for (const { learner, hasAgents } of this.careful.readers) {
      reading.hasAgents ||= hasAgents;
      reading.question ??= learner.question;
      reading.unreadView ??= learner.unreadView;
      for (const layout of learner.all) {
        const { lines, claims, plan } = layout;
        if (lines > 0)
          reading.layouts.push({ ...plan.view, lines, claims, hasAgentField: layout.has(USER_AGENT) });
        reading.cutAgents += layout.cutAgents;
        [layout.lines, layout.claims, layout.cutAgents] = [0, 0, 0];
      }
    }
    [this.reading, this.untilSample] = [createLogReading(), 0];
    return reading;
  }

  /** Reads lines for as long as nothing is in doubt. Gives the start of the first that it left. */
  private readUsual(block: Block, from: number, layout: Layout): number {
    const { agents, sink, sieve, careful, untilSample } = this;
    const { view, end } = block;
    let at = from;
    let lines = 0;
    let claims = 0;
    while (at < end && lines < untilSample && view.getUint8(at) !== HASH) {
      const passed = sieve.pass(block, at);
      if (passed > 0 && passed < end) {
        lines++;
        at = passed;
        continue;
      }
      const next = layout.match(block, at, sieve.agentStart, sieve.agentEnd);
      if (next < 0) break;
      let kind = ABSENT;
      if (layout.find(USER_AGENT))
        kind =
          layout.start === sieve.agentStart && layout.end === sieve.agentEnd
            ? sieve.kind
            : agents.kindOf(layout);
      if (kind >= 0) {
        if (agents.hasMovedCells(layout) || layout.isSurprised() || sink.claim(layout, kind) !== undefined)
          break;
        claims++;
      } else if (kind !== VISITOR && (kind === CUT_SHORT || mayHideClaim(layout))) break;
      if (kind !== ABSENT) careful.hasAgents = true;
      if (next === end) sink.last(layout);
      lines++;
      at = next;
    }
    layout.lines += lines;
    layout.claims += claims;
    this.reading.lines += lines;
    this.reading.lineEnds += lines;
    this.untilSample -= lines;
    return at;
  }

  private readWithCare(block: Block, from: number, isUnended: boolean): number {
    const { bytes, view } = block;
    const start = lineStartIn(bytes, from);
    const end = lineEndAfter(view, start);
    const text = textBetween(bytes, start, end).trimEnd();
    const isSampled = this.untilSample <= 0;
    const weight = isSampled ? this.gap + 1 : 0;
    let result: LineResult = "comment";
    // A spreadsheet saves an empty row as its separators.
    if (/[^\s,;|"]/.test(text)) {
      result = this.careful.read({ block, start, text, weight, sample: () => sampleOf(block, start) });
      const lineEnd = result instanceof Layout ? -1 : bytes.subarray(start, end - 1).indexOf(CR);
      if (lineEnd >= 0) {
        bytes[start + lineEnd] = LF;
        return from;
      }
      this.reading.lines++;
    }
    this.reading.lineEnds++;
    // An unquoted user agent shows a cut only by its brackets.
    if (
      result instanceof Layout &&
      /\([^)"]*$/.test(text) &&
      mayBeRefusal(text) &&
      !this.agents.findClaim(text)
    )
      this.noteFault({ cause: "cut" }, text);
    if (result instanceof Layout) this.noteHit(result, text, isSampled, end + 1 === block.end);
    else if (result === "header") this.noteHeader();
    else if (result !== "comment") this.noteMiss(result, text, isUnended);
    // A line that was rewritten is not where the layout last read.
    if (this.current?.block === block && result === this.current) this.sieve.learn(this.current, start, end);
    return end + 1;
  }

  private noteHit(layout: Layout, text: string, isSampled: boolean, isLast: boolean): void {
    if (!this.hasHits) this.reading.firstHit = text.slice(0, 1000);
    this.hasHits = true;
    this.current = this.careful.learner.active.includes(layout) ? layout : undefined;
    if (isLast) this.sink.last(layout);
    if (!isSampled) this.untilSample--;
    else {
      this.gap = Math.min(4 * Math.max(0, ++this.samples - FIRST_SAMPLED), WIDEST_GAP);
      this.untilSample = this.gap;
    }
  }

  private noteMiss(fault: LineFault | undefined, text: string, isUnended: boolean): void {
    const { reading } = this;
    if (looksBinary(text)) {
      reading.binaryLine ??= reading.lineEnds;
      this.noteFault({ cause: "binary" }, "");
    } else if (fault) this.noteFault(fault, text);
    else if (
      this.hasHits &&
      (isUnended ? /\d/.test(text) : isCutShort(text) && holdsAddress(text) && mayBeRefusal(text))
    )
      this.noteFault({ cause: "cut" }, text);
    else if (REQUEST_AND_STATUS.test(text) && !/Mozilla\/|" "/.test(text)) reading.agentless++;
    reading.misses++;
    reading.hasAddresses ||= holdsAddress(text);
    this.hasGivenUp =
      !this.hasHits && reading.lines >= (reading.binaryLine ? MOST_BINARY_LINES : MOST_LINES_WITHOUT_HIT);
  }

  private noteHeader(): void {
    const { reading } = this;
    this.current = undefined;
    reading.hasHeader = true;
    reading.hasLateHeader ||= this.hasHits;
    // A title above the header may name a crawler, and is no hit.
    if (this.hasHits || reading.lines > MOST_TITLES || reading.hasAddresses || reading.binaryLine) return;
    Object.assign(reading, { misses: 0, unreadable: 0, unreadableLines: [] });
  }

  private noteFault(fault: LineFault, text: string): void {
    const { reading } = this;
    if (reading.unreadable++ >= SHOWN_UNREADABLE) return;
    reading.unreadableLines.push({ ...fault, line: reading.lineEnds, text: text.slice(0, 200) });
  }
}
