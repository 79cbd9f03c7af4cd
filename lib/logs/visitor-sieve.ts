import { ABSENT, type Agents, VISITOR } from "./agents";
import { type Block, lineEndIn, QUOTE } from "./byte-search";
import { FIELD, type Layout } from "./layout";

/** Looking further back from a line's end costs more than reading the line. */
const FURTHEST_BACK = 64;
const OPENING = 8;

/**
 * Passes over visitors' lines from their ends. Most lines end in a browser's quoted user agent that
 * has been seen before, and then nothing else in them matters.
 */
export class VisitorSieve {
  /** The known user agent in the last line that did not pass, which need not be sought again. */
  agentStart = -1;
  agentEnd = -1;
  kind = VISITOR;
  /** The quotes from the user agent's end to the line's, or 0 where the sieve can't be used. */
  private quotes = 0;
  /** The bytes in front of the user agent, as two words and the masks of their fixed parts. */
  private readonly opening = new Int32Array(4);
  /** The fewest bytes that a line has had beside its user agent. */
  private shortestRest = Number.POSITIVE_INFINITY;
  private layout: Layout | undefined;

  constructor(private readonly agents: Agents) {}

  /** Takes the look of a line that its layout has read. */
  learn(line: Layout, start: number, end: number): void {
    if (line !== this.layout)
      [this.layout, this.quotes, this.shortestRest] = [line, 0, Number.POSITIVE_INFINITY];
    if (!line.find(FIELD.userAgent) || line.start < OPENING) return;
    const { bytes, view } = line.block;
    const fixed = line.fixedBytesBefore();
    const isQuoted = bytes[line.start - 1] === QUOTE && bytes[line.end] === QUOTE && fixed > 1;
    const isNear = isQuoted && end - line.end <= FURTHEST_BACK;
    this.quotes = isNear ? bytes.subarray(line.end, end).filter((byte) => byte === QUOTE).length : 0;
    this.shortestRest = Math.min(this.shortestRest, end - start - (line.end - line.start));
    for (const word of [0, 1]) {
      const kept = Math.min(4, Math.max(0, fixed - 4 * word));
      this.opening[2 + word] = kept === 0 ? 0 : -1 << (32 - 8 * kept);
      this.opening[word] =
        view.getInt32(line.start - 4 * (word + 1), true) & (this.opening[2 + word] as number);
    }
  }

  /** Gives the start of the next line if this one is a visitor's, and else -1. */
  pass(block: Block, start: number): number {
    this.agentStart = -1;
    if (this.quotes === 0) return -1;
    const { agents, opening } = this;
    const { view } = block;
    const lineEnd = lineEndIn(block, start);
    const furthest = Math.max(start, lineEnd - FURTHEST_BACK);
    let end = lineEnd;
    for (let quotes = this.quotes; quotes > 0; ) {
      if (--end < furthest) return -1;
      if (view.getUint8(end) === QUOTE) quotes--;
    }
    const kind = agents.kindEndingAt(view, start + OPENING, end);
    if (kind === ABSENT) return -1;
    const from = agents.tails.start;
    this.agentStart = from;
    this.agentEnd = end;
    this.kind = kind;
    const isWhole =
      kind === VISITOR &&
      (view.getInt32(from - 4, true) & (opening[2] as number)) === opening[0] &&
      (view.getInt32(from - 8, true) & (opening[3] as number)) === opening[1];
    // A line that is long enough to be two joined ones is read in full.
    return isWhole && lineEnd - start - (end - from) < 2 * this.shortestRest ? lineEnd + 1 : -1;
  }
}
