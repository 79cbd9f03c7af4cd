import pTimeout from "p-timeout";
import type { Platform } from "@/lib/audit/audit-thread";
import { portableCodecs } from "@/lib/logs/packing/portable-codecs";
import type { Chunks } from "@/lib/logs/packing/unpack";

const CHUNK = 2 ** 20;
const FIRST_PATIENCE = 250;

function unreadable(cause?: unknown): never {
  throw new Error("The browser could not read it. If it is still being written, audit a copy.", { cause });
}

/**
 * One buffer is filled again and again, which is twice as fast as slices. In Chromium a file's stream
 * may never report its end, and at times stalls, so this stops by the count and opens a silent one afresh.
 */
async function* read(file: Blob, start: number, end = file.size): Chunks {
  for (let position = start, milliseconds = FIRST_PATIENCE; position < end; milliseconds *= 2) {
    const reader = file.slice(position, end).stream().getReader({ mode: "byob" });
    try {
      for (let buffer = new ArrayBuffer(CHUNK); position < end; ) {
        const next = await pTimeout(reader.read(new Uint8Array(buffer)).catch(unreadable), {
          milliseconds,
          message: false,
        });
        if (!next) break;
        const chunk = next.value?.length ? next.value : unreadable();
        position += chunk.length;
        yield chunk;
        buffer = chunk.buffer;
      }
    } finally {
      reader.cancel().catch(() => {});
    }
  }
}

async function slice(file: Blob, start: number, end: number): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(start, end).arrayBuffer().catch(unreadable));
}

export const browserPlatform: Platform<Blob> = {
  read,
  slice,
  codecs: portableCodecs,
  allocate: (size) => new Uint8Array(size),
};
