import { meaningOf } from "../logs/labels";
import { AMBIGUOUS_ZONE, DAY, datePattern, HOUR, possibleTimesOf, withZone, zoneIn } from "../text/dates";
import { labelsBefore, type Stretch, stretchOf } from "./clue";

export interface FoundTime extends Stretch {
  value: string;
  label: string | undefined;
}

/** Syslog writes no year. */
const YEARLESS = /[a-z]{3} +\d\d? \d\d:\d\d:\d\d(?:\.\d+)?/;
const UNIX_TIME = /1\d{9}(?:\.\d+|\d{3}){0,3}/;
const TIME = new RegExp(
  `(?<![\\w./-])(?:${datePattern()}|${YEARLESS.source}|${UNIX_TIME.source})(?!\\w)`,
  "gi",
);

/** A field that gives the zone of a record's times. */
export const ZONE_FIELD = /(?<=^|[\s,;{"])(?:tz|time[ _-]?zone)"? ?[:=]\s*"?((?:UTC |GMT )?[\w:+-]+)/i;
const ZONE_IN_LABEL = /([([][^()[\]]+[)\]])["\s:=|]*$/;
/** A time of day in the field after its date's. */
const CLOCK_FIELD = /^["\s,;]+time"?[:=]\s*"?(\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)/i;

export function namesZone(label: string): boolean {
  return /^(?:tz|time[ _-]?zone)$/i.test(label);
}

/** Whether a label names when a ban ends, and not when the request came. */
export function namesExpiry(label: string): boolean {
  return /expir|until|release/i.test(label);
}

export function namesTime(label: string): boolean {
  const field = meaningOf(label)?.field;
  return (field === "time" || field === "date") && !namesExpiry(label);
}

export function lacksYear(written: string): boolean {
  return new RegExp(`^${YEARLESS.source}$`, "i").test(written);
}

/** The times that a text's date may mean. With no year it is the latest such date that has come. */
export function timesMeantBy(written: string, now: number): number[] {
  if (!lacksYear(written)) return possibleTimesOf(written.replace(AMBIGUOUS_ZONE, ""));
  const year = new Date(now + DAY).getUTCFullYear();
  return [year, year - 1]
    .flatMap((one) => possibleTimesOf(`${written} ${one}`))
    .filter((time) => time <= now + DAY)
    .slice(0, 1);
}

/** A flow's record has its start and its end side by side. */
function startsSpan(value: string, after: string): boolean {
  const length = Number(/^ (\d{10})\b/.exec(after)?.[1]) - Number(value);
  return length >= 0 && length <= HOUR / 1000;
}

export function findTimes(text: string, now: number): FoundTime[] {
  const zone = zoneIn(ZONE_FIELD.exec(text)?.[1] ?? "");
  return [...text.matchAll(TIME)].flatMap((match) => {
    const value = match[0].trim();
    const labels = labelsBefore(text, match.index);
    // Before a date, a label such as "request time" is no duration.
    const label = labels.findLast((one) => namesTime(one) || meaningOf(one)?.field === "duration");
    const { start, end } = stretchOf(match);
    // With no label, a bare number may be an id, and 3.3.26 a version.
    const isPlain = /^[\d.]+$/.test(value) ? /^\d\d?\.\d\d?\.\d{4}$|^\d{4}\.\d\d\./.test(value) : true;
    const isRequests = !namesExpiry(labels[0] ?? "");
    const isTime = label || isPlain || startsSpan(value, text.slice(end, end + 12));
    if (!isTime || !isRequests || timesMeantBy(value, now).length === 0) return [];
    const [, clock] = (!value.includes(":") && CLOCK_FIELD.exec(text.slice(end, end + 40))) || [];
    const ownZone = zoneIn(ZONE_IN_LABEL.exec(text.slice(Math.max(0, start - 30), start))?.[1] ?? "");
    const timed = clock && timesMeantBy(`${value} ${clock}`, now).length > 0 ? `${value} ${clock}` : value;
    return { start, end, value: withZone(timed, ownZone ?? zone), label };
  });
}
