import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { portableCodecs } from "@/lib/logs/packing/portable-codecs";
import { logsIn } from "@/lib/logs/packing/unpack";
import { programDir } from "./programs";

/** Every chunk overwrites the one before, as a file's chunks do. */
export function fileOf(bytes, { chunk = 65_536, isPipe = false } = {}) {
  const file = {
    name: "in",
    size: isPipe ? undefined : bytes.length,
    isOpen: false,
    slice: async (start, end) => bytes.subarray(start, end),
    async *chunks() {
      const buffer = Buffer.alloc(chunk);
      file.isOpen = true;
      try {
        for (let at = 0; at < bytes.length; at += chunk) {
          yield buffer.subarray(0, bytes.copy(buffer, 0, at, at + chunk));
          buffer.fill(0xaa);
        }
      } finally {
        file.isOpen = false;
      }
    },
  };
  return file;
}

/** Each log's text by name, and every error with the name of its log, or "archive". */
export async function unpacked(input, { codecs = portableCodecs, ...options } = {}) {
  const [logs, errors] = [{}, []];
  const note = (name, error) => errors.push([name, error.code ?? error, error.format]);
  try {
    for await (const { name, chunks } of logsIn(fileOf(Buffer.from(input), options), codecs)) {
      const pieces = [];
      try {
        for await (const chunk of chunks) pieces.push(Buffer.from(chunk));
      } catch (error) {
        note(name, error);
      }
      logs[name] = Buffer.concat(pieces).toString();
    }
  } catch (error) {
    note("archive", error);
  }
  return { logs, errors };
}

/** What a shell command prints in a folder of these files. */
export function madeBy(command, files = {}) {
  const cwd = programDir();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  return execFileSync("sh", ["-c", command], { cwd, maxBuffer: 2 ** 30, stdio: ["ignore", "pipe", "pipe"] });
}
