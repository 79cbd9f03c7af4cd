import {
  type FileEntry,
  Reader,
  WARNING_APPENDED_DATA,
  WARNING_PREPENDED_DATA,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import type { Chunks } from "./chunks";
import type { Codecs, Member, Sliceable } from "./unpack";
import { UnpackError } from "./unpack-error";

const [STORED, DEFLATE] = [0, 8];
const OTHER_METHODS: Record<number, string> = {
  9: "Deflate64",
  12: "bzip2",
  14: "LZMA",
  95: "xz",
  98: "PPMd",
};
/** An .xlsx file is a zip file of these parts. */
const EXCEL_PART = /^(\[Content_Types\]\.xml$|_rels\/\.rels$|docProps\/|xl\/.*\.(xml|rels)$)/;
/** zip.js passes over data that the index does not list, such as the first of two joined zip files. */
const UNREAD_DATA = [WARNING_PREPENDED_DATA, WARNING_APPENDED_DATA];
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, DEFLATE, 0, 0, 0, 0, 0, 0, 0);
const ENTRY_HEADER_SIZE = 30;
const SLICE_SIZE = 1 << 20;
const LARGEST_STORED_BLOCK = 0xffff;

/** Carries a failure to read the file through zip.js, so that it is not taken for damage. */
class ReadFailure extends Error {}

class SliceReader extends Reader<Sliceable> {
  readonly #file: Sliceable;

  constructor(file: Sliceable) {
    super(file);
    this.#file = file;
    this.size = file.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    if (start < 0 || start >= this.size) return new Uint8Array();
    try {
      return new Uint8Array(await this.#file.slice(start, Math.min(start + length, this.size)));
    } catch (cause) {
      throw new ReadFailure(undefined, { cause });
    }
  }
}

function throwAsBroken(error: unknown): never {
  throw error instanceof ReadFailure ? error.cause : new UnpackError("broken", "zip", error);
}

function storedBlockHeader(size: number, isLast: boolean): Uint8Array {
  return Uint8Array.of(Number(isLast), size, size >> 8, ~size, ~size >> 8);
}

/** Zip and gzip share their compression and checksum, so one codec unpacks and checks both. */
async function* asGzip(file: Sliceable, entry: FileEntry, start: number): Chunks {
  const isStored = entry.compressionMethod === STORED;
  const step = isStored ? LARGEST_STORED_BLOCK : SLICE_SIZE;
  const end = start + entry.compressedSize;
  yield GZIP_HEADER;
  for (let at = start; at < end; at += step) {
    const bytes = await file.slice(at, Math.min(at + step, end));
    if (isStored) yield storedBlockHeader(bytes.length, false);
    yield bytes;
  }
  if (isStored || start === end) yield storedBlockHeader(0, true);
  const trailer = new DataView(new ArrayBuffer(8));
  trailer.setUint32(0, entry.crc32 ?? 0, true);
  trailer.setUint32(4, entry.uncompressedSize, true);
  yield new Uint8Array(trailer.buffer);
}

/** The data follows the entry's own header, whose name and extra field can differ in length from the index's. */
async function dataStartOf(file: Sliceable, { offset, compressedSize }: FileEntry): Promise<number> {
  if (offset >= 0 && offset + ENTRY_HEADER_SIZE <= file.size) {
    const header = new DataView(new Uint8Array(await file.slice(offset, offset + ENTRY_HEADER_SIZE)).buffer);
    const start = offset + ENTRY_HEADER_SIZE + header.getUint16(26, true) + header.getUint16(28, true);
    if (start + compressedSize <= file.size) return start;
  }
  throw new UnpackError("broken", "zip");
}

async function* contentOf(file: Sliceable, entry: FileEntry, codecs: Codecs): Chunks {
  const method = entry.compressionMethod;
  if (entry.encrypted) throw new UnpackError("encrypted", "zip");
  if (method !== STORED && method !== DEFLATE) {
    throw new UnpackError("other-packing", OTHER_METHODS[method] ?? `zip method ${method}`);
  }
  const start = await dataStartOf(file, entry);
  try {
    yield* codecs.gunzip(asGzip(file, entry, start));
  } catch (error) {
    throw error instanceof UnpackError ? new UnpackError("broken", "zip", error) : error;
  }
}

export async function* zipMembers(file: Sliceable, codecs: Codecs): AsyncIterable<Member> {
  // Any name will do, since nothing is written to disk.
  const zip = new ZipReader(new SliceReader(file), { filenameValidation: "tolerant" });
  const entries = zip.getEntriesGenerator();
  let packedSize = 0;
  for (;;) {
    const { done, value: entry } = await entries.next().catch(throwAsBroken);
    if (done) break;
    if (EXCEL_PART.test(entry.filename)) throw new UnpackError("table", "Excel");
    packedSize += entry.compressedSize;
    // Entries can add up to more than the file only by sharing their data, as a zip bomb's do.
    if (packedSize > file.size) throw new UnpackError("broken", "zip");
    if (entry.directory || entry.symlink) continue;
    yield { path: entry.filename, chunks: contentOf(file, entry, codecs) };
  }
  if (zip.warnings?.some(({ reason }) => UNREAD_DATA.includes(reason)))
    throw new UnpackError("broken", "zip");
}
