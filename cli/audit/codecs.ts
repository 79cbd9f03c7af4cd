import { type Chunks, inSteps, isAllZeros } from "@/lib/logs/packing/chunks";
import { GZIP_STEP } from "@/lib/logs/packing/portable-codecs";
import type { Codecs } from "@/lib/logs/packing/unpack";
import { UnpackError } from "@/lib/logs/packing/unpack-error";

/** A step of a usual log fits, so it takes one trip to zlib's thread. */
const OUTPUT_SIZE = 512 * 1024;

/** The stream is driven step by step, since a piped one drops the output that it holds when it fails. */
async function* gunzip(chunks: Chunks): Chunks {
  const { createGunzip } = await import("node:zlib");
  const unpacker = createGunzip({ chunkSize: OUTPUT_SIZE });
  const unpacked: Uint8Array[] = [];
  let failure: unknown;
  let wake = (): void => {};
  unpacker.on("data", (chunk: Uint8Array) => unpacked.push(chunk));
  unpacker.on("end", () => wake());
  unpacker.on("error", (error: NodeJS.ErrnoException) => {
    failure ??= new UnpackError(error.code === "Z_BUF_ERROR" ? "cut" : "broken", "gzip", error);
    wake();
  });

  let written = 0;
  async function write(step: Uint8Array): Promise<void> {
    const before = written;
    written += step.length;
    if (unpacker.bytesWritten === before) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        unpacker.write(step, () => resolve());
      });
    }
    // zlib stops without a word at a zero byte after a member, and only more zeros may follow that.
    const rest = step.subarray(Math.max(0, unpacker.bytesWritten - before));
    if (!isAllZeros(rest)) failure ??= new UnpackError("broken", "gzip");
  }

  let writing: Promise<void> | undefined;
  try {
    try {
      for await (const step of inSteps(chunks, GZIP_STEP)) {
        await writing;
        if (failure) break;
        const ready = unpacked.splice(0);
        // zlib unpacks this step on its own thread while the one before is read.
        writing = write(new Uint8Array(step));
        yield* ready;
      }
    } catch (error) {
      failure = error;
    }
    await writing;
    if (!failure && !unpacker.readableEnded) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        unpacker.end();
      });
    }
    yield* unpacked;
    if (failure) throw failure;
  } finally {
    unpacker.destroy();
  }
}

export const nodeCodecs: Codecs = { gunzip };
