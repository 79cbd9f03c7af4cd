// fzstd unpacks the blocks. The frames around them (RFC 8878) are followed here, since fzstd checks no checksum,
// allocates whatever window a header asks for, and unpacks all that it is given at once.
import { Decompress } from "fzstd";
import { type Chunks, joined } from "./chunks";
import { MOST_ZSTD_WINDOW_MB, UnpackError } from "./unpack-error";
import { Xxh64 } from "./xxh64";

const FRAME_MAGIC = 0xfd2fb528;
/** The last four bits are free. */
const SKIPPABLE_MAGIC = 0x184d2a50;
const LARGEST_BLOCK = 128 * 1024;
const REPEATED_BYTE_BLOCK = 1;

class ByteReader {
  readonly #input: AsyncIterator<Uint8Array>;
  #rest: Uint8Array = new Uint8Array();

  constructor(chunks: Chunks) {
    this.#input = chunks[Symbol.asyncIterator]();
  }

  async hasMore(): Promise<boolean> {
    while (this.#rest.length === 0) {
      const { done, value } = await this.#input.next();
      if (done) return false;
      this.#rest = value;
    }
    return true;
  }

  async take(size: number): Promise<Uint8Array> {
    const taken = new Uint8Array(size);
    for (let at = 0; at < size; ) {
      if (!(await this.hasMore())) throw new UnpackError("cut", "zstd");
      const piece = this.#rest.subarray(0, size - at);
      taken.set(piece, at);
      at += piece.length;
      this.#rest = this.#rest.subarray(piece.length);
    }
    return taken;
  }
}

function littleEndian(bytes: Uint8Array): number {
  return bytes.reduceRight((value, byte) => value * 256 + byte, 0);
}

async function readFrameHeader(input: ByteReader): Promise<{ header: Uint8Array; hasChecksum: boolean }> {
  const descriptor = await input.take(1);
  const flags = littleEndian(descriptor);
  const isOneSegment = (flags & 0x20) !== 0;
  const window = await input.take(isOneSegment ? 0 : 1);
  const dictionary = await input.take((1 << (flags & 3)) >> 1);
  const contentSize = await input.take(flags >> 6 ? 1 << (flags >> 6) : Number(isOneSegment));
  const [exponent, eighths] = [littleEndian(window) >> 3, littleEndian(window) & 7];
  const windowSize = isOneSegment ? littleEndian(contentSize) : 2 ** (10 + exponent) * (1 + eighths / 8);
  if (windowSize > MOST_ZSTD_WINDOW_MB * 2 ** 20) throw new UnpackError("zstd-window", "zstd");
  if (littleEndian(dictionary) !== 0) throw new UnpackError("zstd-dictionary", "zstd");
  return { header: joined([descriptor, window, dictionary, contentSize]), hasChecksum: (flags & 4) !== 0 };
}

async function* unpackFrame(magic: Uint8Array, input: ByteReader): Chunks {
  const { header, hasChecksum } = await readFrameHeader(input);
  const unpacked: Uint8Array[] = [];
  const hash = new Xxh64();
  const decoder = new Decompress((block) => {
    if (hasChecksum) hash.add(block);
    unpacked.push(block);
  });
  const decode = (pieces: Uint8Array[], isLast: boolean): Uint8Array[] => {
    try {
      decoder.push(joined(pieces), isLast);
    } catch (error) {
      throw new UnpackError("broken", "zstd", error);
    }
    return unpacked.splice(0);
  };
  decode([magic, header], false);
  for (;;) {
    const blockHeader = await input.take(3);
    const bits = littleEndian(blockHeader);
    const [isLast, type, size] = [(bits & 1) === 1, (bits >> 1) & 3, bits >> 3];
    if (size > LARGEST_BLOCK) throw new UnpackError("broken", "zstd");
    const block = await input.take(type === REPEATED_BYTE_BLOCK ? 1 : size);
    const checksum = await input.take(isLast && hasChecksum ? 4 : 0);
    yield* decode([blockHeader, block, checksum], isLast);
    if (!isLast) continue;
    if (hasChecksum && littleEndian(checksum) !== hash.lowBits()) throw new UnpackError("broken", "zstd");
    return;
  }
}

export async function* unzstd(chunks: Chunks): Chunks {
  const input = new ByteReader(chunks);
  while (await input.hasMore()) {
    const magic = await input.take(4);
    if (littleEndian(magic) === FRAME_MAGIC) {
      yield* unpackFrame(magic, input);
    } else if (littleEndian(magic) >>> 4 === SKIPPABLE_MAGIC >>> 4) {
      const size = littleEndian(await input.take(4));
      for (let left = size; left > 0; left -= LARGEST_BLOCK) await input.take(Math.min(left, LARGEST_BLOCK));
    } else {
      throw new UnpackError("broken", "zstd");
    }
  }
}
