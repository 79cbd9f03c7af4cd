import { type Block, CR, LF, PADDING } from "./byte-search";

const LONGEST_LINE = 2 ** 20;
/** The first block is the sample that a layout is inferred from. */
export const SAMPLE_BYTES = 2 ** 18;
export const BLOCK_BYTES = LONGEST_LINE + SAMPLE_BYTES + PADDING + 1;
const SMALLEST_BLOCK = 2 ** 15;

export interface BlockSink {
  /** `isUnended` says that the block is the log's last line, and that it had no line end. */
  read(block: Block, isUnended: boolean): void;
  tooLong(): void;
}

/** Gathers a stream's chunks into blocks of whole lines. */
export class LineBlocks {
  private readonly view: DataView;
  private filled = 0;
  private wanted = SAMPLE_BYTES;
  private isSkipping = false;

  /** `bytes` has `BLOCK_BYTES`, and serves one log at a time. */
  constructor(
    private readonly sink: BlockSink,
    private readonly bytes: Uint8Array,
  ) {
    this.view = new DataView(bytes.buffer);
  }

  /** The chunk is not kept, so the caller may reuse it. */
  push(chunk: Uint8Array): void {
    let at = 0;
    while (at < chunk.length) {
      if (this.isSkipping) {
        const lineEnd = chunk.indexOf(LF, at);
        if (lineEnd < 0) return;
        [at, this.isSkipping] = [lineEnd + 1, false];
      }
      const piece = chunk.subarray(at, at + SAMPLE_BYTES - (this.filled < SAMPLE_BYTES ? this.filled : 0));
      this.bytes.set(piece, this.filled);
      this.filled += piece.length;
      at += piece.length;
      if (this.filled >= this.wanted) this.flush();
    }
  }

  /** Reads the whole lines that are held. */
  flush(): void {
    const { bytes, view, filled } = this;
    let end = bytes.subarray(0, filled).lastIndexOf(LF) + 1;
    if (end === 0) end = this.endLinesAtReturns();
    if (end > 0) this.sink.read({ bytes, view, end }, false);
    bytes.copyWithin(0, end, filled);
    this.filled -= end;
    if (this.filled >= LONGEST_LINE) {
      [this.filled, this.isSkipping] = [0, true];
      this.sink.tooLong();
    }
    this.wanted = Math.min(this.filled + SMALLEST_BLOCK, LONGEST_LINE);
  }

  end(): void {
    this.flush();
    if (this.filled === 0) return;
    const { bytes, view, filled } = this;
    bytes[filled] = LF;
    this.sink.read({ bytes, view, end: filled + 1 }, bytes[filled - 1] !== CR);
  }

  /** For a file whose lines end with a carriage return alone. The last byte may be half of a CRLF. */
  private endLinesAtReturns(): number {
    const held = this.bytes.subarray(0, Math.max(0, this.filled - 1));
    for (let at = held.indexOf(CR); at >= 0; at = held.indexOf(CR, at)) held[at] = LF;
    return held.lastIndexOf(LF) + 1;
  }
}
