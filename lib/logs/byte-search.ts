export const [TAB, LF, CR, SPACE, QUOTE] = [9, 10, 13, 32, 34];
const BACKSLASH = 92;

/** Searches read whole words, so this many bytes must exist past the last line end. */
export const PADDING = 16;

/** Whole lines, the last of which ends with a line feed just before `end`. */
export interface Block {
  bytes: Uint8Array;
  view: DataView;
  end: number;
}

export function blockOf(text: string): Block {
  const bytes = new TextEncoder().encode(`${text}\n${"\0".repeat(PADDING)}`);
  return { bytes, view: new DataView(bytes.buffer), end: bytes.length - PADDING };
}

/** A byte as `findOrLineEnd` takes it. */
export function fourTimes(byte: number): number {
  return Math.imul(byte, 0x01010101);
}

/** The next place of a byte or a line feed. It tests four bytes at a time, since this is most of the work. */
export function findOrLineEnd(view: DataView, from: number, sought: number): number {
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true);
    const one = word ^ sought;
    const other = word ^ 0x0a0a0a0a;
    const found = (((one - 0x01010101) & ~one) | ((other - 0x01010101) & ~other)) & 0x80808080;
    if (found !== 0) return at + ((31 - Math.clz32(found & -found)) >> 3);
  }
}

export function lineEndAfter(view: DataView, from: number): number {
  return findOrLineEnd(view, from, 0x0a0a0a0a);
}

/** Node's buffers have a search of their own that is faster still. A plain array's is slower. */
export function lineEndIn({ bytes, view }: Block, from: number): number {
  return bytes.indexOf === Uint8Array.prototype.indexOf ? lineEndAfter(view, from) : bytes.indexOf(LF, from);
}

/** The next quote that no backslash escapes, or else the line's end. */
export function findClosingQuote(view: DataView, from: number): number {
  for (let at = from; ; at++) {
    // With its second bit flipped, a quote is below a space. So are line feeds, and some bytes that are passed over.
    let found = 0;
    for (at -= 4; found === 0; found = ((view.getInt32(at, true) ^ 0x02020202) - 0x21212121) & 0x80808080)
      at += 4;
    at += (31 - Math.clz32(found & -found)) >> 3;
    const byte = view.getUint8(at);
    if (byte === LF) return at;
    if (byte !== QUOTE) continue;
    let escapes = at;
    while (view.getUint8(escapes - 1) === BACKSLASH) escapes--;
    if (((at - escapes) & 1) === 0) return at;
  }
}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function textBetween(bytes: Uint8Array, start: number, end: number): string {
  return utf8.decode(bytes.subarray(start, end));
}
