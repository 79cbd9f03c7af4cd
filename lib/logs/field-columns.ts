import { chooseForwarded, choosePeer } from "./address-columns";
import { type Column, isBlank, mostly, presentIn } from "./column";
import type { LogField } from "./fields";
import { isClientWritten, isWithinRequest, namesServer } from "./labels";
import {
  AGENT_HEADER,
  agentLikeness,
  isCutShort,
  lastAddressIn,
  looksLikeAgent,
  looksLikeClock,
  looksLikeDate,
  looksLikeLocation,
  looksLikeLogLine,
  looksLikeMethod,
  looksLikeRequest,
  looksLikeStatus,
  looksLikeTime,
  looksLikeUnixTime,
} from "./looks";

/** For each field, its columns. In each line, the first that is filled counts. An empty list means none. */
export type FieldColumns = Partial<Record<LogField, Column[]>>;

export interface Inference {
  fields: FieldColumns;
  /** Several columns, if the peer may be any of them. */
  peers: Column[];
  /** No label tells the two status columns apart, so they must agree. */
  isStatusUnsure: boolean;
}

const FITS: Partial<Record<LogField, (value: string) => boolean>> = {
  time: (value) => looksLikeDate(value) || looksLikeClock(value),
  date: looksLikeDate,
  status: (value) => /^-?\d{1,3}(?:$|[,. ])/.test(value),
  method: (value) => /^[a-z-]+$/i.test(value),
  count: (value) => /^[1-9]\d{0,5}$/.test(value),
  action: (value) => !/^\d/.test(value),
  forwarded: (value) => lastAddressIn(value) !== undefined,
};

/** A label can mislead, as `"status": "info"` does. */
export function mayHold(column: Column, field: LogField): boolean {
  const fits = FITS[field];
  return !fits || isBlank(column) || mostly(column, fits);
}

function labelled(columns: Column[], field: LogField): Column[] {
  const isSent = field === "userAgent" || field === "referrer";
  return columns
    .filter(({ meaning, label = "" }) => meaning?.field === field && (isSent || !isWithinRequest(label)))
    .filter((column) => mayHold(column, field))
    .sort(
      (a, b) => Number(isBlank(a)) - Number(isBlank(b)) || (a.meaning?.rank ?? 0) - (b.meaning?.rank ?? 0),
    );
}

export function agentScore(column: Column): number {
  const scores = presentIn(column).map(agentLikeness);
  const total = scores.reduce((sum, score) => sum + score, 0);
  // A lone product, such as `TCP_MISS/200`, is a user agent only if it is quoted or has a version.
  const isProduct =
    column.isQuoted ||
    (total === scores.length && !column.label && column.values.some((value) => /\/\d+\.\d/.test(value)));
  const isLikely = (isProduct || scores.some((score) => score > 1)) && 2 * total >= scores.length;
  return isLikely ? total : 0;
}

export function holdsRequests(column: Column): boolean {
  return !column.isInJson && mostly(column, (value) => looksLikeRequest(value) && AGENT_HEADER.test(value));
}

function findAgent(columns: Column[]): Column[] {
  const named = labelled(columns, "userAgent");
  const [best] = named;
  if (best && (agentScore(best) > 0 || (named.length === 1 && (best.meaning?.rank ?? 0) < 200)))
    return [best];
  const scored = columns
    .filter(({ meaning }) => !meaning || meaning.field === "userAgent" || meaning.field === "line")
    .map((column) => ({ column, score: agentScore(column) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const found = scored[0]?.column ?? best ?? columns.find(holdsRequests);
  return found ? [found] : [];
}

function varies(column: Column): boolean {
  return new Set(presentIn(column)).size > 1;
}

function findTime(columns: Column[]): FieldColumns {
  const named = [...labelled(columns, "time"), ...labelled(columns, "date")];
  const unnamed = columns.filter(
    ({ meaning, label }) => (!meaning || meaning.field === "duration") && !isClientWritten(label ?? ""),
  );
  for (const group of [named, [...named, ...unnamed]]) {
    const times = group.filter((column) => mostly(column, looksLikeTime));
    // A time that never varies is that of something else, such as a setting.
    const whole = times.some(varies) ? times.filter(varies) : times;
    const zoned = whole.find((column) =>
      mostly(column, (value) => /:.*(?:Z|UTC|GMT|[+-]\d\d:?\d\d)\]?$/.test(value)),
    );
    const written = whole.find((column) => !mostly(column, looksLikeUnixTime));
    const time = zoned ?? (group === named ? whole[0] : written);
    if (time) return { time: [time] };
    const date = group.find((column) => !times.includes(column) && mostly(column, looksLikeDate));
    const clock = group.find((column) => mostly(column, looksLikeClock));
    if (date && clock) return { date: [date], time: [clock] };
    const last = whole[0] ?? (group === named ? undefined : date);
    if (last) return { time: [last] };
  }
  return {};
}

function findPath(columns: Column[]): Column[] {
  const unnamed = columns.filter(({ meaning, label }) => !meaning && !namesServer(label ?? ""));
  const isFull = (column: Column): boolean => presentIn(column).length > 0.8 * column.values.length;
  const found =
    labelled(columns, "path")[0] ??
    unnamed.find((column) => mostly(column, looksLikeRequest)) ??
    unnamed.find((column) => mostly(column, (value) => value.startsWith("/"))) ??
    unnamed.find((column) => isFull(column) && mostly(column, looksLikeLocation));
  return found ? [found] : [];
}

export function holdsStatuses(column: Column): boolean {
  const present = presentIn(column).filter((value) => !/^(?:0|000|-1)$/.test(value));
  return present.length > 0 && present.filter(looksLikeStatus).length >= 0.9 * present.length;
}

/** The site's own status comes before an upstream's, which is absent when the site itself refuses. */
function findStatuses(columns: Column[], path: Column | undefined): Column[] {
  const followsPath = ({ position }: Column): number => Number(position > (path?.position ?? -1));
  const found = columns.filter(
    (column) =>
      (column.meaning?.field ?? "action") === "action" &&
      !namesServer(column.label ?? "") &&
      holdsStatuses(column),
  );
  // An id may look like an error's code, but no log has one error in every line beside statuses that vary.
  return found
    .filter((column) => varies(column) || presentIn(column)[0] === "200" || !found.some(varies))

    .sort((a, b) => presentIn(b).length - presentIn(a).length || followsPath(b) - followsPath(a))
    .slice(0, 2);
}

/** Fills in the fields that are not `given`, by the columns' labels and values. */
export function inferFields(columns: Column[], given: FieldColumns): Inference {
  const fields = { ...given };
  const rest = (): Column[] => {
    const taken = new Set(Object.values(fields).flat());
    return columns.filter((column) => !taken.has(column));
  };
  const firstWith = (test: (value: string) => boolean): Column[] =>
    rest()
      .filter((column) => !column.meaning && mostly(column, test))
      .slice(0, 1);
  const named = (field: LogField): Column[] => labelled(rest(), field).slice(0, 1);
  const orElse = (found: Column[], find: () => Column[]): Column[] => (found.length > 0 ? found : find());

  // A format's usual keys are still tried first where the sample lacks them.
  const isOpen = (field: LogField): boolean =>
    !given[field] ||
    (given[field].length > 0 && given[field].every((column) => column.isInJson && isBlank(column)));
  const fill = (field: LogField, find: () => Column[]): Column[] => {
    if (isOpen(field)) fields[field] = [...(given[field] ?? []), ...find()];
    return fields[field] ?? [];
  };

  const agent =
    fill("userAgent", () => findAgent(rest())).find((column) => !isBlank(column)) ?? fields.userAgent?.[0];
  if (isOpen("time")) Object.assign(fields, findTime(rest()));
  else if (fields.time?.some((column) => mostly(column, looksLikeClock)))
    fill("date", () => orElse(named("date"), () => firstWith(looksLikeDate)));
  const [path] = fill("path", () => findPath(rest()));
  fill("query", () => named("query"));
  fill("method", () => orElse(named("method"), () => firstWith(looksLikeMethod)));
  const referrers = fill("referrer", () =>
    orElse(named("referrer"), () => firstWith((value) => /^https?:/.test(value))),
  );
  fill("action", () => named("action"));
  fill("count", () => named("count"));
  fill("logger", () => firstWith((value) => value.startsWith("http.log.")));
  const isStatusNamed = given.status !== undefined || named("status").length > 0;
  const statuses = fill("status", () => orElse(named("status"), () => findStatuses(rest(), path)));
  const peers = given.ip ? [] : choosePeer(rest(), agent);
  fields.ip ??= peers.slice(0, 1);
  const [peer] = fields.ip;
  if (peer)
    fill("forwarded", () => chooseForwarded(rest(), { peer, agent, hasReferrer: referrers.length > 0 }));
  return { fields, peers, isStatusUnsure: !isStatusNamed && statuses.length > 1 };
}

/** The column that holds whole lines of another log, if one does. */
export function findWrappedLines(columns: Column[]): Column | undefined {
  const [found, ...others] = columns.filter(
    (column) =>
      (!column.meaning || column.meaning.field === "line") &&
      !isClientWritten(column.label ?? "") &&
      looksLikeLogLine(column.values[0] ?? ""),
  );
  // Outside JSON, these are the pieces of a line that was split at a separator within its user agent.
  const isPiece =
    found &&
    !found.isInJson &&
    (others.length > 0 ||
      isCutShort(found.values[0] ?? "") ||
      columns.some((column) => column !== found && looksLikeAgent(column.values[0] ?? "")));
  return isPiece ? undefined : found;
}
