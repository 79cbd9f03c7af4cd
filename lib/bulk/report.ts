import { crawlerRules } from "../registry/crawlers";
import { toCsv } from "../text/csv";
import { printable } from "../text/escape";
import { formatList } from "../text/format";
import type { VerifyRequest } from "../verify/request";
import type { VerifyResult } from "../verify/result";
import { countPerVerdict, VERDICT_LABELS, VERDICTS } from "../verify/verdicts";
import type { ItemError } from "../verify/verify-many";
import type { BulkRow } from "./row";

export type Answer = VerifyResult | ItemError;

export interface CheckedRow extends BulkRow {
  result?: VerifyResult;
  /** The line of another row, which shows that this row's address may be a proxy. */
  proxyLine?: number;
}

/** What became of a row: a verdict, or none because it could not be read. */
export const STATUSES = [...VERDICTS, "error"] as const;
export type Status = (typeof STATUSES)[number];
export const STATUS_LABELS: Record<Status, string> = { ...VERDICT_LABELS, error: "Unreadable" };

export function statusOf(row: CheckedRow): Status {
  return row.result?.verdict ?? "error";
}

/** All that leaves the reader: the readable rows' addresses, user agent and date. */
export function requestsOf(rows: readonly BulkRow[]): VerifyRequest[] {
  return rows
    .filter((row) => !row.error)
    .flatMap(({ ip, userAgent, at, possibleDates = [at], forwarded }) =>
      possibleDates.map((date) => ({
        ip,
        userAgent: userAgent || undefined,
        at: date || undefined,
        forwarded,
      })),
    );
}

/** Why a row's verdict would claim more than its text shows, if it would. */
function doubtAbout(
  { namedApart, possibleDates = [] }: BulkRow,
  results: VerifyResult[],
): string | undefined {
  if (new Set(results.map(({ verdict, blockable }) => verdict + blockable)).size > 1)
    return `The verdict depends on whether the date is ${formatList(possibleDates, "or")}.`;
  const named = crawlerRules.find(({ id }) => id === namedApart);
  if (
    !named ||
    results.every(({ verdict, operator }) => verdict === "inconclusive" || operator === named.operator)
  )
    return undefined;
  return `The row names ${named.name}, but not as its user agent, and the address is not known as its operator's. To judge that claim, give it as the user agent.`;
}

/** Pairs rows with the answers to their `requestsOf`. */
export function withAnswers(rows: readonly BulkRow[], answers: readonly Answer[]): CheckedRow[] {
  let next = 0;
  return rows.map((row) => {
    if (row.error) return row;
    const own = (row.possibleDates ?? [row.at]).map(
      (): Answer => answers[next++] ?? { error: "The server gave no answer for this row." },
    );
    const results = own.filter((answer) => "verdict" in answer);
    const error = own.find((answer) => "error" in answer)?.error ?? doubtAbout(row, results);
    return error ? { ...row, error } : { ...row, result: results[0] as VerifyResult };
  });
}

export function totalsOf(rows: readonly CheckedRow[]): Record<Status, number> {
  const totals = { ...countPerVerdict(), error: 0 };
  for (const row of rows) totals[statusOf(row)]++;
  return totals;
}

export function isSafeToBlock(row: CheckedRow): boolean {
  return row.result?.blockable === "address";
}

/** How many rows each operator has, the most first. */
export function operatorTotalsOf(rows: readonly CheckedRow[]): [string, number][] {
  const totals = new Map<string, number>();
  for (const { result } of rows)
    if (result?.operator) totals.set(result.operator, (totals.get(result.operator) ?? 0) + 1);
  return [...totals].sort((a, b) => b[1] - a[1]);
}

export function reportCsv(rows: readonly CheckedRow[]): string {
  return toCsv([
    [
      "line",
      "ip",
      "user_agent",
      "date",
      "verdict",
      "crawler",
      "reason",
      "dns",
      "explanation",
      "operator",
      "blockable",
    ],
    ...rows.map((row) => [
      row.line,
      printable(row.ip),
      printable(row.userAgent),
      row.at,
      statusOf(row),
      row.result?.crawler,
      row.result?.reason,
      row.result?.evidence.dns.status,
      row.result?.explanation ?? row.error,
      row.result?.operator,
      row.result?.blockable,
    ]),
  ]);
}
