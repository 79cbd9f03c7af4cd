import { LF } from "../logs/byte-search";
import { HEAD_SIZE, isPlain } from "../logs/packing/unpack";
import type { LogFile, Part, Platform } from "./audit-thread";

/** Below this, handing a part to a thread costs more than it saves. */
const SMALLEST_PART = 4 * 2 ** 20;
const BOUNDARY_SEARCH = 16_384;

/** Vercel's lines can't be read apart, since one request may have several. */
function canSplit(head: Uint8Array): boolean {
  return isPlain(head) && !/"proxy"/.test(new TextDecoder().decode(head));
}

/** Cuts large plain files at line ends. The parts grow smaller, so that the threads finish together. */
export async function planParts<Source>(
  files: readonly LogFile<Source>[],
  { slice }: Platform<Source>,
  threads: number,
  smallest = SMALLEST_PART,
): Promise<Part[]> {
  const parts: Part[] = [];
  let left = files.reduce((sum, { size = 0 }) => sum + size, 0);
  for (const [file, { source, size = 0 }] of files.entries()) {
    let start = 0;
    const step = (): number => Math.max(smallest, Math.floor((left - start) / (2 * threads)));
    // A file that can't be read is left whole, to fail by name.
    const head =
      threads > 1 && size > step() + smallest ? await slice(source, 0, HEAD_SIZE).catch(() => {}) : undefined;
    for (
      let near = step();
      head && canSplit(head) && near + smallest < size;
      near = Math.max(near, start) + step()
    ) {
      const lineEnd = (await slice(source, near, near + BOUNDARY_SEARCH)).indexOf(LF);
      if (lineEnd < 0) continue;
      parts.push({ file, lines: { start, end: near + lineEnd + 1 } });
      start = near + lineEnd + 1;
    }
    parts.push(start === 0 ? { file } : { file, lines: { start, end: undefined } });
    left -= size;
  }
  return parts;
}

/** Each thread has dictionaries of its own, and memory must stay bounded. */
const MOST_THREADS = 4;
/** About what one thread reads while another starts. Several files may be packed, and so hold far more. */
const [WORTH_A_THREAD, WORTH_A_THREAD_IN_SEVERAL] = [64 * 2 ** 20, 4 * 2 ** 20];

export function threadsFor(bytes: number, files: number, cores: number): number {
  const worthwhile = Math.max(bytes / WORTH_A_THREAD + 1, Math.min(files, bytes / WORTH_A_THREAD_IN_SEVERAL));
  return Math.max(1, Math.min(cores, MOST_THREADS, Math.floor(worthwhile) || 1));
}
