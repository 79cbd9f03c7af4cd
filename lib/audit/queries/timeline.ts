import { DAY, HOUR } from "../../text/dates";
import { VERDICTS, type Verdict } from "../../verify/verdicts";
import { groupsOf, type JudgedHits } from "../judged-hits";

export type VerdictCounts = Record<Verdict, number>;

export interface Timeline {
  step: "hour" | "day";
  points: { time: string; verdicts: VerdictCounts }[];
}

const HOURLY_UP_TO = 72;
const SECONDS_AN_HOUR = HOUR / 1000;
const MOST_HOURS = Math.ceil(2 ** 32 / SECONDS_AN_HOUR);

const hourTexts = new Map<number, string>();

/** ISO 8601. A report has tens of thousands of times, and toISOString is slow. */
export function formatSecond(second: number): string {
  const hour = Math.floor(second / SECONDS_AN_HOUR);
  if (hourTexts.size >= 10_000) hourTexts.clear();
  if (!hourTexts.has(hour)) hourTexts.set(hour, new Date(hour * HOUR).toISOString().slice(0, -10));
  const pad = (value: number): string => (value < 10 ? `0${value}` : `${value}`);
  return `${hourTexts.get(hour)}${pad(Math.floor(second / 60) % 60)}:${pad(second % 60)}Z`;
}

export function countsBy(hitsOf: (verdict: Verdict, number: number) => number): VerdictCounts {
  return Object.fromEntries(
    VERDICTS.map((verdict, number) => [verdict, hitsOf(verdict, number)]),
  ) as VerdictCounts;
}

/** For each kind that is reported, the place of its verdict in `VERDICTS`. */
export function verdictGroupsOf(judged: JudgedHits): Int8Array {
  return groupsOf(judged, ({ isReported, verdict }) => (isReported ? VERDICTS.indexOf(verdict) : -1));
}

/** Gives the first and the last hour. */
function addRows({ table, kind }: JudgedHits, groups: Int8Array, hours: Uint32Array): [number, number] {
  const { time } = table.hits;
  const verdicts = VERDICTS.length;
  let first = MOST_HOURS;
  let last = 0;
  for (let row = 0; row < kind.length; row++) {
    const group = groups[kind[row] as number] as number;
    if (group < 0) continue;
    const hour = ((time[row] as number) / SECONDS_AN_HOUR) | 0;
    (hours[hour * verdicts + group] as number)++;
    if (hour < first) first = hour;
    if (hour > last) last = hour;
  }
  return [first, last];
}

export function timelineOf(judged: JudgedHits): Timeline {
  const hours = new Uint32Array(MOST_HOURS * VERDICTS.length);
  const [first, last] = addRows(judged, verdictGroupsOf(judged), hours);
  const step = last - first < HOURLY_UP_TO ? 1 : DAY / HOUR;
  const points: Timeline["points"] = [];
  for (let hour = first - (first % step); hour <= last; hour += step) {
    const cells = hours.subarray(hour * VERDICTS.length, (hour + step) * VERDICTS.length);
    if (!cells.some(Boolean)) continue;
    const verdicts = countsBy((_, number) =>
      cells.reduce((sum, hits, cell) => (cell % VERDICTS.length === number ? sum + hits : sum), 0),
    );
    points.push({ time: formatSecond(hour * SECONDS_AN_HOUR), verdicts });
  }
  return { step: step === 1 ? "hour" : "day", points };
}
