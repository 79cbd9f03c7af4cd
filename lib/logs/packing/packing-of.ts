import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { isAllZeros } from "./chunks";
import { isJsonDocument } from "./json-records";

/** More than an empty tar file, which is 10,240 zeros. */
export const HEAD_SIZE = 16_384;

const TAR_BLOCK = 512;

/** How each format starts, in hexadecimal. */
const MAGIC = {
  gzip: /^1f8b/,
  zstd: /^(28b52ffd|5.2a4d18)/,
  zip: /^504b(0304|0506|0708)/,
  bzip2: /^425a683[1-9]/,
  xz: /^fd377a585a00/,
  "7z": /^377abcaf271c/,
  rar: /^526172211a07/,
  lz4: /^04224d18/,
  Parquet: /^5041523115/,
  Excel: /^d0cf11e0a1b11ae1/,
};

export type Packing = keyof typeof MAGIC | "tar" | "utf-16le" | "utf-16be" | "json";

function isTar(head: Uint8Array): boolean {
  const text = (start: number, end: number): string => String.fromCharCode(...head.subarray(start, end));
  if (["ustar\0", "ustar  \0"].some((magic) => text(257, 265).startsWith(magic))) return true;
  // The oldest tar files have no magic number, but all have a mode in octal after the name.
  if (head[107] === 0 && /^[ 0-7]{7}$/.test(text(100, 107))) return true;
  // A log that was truncated while in use starts with zeros too, but goes on.
  return head.length > 0 && head.length < HEAD_SIZE && head.length % TAR_BLOCK === 0 && isAllZeros(head);
}

/** What stands between a file's first HEAD_SIZE bytes and lines of UTF-8, if anything. */
export function packingOf(head: Uint8Array): Packing | undefined {
  const start = Array.from(head.subarray(0, 8), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const format = Object.entries(MAGIC).find(([, magic]) => magic.test(start));
  if (format) return format[0] as Packing;
  if (isTar(head)) return "tar";
  const encoding = getBOMEncoding(head);
  if (encoding === "utf-16le" || encoding === "utf-16be") return encoding;
  return isJsonDocument(head) ? "json" : undefined;
}
