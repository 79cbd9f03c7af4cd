import type { AuditedLog } from "./audit-files";
import { columnsOfRuns, type IdMaps } from "./hit-table";

/** Two servers' logs may start with the same few lines, such as a monitor's. */
const FEWEST_LINES_OF_OLDER_COPY = 10;

/** Whether a log is another over again, or an older copy of it, made while it was still being written. */
function isCopy(shorter: AuditedLog, longer: AuditedLog, maps: IdMaps): boolean {
  const { lines } = shorter.reading;
  const isAlike =
    lines === longer.reading.lines
      ? shorter.last === longer.last
      : lines >= FEWEST_LINES_OF_OLDER_COPY && shorter.last > shorter.first;
  if (!isAlike || (longer.failure && !shorter.failure)) return false;
  const [few, many] = [columnsOfRuns(shorter.hits, maps, "paths"), columnsOfRuns(longer.hits, maps, "paths")];
  return (["time", "sender", "path", "outcome"] as const).every((column) =>
    few[column].every((value, row) => value === many[column][row]),
  );
}

/** Each log whose hits another holds too, with that other. Both start with the same line. */
export function findCopies(logs: readonly AuditedLog[], maps: IdMaps): [AuditedLog, AuditedLog][] {
  const copies: [AuditedLog, AuditedLog][] = [];
  const byFirstHit = new Map<string, AuditedLog[]>();
  for (const log of logs.toSorted((a, b) => b.reading.lines - a.reading.lines)) {
    const { firstHit } = log.reading;
    if (firstHit === undefined) continue;
    const alike = byFirstHit.get(firstHit) ?? [];
    const original = alike.find((other) => isCopy(log, other, maps));
    if (original) copies.push([log, original]);
    else byFirstHit.set(firstHit, [...alike, log]);
  }
  return copies;
}
