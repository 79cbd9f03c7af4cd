import type { LayoutQuestion } from "./find-layout";
import type { LayoutView } from "./layout-view";
import type { LineFault } from "./line-reader";

export interface UnreadableLine extends LineFault {
  line: number;
  text: string;
}

export interface LayoutUse extends LayoutView {
  lines: number;
  claims: number;
  hasAgentField: boolean;
}

/** How the reading of a log went, or of a run of its lines. Plain data, so that it can pass between threads. */
export interface LogReading {
  /** Lines that are not blank. */
  lines: number;
  /** Line ends passed, as an editor counts them. */
  lineEnds: number;
  layouts: LayoutUse[];
  hasAgents: boolean;
  /** The text of its first hit, by which a copy of it is known. */
  firstHit: string | undefined;
  hasHeader: boolean;
  /** A header with other columns came after a hit. */
  hasLateHeader: boolean;
  /** Lines that were neither hits nor headers. */
  misses: number;
  /** Hits with no user agent that fit no layout. */
  agentless: number;
  /** Hits whose user agent the log has cut short, and that name no crawler before the cut. */
  cutAgents: number;
  /** Lines that may hold a claim and could not be read, and the first few of them. */
  unreadable: number;
  unreadableLines: UnreadableLine[];
  binaryLine: number | undefined;
  /** Whether any line that was no hit held an address, as a log's lines do. */
  hasAddresses: boolean;
  question: LayoutQuestion | undefined;
  /** The columns of lines in which no layout was found. */
  unreadView: LayoutView | undefined;
}

export const SHOWN_UNREADABLE = 5;

export function createLogReading(): LogReading {
  return {
    lines: 0,
    lineEnds: 0,
    layouts: [],
    hasAgents: false,
    firstHit: undefined,
    hasHeader: false,
    hasLateHeader: false,
    misses: 0,
    agentless: 0,
    cutAgents: 0,
    unreadable: 0,
    unreadableLines: [],
    binaryLine: undefined,
    hasAddresses: false,
    question: undefined,
    unreadView: undefined,
  };
}

/** Adds up the uses of layouts that read alike, the busiest first. */
export function joinLayouts(uses: readonly LayoutUse[]): LayoutUse[] {
  const joined = new Map<string, LayoutUse>();
  for (const use of uses) {
    const key = JSON.stringify([use.format, use.fields]);
    const { lines = 0, claims = 0, ...first } = joined.get(key) ?? {};
    joined.set(key, { ...use, ...first, lines: lines + use.lines, claims: claims + use.claims });
  }
  return [...joined.values()].sort((a, b) => b.lines - a.lines);
}

/** Joins the readings of a log's parts, in order, so that line numbers count from its start. */
export function joinReadings(parts: readonly LogReading[]): LogReading {
  const whole = createLogReading();
  for (const part of parts) {
    whole.unreadableLines.push(
      ...part.unreadableLines.map((entry) => ({ ...entry, line: entry.line + whole.lineEnds })),
    );
    whole.binaryLine ??= part.binaryLine && part.binaryLine + whole.lineEnds;
    for (const total of ["lines", "lineEnds", "misses", "agentless", "cutAgents", "unreadable"] as const)
      whole[total] += part[total];
    for (const sign of ["hasAgents", "hasHeader", "hasLateHeader", "hasAddresses"] as const)
      whole[sign] ||= part[sign];
    whole.firstHit ??= part.firstHit;
    whole.question ??= part.question;
    whole.unreadView ??= part.unreadView;
  }
  return { ...whole, layouts: joinLayouts(parts.flatMap(({ layouts }) => layouts)) };
}
