import { type Chunks, inSteps } from "./chunks";
import { BYTE, JsonOutline } from "./json-outline";
import { UnpackError } from "./unpack-error";

const { lineFeed, carriageReturn, space, quote, comma, colon, backslash } = BYTE;
const { openArray, closeArray, openObject, closeObject } = BYTE;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const STEP = 128 * 1024;
const MOST_OWED_LINES = 10_000;
/** A key that a hit has, and a wrapper does not. */
const KEY_OF_A_HIT = /agent|addr|(^|[^a-z]|client|remote|source|src)(ip|ua)$/i;

/** Whether the first object only wraps a list of records, as {"Records":[…]} does, and is no hit itself. */
function wrapsRecords(head: Uint8Array): boolean {
  if (!/^\s*\{/.test(new TextDecoder().decode(head))) return false;
  const outline = new JsonOutline();
  let hasRecords = false;
  for (const byte of head) {
    if (!outline.inString) {
      if (byte === openObject) hasRecords ||= outline.isInRecordList;
      if (byte === colon && KEY_OF_A_HIT.test(outline.text) && !outline.isInRecordList) return false;
      if (byte === closeObject && outline.depth === 1) break;
    }
    outline.read(byte);
  }
  return hasRecords;
}

/** An array of records, records indented over many lines, or an object that wraps its records. */
export function isJsonDocument(head: Uint8Array): boolean {
  return /^\s*(\[\s*\{|\{ *[\r\n])/.test(new TextDecoder().decode(head)) || wrapsRecords(head);
}

class RecordWriter {
  /** An object among the wrappers had no list of records. */
  hasDroppedObject = false;
  readonly #isWrapped: boolean;
  /** This sees only the bytes between records. */
  readonly #outline = new JsonOutline();
  readonly #out = new Uint8Array(2 * STEP + MOST_OWED_LINES);
  #length = 0;
  #wrapperHasList = false;
  /** How many objects are open in the current record. */
  #depth = 0;
  #inString = false;
  #isEscaped = false;
  #inStrayText = false;
  /** The spaces that this line starts with, or -1 once it has anything else. */
  #indent = 0;
  #recordIndent = -1;
  #owedLines = 0;
  #hasStarted = false;

  constructor(isWrapped: boolean) {
    this.#isWrapped = isWrapped;
  }

  get isComplete(): boolean {
    return this.#depth === 0 && this.#outline.depth === 0;
  }

  rewrite(bytes: Uint8Array): Uint8Array {
    this.#length = 0;
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at] as number;
      if (byte === lineFeed || byte === carriageReturn) {
        if (byte === lineFeed) this.#owedLines++;
        this.#inString = this.#isEscaped = this.#inStrayText = false;
        this.#indent = 0;
      } else if (this.#indent >= 0 && byte <= space) {
        this.#indent++;
      } else {
        if (this.#depth === 0) this.#readBetweenRecords(byte);
        // A broken record must not swallow the next, which its indent gives away.
        else if (byte === openObject && this.#indent >= 0 && this.#indent <= this.#recordIndent)
          this.#startRecord();
        else this.#readInRecord(byte);
        this.#indent = -1;
      }
    }
    return this.#out.subarray(0, this.#length);
  }

  #startLine(byte: number): void {
    const lineEnds = Math.max(Math.min(this.#owedLines, MOST_OWED_LINES), Number(this.#hasStarted));
    this.#out.fill(lineFeed, this.#length, this.#length + lineEnds);
    this.#length += lineEnds;
    this.#out[this.#length++] = byte;
    this.#owedLines = 0;
    this.#hasStarted = true;
  }

  #startRecord(): void {
    this.#startLine(openObject);
    this.#depth = 1;
    this.#recordIndent = this.#indent;
    this.#inStrayText = false;
  }

  #readInRecord(byte: number): void {
    this.#out[this.#length++] = byte;
    if (this.#isEscaped) this.#isEscaped = false;
    else if (byte === backslash) this.#isEscaped = this.#inString;
    else if (byte === quote) this.#inString = !this.#inString;
    else if (this.#inString) return;
    else if (byte === openObject) this.#depth++;
    else if (byte === closeObject) this.#depth--;
  }

  #readBetweenRecords(byte: number): void {
    const outline = this.#outline;
    const expectsRecord = !this.#isWrapped || outline.isInRecordList;
    if (!expectsRecord && (outline.depth > 0 || byte === openObject)) this.#readWrapper(byte);
    else if (byte === openObject) this.#startRecord();
    else if (this.#inStrayText && (byte !== closeArray || outline.depth === 0))
      this.#out[this.#length++] = byte;
    else if (byte === openArray || byte === closeArray) {
      this.#inStrayText = false;
      outline.read(byte);
    } else if (byte > space && byte !== comma && (this.#hasStarted || !BYTE_ORDER_MARK.includes(byte))) {
      // Text that is no record gets a line of its own, so that it is not lost in silence.
      this.#startLine(byte);
      this.#inStrayText = true;
    }
  }

  #readWrapper(byte: number): void {
    this.#inStrayText = false;
    this.#outline.read(byte);
    this.#wrapperHasList ||= this.#outline.isInRecordList;
    if (this.#outline.depth > 0) return;
    this.hasDroppedObject ||= !this.#wrapperHasList;
    this.#wrapperHasList = false;
  }
}

/** Rewrites such a document as one record a line. Each stays on the line where it starts, if that is free. */
export function oneRecordALine(head: Uint8Array, chunks: Chunks): Chunks {
  const writer = new RecordWriter(wrapsRecords(head));
  async function* lines(): Chunks {
    for await (const step of inSteps(chunks, STEP)) yield writer.rewrite(step);
    if (!writer.isComplete) throw new UnpackError("cut", "JSON");
    yield Uint8Array.of(lineFeed);
    if (writer.hasDroppedObject) throw new UnpackError("broken", "JSON");
  }
  return lines();
}
