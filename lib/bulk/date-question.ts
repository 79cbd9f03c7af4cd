import { quote } from "../text/escape";
import { plural } from "../text/format";

export const DATE_ANSWERS = ["day-first", "month-first", "ignore"] as const;
export type DateAnswer = (typeof DATE_ANSWERS)[number];

/** What only the user can say about a list's dates. */
export interface DateQuestion {
  code: "ambiguous" | "unreadable";
  rows: number;
  /** The first such date, as it is written. */
  example: string;
  line: number;
  answers: readonly DateAnswer[];
}

export function describeDateQuestion({ code, rows, example, line }: DateQuestion): string {
  const dates = `${plural(rows, "row")}, such as ${quote(example)} on line ${line}`;
  return code === "ambiguous"
    ? `Does the day or the month come first in the date of ${dates}? Until you say, such a row has a verdict only if both dates give the same one.`
    : `The date can't be read in ${dates}. Check the list without its dates? Every row is then judged as of now, which can be wrong for an old hit.`;
}

export const DATE_ANSWER_LABELS: Record<DateAnswer, string> = {
  "day-first": "The day comes first",
  "month-first": "The month comes first",
  ignore: "Ignore the dates",
};
