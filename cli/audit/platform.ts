import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { Platform } from "@/lib/audit/audit-thread";
import type { Chunks } from "@/lib/logs/packing/unpack";
import { fileCause } from "@/server/file-cause";
import { nodeCodecs } from "./codecs";

/** Half of a usual processor cache. Smaller chunks cost more in calls than they save there. */
const CHUNK = 512 * 1024;
/** The main thread hands out parts between chunks, so a worker never waits long for its next. */
const CHUNKS_BETWEEN_PAUSES = 2;

function open(path: string): number {
  try {
    return openSync(path, "r");
  } catch (error) {
    throw new Error(`It can't be read: ${fileCause(error)}.`, { cause: error });
  }
}

async function* read(path: string, start: number, end = Number.POSITIVE_INFINITY): Chunks {
  if (path === "-") return yield* process.stdin;
  const file = open(path);
  const buffer = new Uint8Array(CHUNK);
  try {
    for (let position = start, chunks = 1; position < end; chunks++) {
      // A named pipe has no positions.
      const size = readSync(file, buffer, 0, Math.min(CHUNK, end - position), start === 0 ? null : position);
      if (size === 0) return;
      position += size;
      yield buffer.subarray(0, size);
      if (chunks % CHUNKS_BETWEEN_PAUSES === 0) await setImmediate();
    }
  } finally {
    closeSync(file);
  }
}

async function slice(path: string, start: number, end: number): Promise<Uint8Array> {
  const file = open(path);
  try {
    const bytes = new Uint8Array(end - start);
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
  } finally {
    closeSync(file);
  }
}

export const nodePlatform: Platform<string> = { read, slice, codecs: nodeCodecs, allocate: Buffer.alloc };
