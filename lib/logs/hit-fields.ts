import { blockOf, LF, PADDING, SPACE, textBetween } from "./byte-search";
import { FIELD, type Layout } from "./layout";
import { NO_TIME } from "./log-time";

const { ip: IP, forwarded: FORWARDED, time: TIME, date: DATE, path: PATH, query: QUERY } = FIELD;
const { status: STATUS, method: METHOD } = FIELD;
const [COMMA, DOT, SLASH, ZERO, COLON, QUESTION_MARK, BACKSLASH, CLOSING_BRACKET] = [
  44, 46, 47, 48, 58, 63, 92, 93,
];
const [HTTP, GET] = ["HTTP", "GET "].map((word) => blockOf(word).view.getInt32(0, true));

/** A longer path is cut here. Few servers and no crawler take much more. */
export const LONGEST_PATH = 2048;
/** Proxies append to the forwarded list, so only its end can be theirs. */
const LONGEST_LIST = 512;
const LONGEST_TIME = 40;

/** Narrows and joins a line's cells to the values that they stand for, still as bytes. */
export class HitFields {
  /** Where the value that was last found lies. */
  view: DataView;
  start = 0;
  end = 0;
  private readonly joined = new DataView(new ArrayBuffer(2 * LONGEST_PATH + PADDING));

  constructor() {
    this.view = this.joined;
  }

  text(): string {
    return textBetween(new Uint8Array(this.view.buffer), this.start, this.end);
  }

  /** Seconds since 1970, or `NO_TIME`. */
  timeOf(line: Layout): number {
    if (!line.has(DATE))
      return line.find(TIME) ? line.times.read(line.block.view, line.start, line.end) : NO_TIME;
    if (!line.find(DATE)) return NO_TIME;
    this.point(line.block.view, line.start, Math.min(line.end, line.start + LONGEST_TIME));
    if (line.find(TIME))
      this.join(SPACE, line.block.view, line.start, Math.min(line.end, line.start + LONGEST_TIME));
    return line.times.read(this.view, this.start, this.end);
  }

  /** Finds the peer without its port. Any forwarded addresses follow it after a line feed. */
  findSender(line: Layout): boolean {
    if (!line.find(IP)) return false;
    const { view } = line.block;
    this.point(view, listEndIn(line), line.plan.peerHasPort ? portStartIn(line) : line.end);
    if (line.find(FORWARDED)) this.join(LF, view, listEndIn(line), line.end);
    return true;
  }

  /** Finds the path and query in a request line, a URL or a path. It is empty if the line has none. */
  findPath(line: Layout): void {
    const { view } = line.block;
    if (!line.find(PATH)) this.point(view, 0, 0);
    else if (line.hasJson && holdsBackslash(line)) {
      const unescaped = blockOf(line.text(PATH) as string);
      this.point(unescaped.view, 0, unescaped.end - 1);
    } else this.point(view, line.start, line.end);
    if (this.end > this.start && this.view.getUint8(this.start) !== SLASH) this.narrowToPath();
    this.end = Math.min(this.end, this.start + LONGEST_PATH);
    if (!line.find(QUERY) || this.holds(QUESTION_MARK)) return;
    const start = line.start + Number(view.getUint8(line.start) === QUESTION_MARK);
    if (line.end > start) this.join(QUESTION_MARK, view, start, Math.min(line.end, start + LONGEST_PATH));
    this.end = Math.min(this.end, this.start + LONGEST_PATH);
  }

  /** The status as a number, or 0 where the line has none. `skipped` status columns are passed over. */
  statusOf(line: Layout, skipped: number): number {
    if (!line.find(STATUS, skipped) || line.end - line.start < 3) return 0;
    const { view } = line.block;
    // Of a list of upstreams' answers, the last is the one that was passed on. Squid puts its result in front.
    const at =
      line.end - line.start > 4 &&
      (view.getUint8(line.start + 3) === COMMA || view.getUint8(line.end - 4) === SLASH)
        ? line.end - 3
        : line.start;
    const hundreds = view.getUint8(at) - ZERO;
    const tens = view.getUint8(at + 1) - ZERO;
    const ones = view.getUint8(at + 2) - ZERO;
    const isLonger = line.end > at + 3 && (view.getUint8(at + 3) - ZERO) >>> 0 < 10;
    const isStatus = hundreds > 0 && hundreds < 10 && tens >>> 0 < 10 && ones >>> 0 < 10 && !isLonger;
    return isStatus ? hundreds * 100 + tens * 10 + ones : 0;
  }

  /** In upper case, if the line says. */
  methodOf(line: Layout): string | undefined {
    return line.text(METHOD)?.toUpperCase() ?? /^[A-Z]+(?= )/.exec(line.text(PATH) ?? "")?.[0];
  }

  private point(view: DataView, start: number, end: number): void {
    this.view = view;
    this.start = start;
    this.end = end;
  }

  private holds(byte: number): boolean {
    for (let at = this.start; at < this.end; at++) if (this.view.getUint8(at) === byte) return true;
    return false;
  }

  private join(between: number, view: DataView, start: number, end: number): void {
    const { joined } = this;
    const length = this.end - this.start;
    for (let at = 0; at < length; at += 4)
      joined.setInt32(at, this.view.getInt32(this.start + at, true), true);
    joined.setUint8(length, between);
    for (let at = 0; at < end - start; at += 4)
      joined.setInt32(length + 1 + at, view.getInt32(start + at, true), true);
    this.point(joined, 0, length + 1 + end - start);
  }

  private narrowToPath(): void {
    const { view, end } = this;
    let at = this.start;
    if (view.getInt32(at, true) === GET) at += 3;
    else while (at < end && view.getUint8(at) > COLON) at++;
    if (at < end && view.getUint8(at) === SPACE) this.point(view, at + 1, versionStartIn(view, at + 1, end));
    if (view.getUint8(this.start) !== SLASH) this.dropOrigin();
  }

  private dropOrigin(): void {
    const { view, end } = this;
    let at = this.start;
    while (at < end && view.getUint8(at) > COLON) at++;
    if (at + 3 > end || view.getUint8(at) !== COLON || view.getUint8(at + 2) !== SLASH) return;
    const slash = at + 2;
    for (at += 3; at < end && view.getUint8(at) !== SLASH; ) at++;
    if (at < end) this.start = at;
    else this.point(view, slash, slash + 1);
  }
}

/** Where the protocol starts in a request line, or else its end. */
function versionStartIn(view: DataView, start: number, end: number): number {
  const usual = end - " HTTP/1.1".length;
  if (usual > start && view.getUint8(usual) === SPACE && view.getInt32(usual + 1, true) === HTTP)
    return usual;
  for (let at = start; at < end - 5; at++)
    if (view.getUint8(at) === SPACE && view.getInt32(at + 1, true) === HTTP) return at;
  return end;
}

function listEndIn({ start, end }: Layout): number {
  return Math.max(start, end - LONGEST_LIST);
}

function portStartIn({ block: { view }, start, end }: Layout): number {
  for (let at = end - 1; at > start; at--) {
    const byte = view.getUint8(at);
    if (byte === COLON) return at;
    if (byte === DOT || byte === CLOSING_BRACKET) break;
  }
  return end;
}

function holdsBackslash({ block: { view }, start, end }: Layout): boolean {
  for (let at = start; at < end; at++) if (view.getUint8(at) === BACKSLASH) return true;
  return false;
}
