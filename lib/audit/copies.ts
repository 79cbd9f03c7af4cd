import type { AuditedLog } from "./audit-files";
import { type Columns, columnsOfRuns, type IdMaps, ROW_LENGTH, type RowRun } from "./hit-table";

/** Two servers' logs may have a few lines in common, such as a monitor's. */
const FEWEST_SHARED = 10;

/** How many of a log's first hits are a run that starts at `start` in another, and goes on to the end of either. */
function sharedFrom(start: number, later: Columns, earlier: Columns): number {
  const count = Math.min(later.time.length, earlier.time.length - start);
  const isShared = (["time", "sender", "path", "outcome"] as const).every((column) =>
    later[column].subarray(0, count).every((value, row) => value === earlier[column][start + row]),
  );
  return isShared ? count : 0;
}

function sharedHits(later: Columns, earlier: Columns): number {
  const first = later.time[0] ?? -1;
  // A burst within one second is tried only so far, since each try may be long.
  for (
    let start = earlier.time.indexOf(first), tries = 0;
    start >= 0 && tries < 1000;
    start = earlier.time.indexOf(first, start + 1), tries++
  ) {
    const count = sharedFrom(start, later, earlier);
    if (count >= FEWEST_SHARED && later.time[count - 1] !== first) return count;
  }
  return 0;
}

function withoutFirst(runs: readonly RowRun[], hits: number): RowRun[] {
  let left = hits * ROW_LENGTH;
  return runs.map(({ thread, rows }) => {
    const dropped = Math.min(left, rows.length);
    left -= dropped;
    return { thread, rows: rows.subarray(dropped) };
  });
}

function isSameLog({ reading, last }: AuditedLog, other: AuditedLog): boolean {
  return (
    reading.firstHit === other.reading.firstHit &&
    reading.lines === other.reading.lines &&
    last === other.last
  );
}

/** Marks the logs that others hold whole, and takes out of the rest the first hits that they repeat. */
export function removeCopies(logs: readonly AuditedLog[], maps: IdMaps): void {
  const loaded = new Map<AuditedLog, Columns>();
  const hitsOf = (log: AuditedLog): Columns =>
    loaded.get(log) ?? (loaded.set(log, columnsOfRuns(log.hits, maps, "paths")).get(log) as Columns);
  const ordered = logs
    .filter(({ first, last }) => first <= last)
    .sort(
      (a, b) =>
        a.first - b.first || b.reading.lines - a.reading.lines || Number(!b.failure) - Number(!a.failure),
    );
  let running: AuditedLog[] = [];
  for (const log of ordered) {
    for (const over of running.filter(({ last }) => last < log.first)) loaded.delete(over);
    running = running.filter(({ last }) => last >= log.first);
    let shared = { hits: 0, name: "" };
    for (const other of running) {
      const [own, others] = [hitsOf(log), hitsOf(other)];
      const size = own.time.length;
      const isTwin =
        isSameLog(log, other) && size === others.time.length && sharedFrom(0, own, others) === size;
      const hits = isTwin ? size : sharedHits(own, others);
      if (isTwin || (hits > 0 && hits === size && log.last <= other.last)) log.copyOf ??= other.name;
      else if (hits > shared.hits) shared = { hits, name: other.name };
    }
    if (log.copyOf !== undefined) continue;
    if (shared.hits > 0) Object.assign(log, { overlap: shared, hits: withoutFirst(log.hits, shared.hits) });
    running.push(log);
  }
}
