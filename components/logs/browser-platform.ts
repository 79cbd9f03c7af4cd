import type { Platform } from "@/lib/audit/audit-thread";
import { portableCodecs } from "@/lib/logs/packing/portable-codecs";
import type { Chunks } from "@/lib/logs/packing/unpack";

const CHUNK = 2 ** 20;

function unreadable(): Error {
  return new Error("The browser could not read it. If it is still being written, audit a copy.");
}

/** One buffer is filled again and again. It stops by the count, since Chromium may never report the end. */
async function* read(file: Blob, start: number, end = file.size): Chunks {
  const reader = file.slice(start, end).stream().getReader({ mode: "byob" });
  let buffer = new ArrayBuffer(CHUNK);
  for (let position = start; position < end; ) {
    const chunk = (await reader.read(new Uint8Array(buffer)).catch(() => undefined))?.value;
    if (!chunk?.length) throw unreadable();
    position += chunk.length;
    yield chunk;
    buffer = chunk.buffer;
  }
}

async function slice(file: Blob, start: number, end: number): Promise<Uint8Array> {
  const bytes = await file
    .slice(start, end)
    .arrayBuffer()
    .catch(() => undefined);
  if (!bytes) throw unreadable();
  return new Uint8Array(bytes);
}

export const browserPlatform: Platform<Blob> = {
  read,
  slice,
  codecs: portableCodecs,
  allocate: (size) => new Uint8Array(size),
};
