import { blockOf, findClosingQuote, LF, PADDING, QUOTE, SPACE, textBetween } from "./byte-search";
import { Interner, NO_ROOM } from "./interner";

const [COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN, CLOSE] = [44, 58, 91, 93, 123, 125];
const [NULL, NAME, KEY, VALUE] = ["null", "name", 'key"', "valu"].map((word) =>
  blockOf(word).view.getInt32(0, true),
);
const QUOTE_AND_COLON = 0x223a;
const DEEPEST = 64;
const MOST_KEYS = 4096;
const MOST_PATHS = 500;
/** Stands for the record itself, and for a key under which nothing is wanted. */
const [ROOT, IGNORED] = [-2, -1];

/** A JSON string's text. It also takes the `\xHH` that nginx writes, and joins a list's strings. */
export function unescapeJson(raw: string): string {
  return raw.replace(/\\(?:u([\da-f]{4})|x([\da-f]{2})|(.))|" *, *"/gi, (_, long, short, letter) => {
    if (long ?? short) return String.fromCharCode(Number.parseInt(long ?? short, 16));
    if (letter === undefined) return ", ";
    return letter === "t" ? "\t" : /[a-z]/.test(letter) ? " " : letter;
  });
}

/**
 * Finds the values at some dotted paths in a record's bytes, and builds no object. A list of
 * `{"name": …, "value": …}`, in which AWS logs headers, is read as an object.
 */
export class JsonScanner {
  readonly paths: string[];
  private readonly keys = new Interner({ entries: MOST_KEYS, bytes: 2 ** 20 });
  private readonly pathOfKey: string[] = [];
  /** For each key, the number of its path or -1, and whether a wanted path lies under it. */
  private readonly numberOfKey = new Int32Array(MOST_KEYS);
  private readonly leadsOn = new Uint8Array(MOST_KEYS);
  /** For each key, and last for the start of a record, the key that followed it. */
  private readonly nextKeys = new Int32Array(MOST_KEYS + 1).fill(-1);
  private readonly parents = new Int32Array(DEEPEST + 1);
  private readonly openLists = new Int32Array(DEEPEST + 1);
  private isFull = false;

  /** Without `wanted`, every path is wanted, and `paths` grows as they are met. */
  constructor(private readonly wanted?: readonly string[]) {
    this.paths = [...(wanted ?? [])];
  }

  get mostPaths(): number {
    return this.wanted?.length ?? MOST_PATHS;
  }

  /** Writes each path's start and end to `spans` from `first` on. Gives the record's end, or -1. */
  scan(view: DataView, start: number, spans: Int32Array, first: number): number {
    if (view.getUint8(start) !== OPEN) return -1;
    if (this.isFull) this.forgetKeys();
    for (let at = first; at < spans.length; at++) spans[at] = 0;
    const { parents, openLists } = this;
    let depth = 0;
    let parent = IGNORED;
    let key = ROOT;
    let named = IGNORED;
    let isName = false;
    let lastKey = MOST_KEYS;
    for (let at = start; ; ) {
      const byte = view.getUint8(at);
      if (byte === QUOTE) {
        const from = at + 1;
        // Records mostly have their keys in one order, so the next is compared rather than sought.
        const expected = this.nextKeys[lastKey] as number;
        const keyEnd =
          expected < 0 || openLists[depth - 1] ? -1 : this.endOfKey(expected, parent, view, from);
        if (keyEnd >= 0) {
          key = expected;
          lastKey = key;
          isName = false;
          at = keyEnd + 2;
          continue;
        }
        const end = findClosingQuote(view, from);
        if (view.getUint8(end) === LF) return -1;
        for (at = end + 1; view.getUint8(at) === SPACE; ) at++;
        if (view.getUint8(at) === COLON) {
          at++;
          const word = openLists[depth - 1] ? view.getInt32(from, true) : 0;
          isName = word === KEY || (word === NAME && end - from === 4);
          key = word === VALUE && named !== IGNORED ? named : this.keyUnder(parent, view, from, end);
          if (key >= 0) {
            this.nextKeys[lastKey] = key;
            lastKey = key;
          }
        } else if (isName) named = this.keyUnder(parent, view, from, end);
        else this.keep(key, from, end, spans, first);
      } else if (byte === COMMA || (byte <= SPACE && byte !== LF)) at++;
      else if (byte === OPEN) {
        if (depth === DEEPEST) return -1;
        parents[depth++] = key;
        openLists[depth] = 0;
        parent = key;
        named = IGNORED;
        at++;
      } else if (byte === CLOSE) {
        if (--depth === 0) return at + 1;
        key = parent;
        parent = parents[depth - 1] as number;
        at++;
      } else if (byte === OPEN_LIST || byte === CLOSE_LIST) {
        openLists[depth] = (openLists[depth] as number) + (byte === OPEN_LIST ? 1 : -1);
        at++;
      } else if (byte === LF) return -1;
      else {
        const from = at;
        for (let next = byte; next > SPACE && next !== COMMA && next !== CLOSE && next !== CLOSE_LIST; )
          next = view.getUint8(++at);
        if (view.getInt32(from, true) !== NULL) this.keep(key, from, at, spans, first);
      }
    }
  }

  private forgetKeys(): void {
    this.keys.clear();
    this.nextKeys.fill(-1);
    this.isFull = false;
  }

  /** Where a key ends, if it stands at `from` with its quote and colon after it. Else -1. */
  private endOfKey(key: number, parent: number, view: DataView, from: number): number {
    const end = from + this.keys.lengthOf(key);
    const isThere =
      end + PADDING < view.byteLength &&
      view.getUint16(end) === QUOTE_AND_COLON &&
      this.keys.isAt(key, view, from, end, parent);
    return isThere ? end : -1;
  }

  private keep(key: number, start: number, end: number, spans: Int32Array, first: number): void {
    const number = key < 0 ? -1 : (this.numberOfKey[key] as number);
    if (number < 0) return;
    const slot = first + 2 * number;
    // The next string of a list starts within four bytes of the last.
    if (spans[slot + 1] === 0 || start - (spans[slot + 1] as number) > 4) spans[slot] = start;
    spans[slot + 1] = end;
  }

  private keyUnder(parent: number, view: DataView, start: number, end: number): number {
    if (parent === IGNORED || (parent !== ROOT && this.leadsOn[parent] === 0)) return IGNORED;
    const known = this.keys.size;
    const key = this.keys.idOf(view, start, end, parent);
    if (key === known) this.meet(key, parent);
    // Room is made between records, so that a client's many header names never cost a wanted key.
    this.isFull ||= key === NO_ROOM || key > MOST_KEYS / 2;
    return key;
  }

  private meet(key: number, parent: number): void {
    const { paths, wanted } = this;
    const path = (parent === ROOT ? "" : `${this.pathOfKey[parent]}.`) + this.keys.textOf(key);
    const lowered = path.toLowerCase();
    let number = paths.findIndex((other) => other.toLowerCase() === lowered);
    if (number < 0 && !wanted && paths.length < MOST_PATHS) number = paths.push(path) - 1;
    this.pathOfKey[key] = path;
    this.numberOfKey[key] = number;
    this.leadsOn[key] = Number(
      wanted?.some((other) => other.toLowerCase().startsWith(`${lowered}.`)) ?? true,
    );
  }
}

/** The values in a JSON object, which may be indented or cut off, by their dotted paths. */
export function labelledValuesIn(json: string): { label: string; value: string }[] {
  const { bytes, view } = blockOf(json.slice(Math.max(0, json.indexOf("{"))).replace(/\s*[\r\n]\s*/g, ""));
  const scanner = new JsonScanner();
  const spans = new Int32Array(2 * scanner.mostPaths);
  scanner.scan(view, 0, spans, 0);
  return scanner.paths.flatMap((label, number) => {
    const value = textBetween(bytes, spans[2 * number] as number, spans[2 * number + 1] as number);
    return value === "" ? [] : [{ label, value: unescapeJson(value) }];
  });
}
