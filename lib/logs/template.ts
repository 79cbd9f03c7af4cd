import { byteAt } from "../text/bytes";
import { CR, findClosingQuote, findOrLineEnd, fourTimes, LF, QUOTE, SPACE, TAB } from "./byte-search";
import type { JsonScanner } from "./json-scanner";

/** One value of a line. It runs to the first character of the text that follows it. */
export interface Cell {
  /** The fixed text in front of it, with one character for each byte. */
  before: string;
  label?: string | undefined;
  /** How many words it has, where spaces both part them and end it. */
  words?: number;
  /** It may hold the character that ends it, as an unquoted user agent does. */
  isFree?: boolean;
  isJson?: boolean;
}

/** The shape of a line. Known, described and inferred formats all come down to one. */
export interface Template {
  cells: Cell[];
  after: string;
  separator: string;
}

const [COMMA, SLASH, COLON] = [44, 47, 58];
const [QUOTED, BARE, FREE, RECORD, LINE_END] = [0, 1, 2, 3, 4];
/** A step is the first four bytes of its fixed text, their mask, the text's length, and how its cell ends. */
const [WORD, MASK, LENGTH, KIND, ENDER, WORDS, STEP] = [0, 1, 2, 3, 4, 5, 6];
const MOST_RETRIES = 200;

function stepOf(text: string, kind: number, ender: number, words = 1): number[] {
  const opening = [...text.slice(0, 4)].map((_, at) => byteAt(text, at) << (8 * at));
  const mask = opening.length === 4 ? -1 : (1 << (8 * opening.length)) - 1;
  return [opening.reduce((word, byte) => word | byte, 0), mask, text.length, kind, fourTimes(ender), words];
}

/** Splits lines by a template, straight from their bytes. */
export class TemplateMatcher {
  /** The start and end of each cell in the last line matched, and then of each JSON path. */
  readonly spans: Int32Array;
  private readonly steps: Int32Array;
  private readonly texts: string[];
  private readonly separator: number;

  constructor(
    { cells, after, separator }: Template,
    private readonly json: JsonScanner,
  ) {
    this.texts = [...cells.map(({ before }) => before), after];
    this.separator = byteAt(separator, 0);
    this.spans = new Int32Array(
      2 * (cells.length + (cells.some((cell) => cell.isJson) ? json.mostPaths : 0)),
    );
    const steps = cells.flatMap(({ before, words, isFree, isJson }, position) => {
      const next = this.texts[position + 1] || (isFree ? "\n" : separator);
      const isQuoted = next.startsWith('"') && before !== "";
      const kind = isJson ? RECORD : isQuoted ? QUOTED : isFree ? FREE : BARE;
      return stepOf(before, kind, byteAt(next, 0), words);
    });
    this.steps = Int32Array.from([...steps, ...stepOf(after, LINE_END, LF)]);
  }

  /** Gives the start of the next line, or -1 if this one has another shape. A quoted value may be known already. */
  match(view: DataView, start: number, knownStart = -1, knownEnd = -1): number {
    const { steps, spans } = this;
    let at = start;
    let freeCell = -1;
    let retries = 0;
    for (let cell = 0; ; cell++) {
      const step = cell * STEP;
      const length = steps[step + LENGTH] as number;
      const kind = steps[step + KIND] as number;
      if (
        (view.getInt32(at, true) & (steps[step + MASK] as number)) === steps[step + WORD] &&
        (length <= 4 || this.hasText(view, at, cell))
      ) {
        at += length;
        if (kind === QUOTED) {
          spans[2 * cell] = at;
          at = at === knownStart ? knownEnd : findClosingQuote(view, at);
          spans[2 * cell + 1] = at;
          continue;
        }
        if (kind === BARE || kind === FREE) {
          if (kind === FREE) freeCell = cell;
          const first = view.getUint8(at);
          const end = findOrLineEnd(view, at, steps[step + ENDER] as number);
          // Most cells are one plain word, with no quotes, padding or list.
          const isPlain =
            first > QUOTE &&
            end > at &&
            view.getUint8(end - 1) > COMMA &&
            view.getUint8(end + 1) !== COLON &&
            steps[step + WORDS] === 1;
          spans[2 * cell] = at;
          spans[2 * cell + 1] = end;
          at = isPlain ? end : this.takeUnusual(view, at, cell);
          continue;
        }
        if (kind === LINE_END && view.getUint8(at) === LF) return at + 1;
        at = kind === RECORD ? this.takeRecord(view, at, cell) : this.passLineEnd(view, at);
        if (at >= 0 && kind === LINE_END) return at;
        if (at >= 0) continue;
      }
      if (freeCell < 0 || ++retries > MOST_RETRIES) return -1;
      at = this.widen(view, freeCell);
      if (at < 0) return -1;
      cell = freeCell;
    }
  }

  private hasText(view: DataView, start: number, cell: number): boolean {
    const text = this.texts[cell] as string;
    for (let at = 4; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (view.getUint8(start + at) !== (code < 128 ? code : byteAt(text, at))) return false;
    }
    return true;
  }

  private takeRecord(view: DataView, start: number, cell: number): number {
    const end = this.json.scan(view, start, this.spans, 2 * this.texts.length - 2);
    this.spans[2 * cell] = start;
    this.spans[2 * cell + 1] = end;
    return end;
  }

  private passLineEnd(view: DataView, from: number): number {
    for (let at = from; ; at++) {
      const byte = view.getUint8(at);
      if (byte === LF) return at + 1;
      if (byte !== CR && byte !== SPACE && byte !== TAB && byte !== this.separator) return -1;
    }
  }

  /** A cell that is padded, quoted, of several words, or a list such as `a, b` or nginx's `a : b`. */
  private takeUnusual(view: DataView, from: number, cell: number): number {
    const sought = this.steps[cell * STEP + ENDER] as number;
    const ender = sought & 255;
    let start = from;
    while (view.getUint8(start) === SPACE) start++;
    const quoteEnd = view.getUint8(start) === QUOTE ? this.closeQuote(view, start, cell, ender) : -1;
    if (quoteEnd >= 0) return quoteEnd;
    let end = findOrLineEnd(view, start, sought);
    let words = this.steps[cell * STEP + WORDS] as number;
    while (ender === SPACE && view.getUint8(end) === SPACE) {
      if (view.getUint8(end + 1) === COLON && view.getUint8(end + 2) === SPACE) end += 2;
      else if (words > 1) words--;
      else if (view.getUint8(end - 1) !== COMMA || view.getUint8(start) === SLASH) break;
      while (view.getUint8(end) === SPACE) end++;
      end = findOrLineEnd(view, end, sought);
    }
    this.spans[2 * cell] = start;
    this.endCell(view, cell, end);
    return end;
  }

  /** Spreadsheets double a quote within a cell, and servers put a backslash before it. */
  private closeQuote(view: DataView, start: number, cell: number, ender: number): number {
    for (let at = start + 1; ; at++) {
      at = this.separator === SPACE ? findClosingQuote(view, at) : findOrLineEnd(view, at, fourTimes(QUOTE));
      if (view.getUint8(at) === LF) return -1;
      let next = at + 1;
      while (ender !== SPACE && view.getUint8(next) === SPACE) next++;
      const byte = view.getUint8(next);
      if (byte === QUOTE) at = next;
      else if (byte === ender || byte === LF || byte === CR || byte === this.separator) {
        // Datadog's exports quote a value as JSON first.
        const inner =
          at - start > 4 && view.getUint16(start + 1) === 0x2222 && view.getUint16(at - 2) === 0x2222 ? 2 : 0;
        this.spans[2 * cell] = start + 1 + inner;
        this.spans[2 * cell + 1] = at - inner;
        return next;
      }
    }
  }

  /** Lets a free cell take in the next piece of the line. */
  private widen(view: DataView, cell: number): number {
    const sought = this.steps[cell * STEP + ENDER] as number;
    const from = this.spans[2 * cell + 1] as number;
    const passed = findOrLineEnd(view, from, sought);
    if (view.getUint8(from) === QUOTE || view.getUint8(passed) === LF) return -1;
    let end = findOrLineEnd(view, passed + 1, sought);
    // An empty piece would be trimmed away again.
    while (view.getUint8(end) !== LF && view.getUint8(end - 1) === (sought & 255) && (sought & 255) <= SPACE)
      end = findOrLineEnd(view, end + 1, sought);
    this.endCell(view, cell, end);
    return end;
  }

  private endCell(view: DataView, cell: number, untrimmed: number): void {
    let end = untrimmed;
    while (end > (this.spans[2 * cell] as number) && view.getUint8(end - 1) <= SPACE) end--;
    this.spans[2 * cell + 1] = end;
  }
}
