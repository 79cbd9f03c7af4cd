export const BYTE = {
  lineFeed: 10,
  carriageReturn: 13,
  space: 32,
  quote: 34,
  comma: 44,
  colon: 58,
  openArray: 91,
  backslash: 92,
  closeArray: 93,
  openObject: 123,
  closeObject: 125,
} as const;

const LONGEST_KEY = 64;
const DEEPEST_PATH = 4;
/** Where exports keep their records. A record's own arrays, such as AWS WAF's headers, have other names. */
const RECORD_LIST =
  /^(records|data|logs|events|logEvents|entries|items|results?|value|rows|hits|hits\.hits)\.\[/i;

/** Follows where JSON stands, byte by byte, without keeping its values. */
export class JsonOutline {
  /** How many objects and arrays are open. */
  depth = 0;
  inString = false;
  /** The start of the latest string. At a colon, it is a key. */
  text = "";
  #isEscaped = false;
  /** The latest key of each open object, and "[" for each open array. */
  readonly #path: string[] = [];

  read(byte: number): void {
    if (this.inString) {
      if (byte === BYTE.quote && !this.#isEscaped) this.inString = false;
      else if (this.text.length < LONGEST_KEY) this.text += String.fromCharCode(byte);
      this.#isEscaped = byte === BYTE.backslash && !this.#isEscaped;
    } else if (byte === BYTE.quote) {
      [this.inString, this.text] = [true, ""];
    } else if (byte === BYTE.openObject || byte === BYTE.openArray) {
      if (++this.depth <= DEEPEST_PATH) this.#path.push(byte === BYTE.openArray ? "[" : "");
    } else if ((byte === BYTE.closeObject || byte === BYTE.closeArray) && this.depth > 0) {
      if (this.depth-- <= DEEPEST_PATH) this.#path.pop();
    } else if (byte === BYTE.colon && this.depth > 0 && this.depth <= DEEPEST_PATH) {
      this.#path[this.depth - 1] = this.text;
    }
  }

  /** Whether this is anywhere within a wrapper's list of records. */
  get isInRecordList(): boolean {
    return RECORD_LIST.test(this.#path.join("."));
  }
}
