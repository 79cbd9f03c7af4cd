import type { Inflate } from "pako";
import { type Chunks, inSteps, isAllZeros } from "./chunks";
import type { Codecs } from "./unpack";
import { UnpackError } from "./unpack-error";

/** Gzip packs at most about 1,000 to 1, so this bounds what one step can unpack. */
export const GZIP_STEP = 32_768;
const SYNC_FLUSH = 2;

/** A browser's own DecompressionStream refuses a second member. */
async function* gunzip(chunks: Chunks): Chunks {
  const pako = await import("pako");
  const unpacked: Uint8Array[] = [];
  // This is undefined between members.
  let inflater: Inflate | undefined;
  let isPadding = false;
  let isDamaged = false;
  const startMember = (): Inflate =>
    Object.assign(new pako.Inflate({ windowBits: 31 }), {
      onData: (chunk: Uint8Array): void => void unpacked.push(chunk),
      onEnd(status: number): void {
        isDamaged = status !== 0;
        inflater = undefined;
      },
    });
  for await (let rest of inSteps(chunks, GZIP_STEP)) {
    if (inflater || (!isPadding && rest[0] !== 0)) {
      inflater ??= startMember();
      const { strm } = inflater as Inflate & { strm: { avail_in: number } };
      inflater.push(rest, SYNC_FLUSH);
      yield* unpacked.splice(0);
      rest = rest.subarray(rest.length - strm.avail_in);
    }
    // pako stops without a word at a zero byte after a member, and only more zeros may follow that.
    isPadding ||= rest.length > 0;
    if (isDamaged || !isAllZeros(rest)) throw new UnpackError("broken", "gzip");
  }
  if (inflater) throw new UnpackError("cut", "gzip");
}

export const portableCodecs: Codecs = { gunzip };
