import type { AuditedLog } from "./audit-files";
import { type Columns, columnsOfRuns, type IdMaps, ROW_LENGTH, type RowRun } from "./hit-table";

/** Two servers' logs may have a hit in common by chance. */
const FEWEST_SHARED = 2;
const PROBED_HITS = 5000;
const LEAST_SHARE = 0.6;
/** A proxy logs a request as it ends, and the server behind it as it starts. */
const MOST_SECONDS_APART = 2;

/** One log's hits in a period, by time. */
interface Stretch {
  hits: Columns;
  rows: Uint32Array;
}

function stretchOf(hits: Columns, from: number, until: number): Stretch {
  const time = (row: number): number => hits.time[row] as number;
  const found = new Uint32Array(hits.time.length);
  let count = 0;
  for (let row = 0; row < found.length; row++)
    if (time(row) >= from - MOST_SECONDS_APART && time(row) <= until + MOST_SECONDS_APART)
      found[count++] = row;
  const rows = found.subarray(0, count);
  const isSorted = rows.every((row, at) => at === 0 || time(rows[at - 1] as number) <= time(row));
  return { hits, rows: isSorted ? rows : rows.sort((a, b) => time(a) - time(b) || a - b) };
}

/** Past so many hits within a few seconds, the search for a twin gives up. */
const MOST_TRIED = 2000;

/** The rows of `own` that `other` has too, in order of time. Each of the other's hits stands for one. */
function sharedRows(own: Stretch, other: Stretch): number[] {
  const [mine, theirs] = [own.hits, other.hits];
  const isTaken = new Uint8Array(other.rows.length);
  const shared: number[] = [];
  let first = 0;
  for (const row of own.rows) {
    const lead = (at: number): number =>
      (theirs.time[other.rows[at] as number] as number) - (mine.time[row] as number);
    while (first < other.rows.length && (isTaken[first] || lead(first) < -MOST_SECONDS_APART)) first++;
    for (
      let at = first;
      at < Math.min(other.rows.length, first + MOST_TRIED) && lead(at) <= MOST_SECONDS_APART;
      at++
    ) {
      const twin = other.rows[at] as number;
      if (isTaken[at] || theirs.sender[twin] !== mine.sender[row] || theirs.path[twin] !== mine.path[row])
        continue;
      if (theirs.outcome[twin] !== mine.outcome[row]) continue;
      isTaken[at] = 1;
      shared.push(row);
      break;
    }
  }
  return shared;
}

/** The rows of a log that another repeats, if most of what both have in their common period is the same. */
function repeatedRows(log: AuditedLog, own: Columns, other: AuditedLog, others: Columns): number[] {
  const until = Math.min(log.last, other.last);
  // Several servers' logs have nothing in common, which their first hits show.
  const probed = own.time[PROBED_HITS];
  if (
    probed !== undefined &&
    probed < until &&
    sharedRows(stretchOf(own, log.first, probed), stretchOf(others, log.first, probed)).length === 0
  )
    return [];
  const [mine, theirs] = [stretchOf(own, log.first, until), stretchOf(others, log.first, until)];
  const shared = sharedRows(mine, theirs);
  const isMuch =
    shared.length >= Math.max(FEWEST_SHARED, LEAST_SHARE * Math.min(mine.rows.length, theirs.rows.length));
  const spansTime = own.time[shared[0] as number] !== own.time[shared.at(-1) as number];
  return (isMuch && spansTime) || (looksSame(log, other) && shared.length === own.time.length) ? shared : [];
}

function looksSame({ reading, last }: AuditedLog, other: AuditedLog): boolean {
  return (
    reading.firstHit === other.reading.firstHit &&
    reading.lines === other.reading.lines &&
    last === other.last
  );
}

function without(runs: readonly RowRun[], dropped: ReadonlySet<number>): RowRun[] {
  let next = 0;
  return runs.map(({ thread, rows }) => {
    const first = next;
    next += rows.length / ROW_LENGTH;
    return { thread, rows: rows.filter((_, at) => !dropped.has(first + Math.floor(at / ROW_LENGTH))) };
  });
}

/**
 * Marks the logs that others hold whole, and takes out of the rest the hits that they repeat: as when
 * exports overlap, or a proxy and the server behind it both log a request.
 */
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
    const dropped = new Set<number>();
    for (const other of running) {
      const rows = repeatedRows(log, hitsOf(log), other, hitsOf(other));
      // A log with lines that were not understood is kept, so that its doubts are.
      const isWhole =
        rows.length === hitsOf(log).time.length &&
        (looksSame(log, other) || (rows.length > 0 && isClean(log)));
      if (isWhole) log.copyOf ??= other.name;
      else for (const row of rows) dropped.add(row);
      if (rows.length > 0 && !isWhole) log.overlap = { hits: dropped.size, name: other.name };
    }
    if (log.copyOf !== undefined) continue;
    if (dropped.size > 0) log.hits = without(log.hits, dropped);
    running.push(log);
  }
}

function isClean({ failure, reading }: AuditedLog): boolean {
  return (
    !failure &&
    reading.unreadable + reading.agentless === 0 &&
    reading.layouts.every(({ hasAgentField }) => hasAgentField)
  );
}
