import { failure, type Outcome, success } from "../outcome";
import { quote } from "./escape";
import { unwrap } from "./unwrap";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

/** Hours east of UTC. The North American names are those of RFC 5322. */
// biome-ignore format: a row for each region
const ZONE_HOURS: Record<string, number> = {
  PST: -8, PDT: -7, MST: -7, MDT: -6, CDT: -5, EST: -5, EDT: -4,
  WET: 0, WEST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, MSK: 3, SAST: 2,
  WEZ: 0, WESZ: 1, MEZ: 1, MESZ: 2, OEZ: 2, OESZ: 3, MEST: 2, TRT: 3,
  HST: -10, AKST: -9, AKDT: -8, BRT: -3,
  PKT: 5, ICT: 7, WIB: 7, MYT: 8, PHT: 8, HKT: 8, SGT: 8, JST: 9, KST: 9,
  AWST: 8, ACST: 9.5, ACDT: 10.5, AEST: 10, AEDT: 11, NZST: 12, NZDT: 13,
};
/** Each of these names zones that are hours apart. */
export const AMBIGUOUS_ZONE = / ?\b(?:CST|IST|BST|AST)\b/i;

// Digits between two commas are the next cell, and no fraction.
const CLOCK =
  /(?:(?:,? +(?:(?:at|@|-) )?|[T:_-])(?<hour>\d\d?)[:-](?<minute>\d\d)(?:[:-](?<second>\d\d)(?:(?:\.|,(?=\d{1,9}(?![\d,])))(?<fraction>\d+))?)? ?(?<half>[ap]m)?)?/
    .source;
// ModSecurity doubles the minus.
const OFFSET = /(?:-(?=-\d{4}))?(?<sign>[+-])(?<zoneHour>[01]\d|\d(?!\d))(?::?(?<zoneMinute>[0-5]\d))?/
  .source;
// Go writes the offset and then the zone's name, or the offset again.
const ZONE = ` ?(?:Z|UTC|GMT)?(?:${OFFSET}(?: [+-]\\d{4})?)?(?: ?(?<zone>UTC|CST|IST|BST|AST|${Object.keys(ZONE_HOURS).join("|")}))?`;

// Date.parse is no use here: it reads times without a zone as local, and guesses at the rest.
const DATES = [
  ...[
    /(?<year>\d{4})[-/.:](?<month>\d\d?)[-/.:](?<day>\d\d?)/,
    /(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ](?:of )?(?<month>[a-z]{3,9})\.?,?[-/ ](?<year>\d{4}|\d\d)/,
    /(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/,
    /(?<month>[a-z]{3})\/(?<day>\d\d)\/(?<year>\d{4})/,
    /(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4}|\d\d)/,
    /(?<left>\d\d?)[-/](?<right>\d\d?)[-/](?<year>\d{4}|\d\d)/,
    /(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)/,
  ].map((date) => date.source + CLOCK + ZONE),
  // Apache's error log and Unix `date` put the year after the time.
  `(?<month>[a-z]{3,4}) +(?<day>\\d\\d?)${CLOCK} (?<year>\\d{4})${ZONE}`,
  `(?<month>[a-z]{3,4}) +(?<day>\\d\\d?)${CLOCK}${ZONE} (?<year>\\d{4})`,
];
const SPELLINGS = DATES.map((date) => new RegExp(`^(?:[a-z]+,? )?${date}(?: \\([a-z ]+\\))?$`, "i"));

/** The source of a pattern that finds, within a longer text, what `readDate` may be able to read. */
export function datePattern(): string {
  return DATES.join("|")
    .replaceAll(
      /\(\?<month>\[a-z\][^)]+\)/g,
      `(?:${MONTHS.map((name) => name.slice(0, 3)).join("|")})[a-z]{0,6}`,
    )
    .replaceAll(/\?<[a-z]+>/gi, "?:");
}

type Parts = Partial<Record<string, string>>;

/** Which of `3/4/2026`'s numbers is the day. */
export type DateOrder = "day-first" | "month-first";

function partsOf(text: string): Parts | undefined {
  for (const spelling of SPELLINGS) {
    const parts = spelling.exec(text)?.groups;
    if (parts) return parts;
  }
  return undefined;
}

const NAMED_ZONE = new RegExp(
  `(?:^|[ _([])((?:UTC|GMT)? ?[+-]\\d\\d?(?::?\\d\\d)?|${Object.keys(ZONE_HOURS).join("|")})[)\\]]?$`,
  "i",
);

/** The zone that a text is or ends in, as a heading such as "Time (PDT)" does. */
export function zoneIn(text: string): string | undefined {
  return NAMED_ZONE.exec(text.normalize("NFKC"))?.[1];
}

/** A time in a zone that was given apart from it. Its own zone wins, and a bare date stays a day. */
export function withZone(written: string, zone: string | undefined): string {
  const parts = zone ? partsOf(written) : undefined;
  const lacksZone = parts?.hour && !parts.sign && !parts.zone && !/(?:Z|UTC|GMT|\))$/i.test(written);
  return lacksZone && partsOf(`${written} ${zone}`) ? `${written} ${zone}` : written;
}

function orderOf({ left, right }: Parts): DateOrder | undefined {
  if (Number(left) > 12) return "day-first";
  return Number(right) > 12 ? "month-first" : undefined;
}

/** The one order that a column of dates shows, if it shows one. */
export function inferDateOrder(texts: readonly string[]): DateOrder | undefined {
  const orders = new Set(texts.map((text) => orderOf(partsOf(unwrap(text)) ?? {})));
  orders.delete(undefined);
  return orders.size === 1 ? [...orders][0] : undefined;
}

function timeOf(parts: Parts): number | undefined {
  const { year = "", month = "", half, fraction = "0" } = parts;
  const monthIndex = /\d/.test(month)
    ? Number(month) - 1
    : MONTHS.findIndex((name) => name.startsWith(month.toLowerCase()));
  const [day = 0, hour = 0, minute = 0, second = 0, zoneHour = 0, zoneMinute = 0] = [
    parts.day,
    parts.hour,
    parts.minute,
    parts.second,
    parts.zoneHour,
    parts.zoneMinute,
  ].map((part) => Number(part ?? 0));
  const fullYear = Number(year.length === 2 ? `20${year}` : year);
  const midnight = new Date(Date.UTC(fullYear, monthIndex, day));
  if (fullYear < 1970 || midnight.getUTCMonth() !== monthIndex) return undefined;
  if (hour > (half ? 12 : 23) || minute > 59 || second > 60) return undefined;
  const hours = half ? (hour % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : hour;
  const offset = parts.sign
    ? (parts.sign === "-" ? -1 : 1) * (zoneHour * 60 + zoneMinute)
    : (ZONE_HOURS[parts.zone?.toUpperCase() ?? ""] ?? 0) * 60;
  const milliseconds = Number(fraction.padEnd(3, "0").slice(0, 3));
  return midnight.getTime() + ((hours * 60 + minute - offset) * 60 + second) * 1000 + milliseconds;
}

/** Unix time in seconds, or milli-, micro- or nanoseconds: for recent dates the size tells which. */
function fromUnixTime(value: number): number {
  let time = value < 1e11 ? value * 1000 : value;
  while (time >= 1e14 && Number.isFinite(time)) time /= 1000;
  return Math.floor(time);
}

/** Reads a date as people and logs write it. Without a zone it is UTC. */
export function readDate(pasted: string, order?: DateOrder): Outcome<number> {
  const text = unwrap(pasted)
    .replace(/^\[|\]$/g, "")
    .replace(/\s+/g, " ");
  if (/^(\d{10}(\.\d+)?|\d{13}|\d{16}|\d{19})$/.test(text)) return success(fromUnixTime(Number(text)));
  const parts = partsOf(text);
  if (!parts) return failure(`${quote(text)} is not a date. Write it like 2026-09-06 or 2026-09-06 14:30.`);
  if (!parts.sign && AMBIGUOUS_ZONE.test(parts.zone ?? ""))
    return failure(`${quote(text)} names a zone that several places use. Write its offset, like +01:00.`);
  if (parts.left) {
    const chosen = orderOf(parts) ?? order;
    if (!chosen && Number(parts.left) !== Number(parts.right)) {
      return failure(
        `${quote(text)} is ambiguous: the day or the month may come first. Write it year first, like 2026-09-06.`,
      );
    }
    [parts.day, parts.month] = chosen === "day-first" ? [parts.left, parts.right] : [parts.right, parts.left];
  }
  const time = timeOf(parts);
  return time === undefined ? failure(`${quote(text)} is not a real date.`) : success(time);
}

/** The times that a date may mean: two if its day and month could be swapped, and none if it is no date. */
export function possibleTimesOf(text: string): number[] {
  const readings = [readDate(text, "day-first"), readDate(text, "month-first")];
  return [...new Set(readings.flatMap((reading) => (reading.ok ? [reading.value] : [])))];
}
