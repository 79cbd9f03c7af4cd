import type { LogField } from "../logs/fields";
import { type LabelMeaning, meaningOf, namesServer } from "../logs/labels";
import { looksLikeLogLine } from "../logs/looks";
import { failure, type Outcome, success } from "../outcome";
import { namesSite } from "../paste/find-addresses";
import { namesExpiry, namesTime, namesZone } from "../paste/find-times";
import { quote } from "../text/escape";
import { formatList } from "../text/format";
import { agentLikeness, isAddress, isClock, isDate, isNumber, readDateCell, tidy } from "./cells";

/** Where each field is, counted from 0. */
export interface Columns {
  ip: number;
  userAgent: number | undefined;
  at: number | undefined;
  clock: number | undefined;
  zone: number | undefined;
  forwarded: number | undefined;
  /** Whole lines of a log, which give the user agent if no column does. */
  logLine: number | undefined;
}

/** Labels that are matched by the same name differ by less than this in rank. */
const RANK_STEP = 100;
/** From this rank on, a label may as well mean something else, as "Agent" may mean a person. */
const LOOSE_RANK = 2 * RANK_STEP;

export function isHeader(cells: readonly string[]): boolean {
  const fields = cells.map((cell) => meaningOf(tidy(cell))?.field);
  return (
    (fields.includes("ip") || fields.includes("userAgent") || fields.includes("forwarded")) &&
    !cells.some(isAddress)
  );
}

/** The columns whose headings name a field best, if any names it. */
function headedColumns(header: readonly string[], field: LogField): { column: number; rank: number }[] {
  const named = header.flatMap((heading, column) => {
    const meaning = meaningOf(tidy(heading));
    return meaning?.field === field ? { column, rank: meaning.rank - (meaning.rank % RANK_STEP) } : [];
  });
  return named.filter(({ rank }) => named.every((other) => rank <= other.rank));
}

export function headedAgentColumn(header: readonly string[]): number | undefined {
  return headedColumns(header, "userAgent")[0]?.column;
}

export function nameColumn(header: readonly string[], column: number): string {
  const heading = tidy(header[column] ?? "");
  return heading ? quote(heading) : `column ${column + 1}`;
}

interface Candidate {
  column: number;
  heading: string;
  meaning: LabelMeaning | undefined;
  /** The sample's filled cells. */
  cells: string[];
}

function mostly({ cells }: Candidate, test: (cell: string) => boolean): boolean {
  return cells.length > 0 && cells.filter(test).length * 2 >= cells.length;
}

function addressColumn(candidates: Candidate[], header: readonly string[]): Outcome<number> {
  const holding = candidates.filter(({ cells, heading }) => cells.some(isAddress) && !namesServer(heading));
  const headings = header.map((heading, column) =>
    holding.some((one) => one.column === column) ? heading : "",
  );
  const likely = holding.filter((candidate) => mostly(candidate, isAddress));
  const chosen =
    [headedColumns(headings, "ip"), likely.filter(({ meaning }) => !meaning), likely, holding].find(
      (group) => group.length > 0,
    ) ?? [];
  const [only, second] = chosen;
  // Some reports call the visitor "Host", but then it differs from row to row.
  const sites = likely.filter(({ heading, cells }) => namesSite(heading) && new Set(cells).size === 1);
  if (!second && sites.some(({ column }) => column === only?.column))
    return failure(
      `${nameColumn(header, only?.column ?? 0)} holds one address, which may be your server's. If it is the visitor's, head the column "Client IP".`,
    );
  if (only && !second) return success(only.column);
  if (!only) return failure('No column holds the visitors\' IP addresses. If one does, head it "Client IP".');
  const names = formatList(chosen.slice(0, 5).map(({ column }) => nameColumn(header, column)));
  return failure(
    `Several columns hold addresses: ${names}. Head only the visitor's column "Client IP", or remove the others.`,
  );
}

/** Under another heading, such as "Note", a bare name is no user agent, unless the heading is like "Bot". */
function agentScore({ heading, meaning, cells }: Candidate): number {
  if (meaning && meaning.field !== "userAgent") return 0;
  const least = heading && !meaning && agentLikeness(heading.replace(/_|name$/gi, " ")) === 0 ? 2 : 1;
  return cells.map(agentLikeness).reduce((sum, likeness) => sum + (likeness >= least ? likeness : 0), 0);
}

function agentColumn(candidates: Candidate[], header: readonly string[]): number | undefined {
  const headed = headedColumns(header, "userAgent");
  const sure = candidates.filter(({ column }) =>
    headed.some((one) => one.column === column && one.rank < LOOSE_RANK),
  );
  const [best] = (sure.length > 0 ? sure : candidates)
    .map((one) => ({ column: one.column, score: agentScore(one) }))
    .sort((a, b) => b.score - a.score);
  return best?.score ? best.column : headed[0]?.column;
}

function mayHoldTime({ heading, meaning }: Candidate): boolean {
  if (namesZone(heading)) return false;
  return meaning ? namesTime(heading) : !namesExpiry(heading);
}

function dateColumn(candidates: Candidate[]): number | undefined {
  const possible = candidates.filter((one) => mayHoldTime(one) && !mostly(one, isClock));
  const headed = possible
    .filter(({ meaning }) => meaning)
    .sort((a, b) => (a.meaning?.rank ?? 0) - (b.meaning?.rank ?? 0));
  const readable = (cell: string): boolean => readDateCell(cell, "", "day-first").ok;
  return (
    headed.find((one) => mostly(one, readable)) ??
    possible.find((one) => mostly(one, isDate)) ??
    // Its dates can't be read, which is asked about. Numbers under "Time" are durations.
    headed.find((one) => one.cells.length > 0 && (one.meaning?.field === "date" || !mostly(one, isNumber)))
  )?.column;
}

/** Picks the columns by their headings, or else by what a sample of the rows holds. */
export function findColumns(header: readonly string[], sample: readonly string[][]): Outcome<Columns> {
  const width = Math.max(header.length, ...sample.map((cells) => cells.length));
  const candidates = Array.from({ length: width }, (_, column) => ({
    column,
    heading: tidy(header[column] ?? ""),
    meaning: meaningOf(tidy(header[column] ?? "")),
    cells: sample.map((cells) => cells[column]?.trim() ?? "").filter((cell) => cell !== "" && cell !== "-"),
  }));
  const ip = addressColumn(candidates, header);
  if (!ip.ok) return ip;
  const others = candidates.filter(({ column }) => column !== ip.value);
  const at = dateColumn(others);
  const clock = others.find((one) => mayHoldTime(one) && mostly(one, isClock));
  const userAgent = agentColumn(others, header);
  const logLine = others.find((one) => mostly(one, looksLikeLogLine));
  return success({
    ip: ip.value,
    userAgent,
    logLine: userAgent === undefined ? logLine?.column : undefined,
    at,
    clock: at === undefined ? undefined : clock?.column,
    zone: others.find(({ heading }) => namesZone(heading))?.column,
    forwarded: others.find(({ meaning }) => meaning?.field === "forwarded")?.column,
  });
}
