import { type Chunks, failing, joined, peek } from "./chunks";
import { oneRecordALine } from "./json-records";
import { isLitter } from "./litter";
import { HEAD_SIZE, packingOf } from "./packing-of";
import { MOST_LAYERS, MOST_STREAMED_ZIP_MB, UnpackError } from "./unpack-error";

export { type Chunks, HEAD_SIZE };

/** What differs between Node and browsers. */
export interface Codecs {
  /** Unpacks every member, and throws if the data is cut off, damaged or followed by anything but zeros. */
  gunzip(chunks: Chunks): Chunks;
}

export interface PackedFile {
  name: string;
  /** Is called once. */
  chunks(): Chunks;
  /** A pipe has no size. */
  size: number | undefined;
  /** Gives the whole range, in bytes that stay valid. Is called only if the size is known. */
  slice(start: number, end: number): Promise<Uint8Array>;
}

export interface UnpackedLog {
  /** The path through any archives, such as "logs.tar.gz/nginx/access.log.2.gz". */
  name: string;
  /** Lines of UTF-8, readable until the next log is asked for. A cut or damage throws where it is met. */
  chunks: Chunks;
}

/** A file in an archive, which may itself be packed. */
export interface Member {
  path: string;
  chunks: Chunks;
}

export interface Sliceable extends Pick<PackedFile, "slice"> {
  size: number;
}

interface Layer {
  name: string;
  chunks: Chunks;
  /** How many packings have been taken off. */
  depth: number;
  /** Only the outermost layer can be read out of order. */
  file?: Sliceable;
}

/** Whether a file that starts with these HEAD_SIZE bytes is lines of UTF-8 already, and so can be split. */
export function isPlain(head: Uint8Array): boolean {
  return packingOf(head.subarray(0, HEAD_SIZE)) === undefined;
}

async function* toUtf8(chunks: Chunks, encoding: string): Chunks {
  const [decoder, encoder] = [new TextDecoder(encoding), new TextEncoder()];
  for await (const chunk of chunks) yield encoder.encode(decoder.decode(chunk, { stream: true }));
  if (decoder.decode() !== "") throw new UnpackError("cut", "UTF-16");
}

async function heldInMemory(zip: Chunks): Promise<Sliceable> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of zip) {
    size += chunk.length;
    if (size > MOST_STREAMED_ZIP_MB * 2 ** 20) throw new UnpackError("streamed-zip", "zip");
    pieces.push(new Uint8Array(chunk));
  }
  const bytes = joined(pieces.splice(0));
  return { size, slice: async (start, end): Promise<Uint8Array> => bytes.subarray(start, end) };
}

async function* logsInArchive(
  members: AsyncIterable<Member>,
  format: string,
  archive: Layer,
  codecs: Codecs,
): AsyncIterable<UnpackedLog> {
  let isEmpty = true;
  for await (const { path, chunks } of members) {
    if (isLitter(path)) continue;
    isEmpty = false;
    const name = `${archive.name}/${path.replace(/^(\.?\/)+/, "")}`;
    try {
      yield* logsInLayer({ name, chunks, depth: archive.depth + 1 }, codecs);
    } catch (error) {
      // One member that can't be unpacked must not cost the others.
      yield { name, chunks: failing(error) };
    }
  }
  if (isEmpty) throw new UnpackError("empty", format);
}

async function* logsInLayer(layer: Layer, codecs: Codecs): AsyncIterable<UnpackedLog> {
  const { name, depth } = layer;
  const { head, chunks, close } = await peek(layer.chunks, HEAD_SIZE);
  try {
    const packing = packingOf(head);
    if (packing === undefined) return yield { name, chunks };
    if (packing === "json") return yield { name, chunks: oneRecordALine(head, chunks) };
    if (packing === "utf-16le" || packing === "utf-16be") {
      return yield* logsInLayer({ name, chunks: toUtf8(chunks, packing), depth }, codecs);
    }
    if (depth === MOST_LAYERS) throw new UnpackError("too-deep", packing);
    switch (packing) {
      case "gzip":
        return yield* logsInLayer({ name, chunks: codecs.gunzip(chunks), depth: depth + 1 }, codecs);
      case "zstd": {
        const { unzstd } = await import("./zstd");
        return yield* logsInLayer({ name, chunks: unzstd(chunks), depth: depth + 1 }, codecs);
      }
      case "tar": {
        const { tarMembers } = await import("./tar");
        return yield* logsInArchive(tarMembers(chunks), packing, layer, codecs);
      }
      case "zip": {
        const { zipMembers } = await import("./zip");
        const file = layer.file ?? (await heldInMemory(chunks));
        return yield* logsInArchive(zipMembers(file, codecs), packing, layer, codecs);
      }
      case "Parquet":
      case "Excel":
        throw new UnpackError("table", packing);
      default:
        throw new UnpackError("other-packing", packing);
    }
  } finally {
    await close();
  }
}

/**
 * The logs in a file, whatever it is packed in. A log may be left unread or half read. This throws if the file
 * is an archive that is cut, damaged or empty, or is of a format that is not read.
 */
export function logsIn(file: PackedFile, codecs: Codecs): AsyncIterable<UnpackedLog> {
  const { name, size } = file;
  const slice: PackedFile["slice"] = (start, end) => file.slice(start, end);
  return logsInLayer(
    { name, chunks: file.chunks(), depth: 0, file: size === undefined ? undefined : { size, slice } },
    codecs,
  );
}
