import { type DateOrder, inferDateOrder } from "../text/dates";
import { FIELD_LIMITS } from "../verify/request";
import { readDateCell } from "./cells";
import { DATE_ANSWERS, type DateAnswer, type DateQuestion } from "./date-question";
import type { BulkRow, RawRow } from "./row";

export type RowDate = Pick<BulkRow, "at" | "possibleDates" | "error">;

function rowDateOf({ at = "", clock, zone }: RawRow, order: DateOrder | undefined): RowDate {
  const date = readDateCell(at, clock, order, zone);
  if (date.ok) return { at: date.value };
  const either = [readDateCell(at, clock, "day-first", zone), readDateCell(at, clock, "month-first", zone)];
  const possibleDates = either.flatMap((one) => (one.ok ? one.value : []));
  return possibleDates.length > 1 ? { at: "", possibleDates } : { at: "", error: date.error };
}

/** Each row's date, and a question if some can't be read, or can be read in two ways. */
export function readDates(
  rows: readonly RawRow[],
  answer: DateAnswer | undefined,
): { dates: RowDate[]; question: DateQuestion | undefined } {
  if (answer === "ignore") return { dates: rows.map(() => ({ at: "" })), question: undefined };
  const order = answer ?? inferDateOrder(rows.map((row) => row.at?.slice(0, FIELD_LIMITS.at) ?? ""));
  const dates = rows.map((row) => (row.error ? { at: "" } : rowDateOf(row, order)));
  const ambiguous = rows.filter((_, position) => dates[position]?.possibleDates);
  const doubtful = ambiguous.length > 0 ? ambiguous : rows.filter((_, position) => dates[position]?.error);
  const [first] = doubtful;
  const kind =
    ambiguous.length > 0
      ? ({ code: "ambiguous", answers: DATE_ANSWERS } as const)
      : ({ code: "unreadable", answers: ["ignore"] } as const);
  return {
    dates,
    question: first && { ...kind, rows: doubtful.length, example: first.at ?? "", line: first.line },
  };
}
