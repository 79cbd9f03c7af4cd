import { LONGEST_PATH } from "../../logs/hit-fields";
import { DAY } from "../../text/dates";
import { formatDay } from "../../text/format";
import { type Columns, RESPONSE_BITS } from "../hit-table";
import { type HitKind, type JudgedHits, rowsWhere } from "../judged-hits";
import { busiest } from "./busiest";

export interface Count {
  name: string;
  hits: number;
}

export type BreakdownReport = Record<"crawlers" | "days" | "statuses" | "paths", Count[]>;

export interface Breakdown {
  tables: BreakdownReport;
  distinctPaths: number;
  /** Hits whose paths did not fit in the table. */
  pathless: number;
}

const TOP_PATHS = 1000;
const SECONDS_A_DAY = DAY / 1000;
const MOST_DAYS = Math.ceil(2 ** 32 / SECONDS_A_DAY);

export function ranked(counts: Count[]): Count[] {
  return counts.sort((a, b) => b.hits - a.hits || (a.name < b.name ? -1 : 1));
}

/** The hits of some kinds, added up by a name that each kind gives. */
export function countKindsBy(
  kinds: readonly HitKind[],
  nameOf: (kind: HitKind) => string | undefined,
): Count[] {
  const totals = new Map<string, number>();
  for (const kind of kinds) {
    const name = kind.hits > 0 ? nameOf(kind) : undefined;
    if (name !== undefined) totals.set(name, (totals.get(name) ?? 0) + kind.hits);
  }
  return ranked(Array.from(totals, ([name, hits]) => ({ name, hits })));
}

function countsIn(hits: Uint32Array, nameOf: (key: number) => string): Count[] {
  const counts: Count[] = [];
  for (let key = 0; key < hits.length; key++)
    if (hits[key]) counts.push({ name: nameOf(key), hits: hits[key] as number });
  return counts;
}

interface Sums {
  days: Uint32Array;
  statuses: Uint32Array;
  paths: Uint32Array;
  /** The paths in the order in which they were first hit. */
  met: Uint32Array;
}

/** Gives the number of distinct paths. */
function addRows(
  { time, outcome, path }: Columns,
  rows: Uint32Array,
  { days, statuses, paths, met }: Sums,
): number {
  const pathless = paths.length - 1;
  let distinct = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] as number;
    (days[((time[row] as number) / 86_400) >>> 0] as number)++;
    (statuses[(outcome[row] as number) >> RESPONSE_BITS] as number)++;
    const id = Math.min(path[row] as number, pathless);
    const before = (paths[id] as number)++;
    // New paths come at random, so they are counted without a branch.
    met[distinct] = id;
    distinct += ((before - 1) & (id - pathless)) >>> 31;
  }
  return distinct;
}

export function breakDown(judged: JudgedHits, isChosen: (kind: HitKind) => boolean): Breakdown {
  const { paths: texts } = judged.table;
  const sums = {
    days: new Uint32Array(MOST_DAYS),
    statuses: new Uint32Array(1000),
    paths: new Uint32Array(texts.size + 1),
    met: new Uint32Array(texts.size + 1),
  };
  const distinctPaths = addRows(judged.table.hits, rowsWhere(judged, isChosen), sums);
  const nameOf = (id: number): string =>
    (texts.textOf(id) || "-") + (texts.endOf(id) - texts.startOf(id) >= LONGEST_PATH ? "…" : "");
  const paths = busiest(sums.met.subarray(0, distinctPaths), sums.paths, TOP_PATHS);
  return {
    tables: {
      crawlers: countKindsBy(judged.kinds, (kind) => (isChosen(kind) ? kind.crawler.id : undefined)),
      days: countsIn(sums.days, (day) => formatDay(day * DAY)),
      statuses: ranked(countsIn(sums.statuses, (status) => String(status || "unknown"))),
      paths: ranked(paths.map((id) => ({ name: nameOf(id), hits: sums.paths[id] as number }))),
    },
    distinctPaths,
    pathless: sums.paths[texts.size] as number,
  };
}
