import { failure, type Outcome, success } from "../outcome";
import type { DateOrder } from "../text/dates";
import { quote } from "../text/escape";
import { formatList } from "../text/format";
import { type DescribedFormat, isServerFormat, readServerFormat } from "./server-format";

/** The fields whose columns a user can choose, under the names that they type. */
const CHOICE_NAMES = {
  ip: "ip",
  userAgent: "ua",
  time: "time",
  date: "date",
  status: "status",
  path: "path",
  query: "query",
  method: "method",
  forwarded: "forwarded",
  action: "action",
  count: "count",
} as const;
export type ChosenField = keyof typeof CHOICE_NAMES;
export const CHOSEN_FIELDS = Object.keys(CHOICE_NAMES) as ChosenField[];

/** For some fields, the label, JSON path or number of its column, or `none`. */
export type ColumnChoices = Partial<Record<ChosenField, string>>;

/** What a user has said of their logs. It is tried before anything else. */
export interface CustomFormat {
  described: DescribedFormat[];
  choices: ColumnChoices[];
  dateOrder: DateOrder | undefined;
}

export const NO_COLUMN = "none";
export const NO_CUSTOM_FORMAT: CustomFormat = { described: [], choices: [], dateOrder: undefined };

const LONGEST_DESCRIPTION = 8192;

/** Reads `ip=client.address,ua=agent` or `ip=3,ua=9` into `format`. Gives what is wrong with it, if anything. */
function addChoices(format: CustomFormat, text: string): string | undefined {
  const choices: ColumnChoices = {};
  for (const pair of text.replace(/\s?=\s?/g, "=").split(/[,;]|\s(?=[\w-]+=)/)) {
    const [typed = "", column] = pair.trim().split("=");
    const name = typed.toLowerCase().replace(/[-_]/g, "");
    const field = CHOSEN_FIELDS.find((known) => [known.toLowerCase(), CHOICE_NAMES[known]].includes(name));
    if (field && column) choices[field] = column;
    else if (name === "dates" && (column === "day-first" || column === "month-first"))
      format.dateOrder = column;
    else if (pair.trim() !== "") {
      return `${quote(pair.trim())} is not like ip=client.address or ip=3. The fields are ${formatList(Object.values(CHOICE_NAMES))}, and dates=day-first or month-first.`;
    }
  }
  if (Object.keys(choices).length > 0) format.choices.push(choices);
  return undefined;
}

/** Reads nginx `log_format`s, Apache `LogFormat`s and choices of columns. Each line of choices is for one layout. */
export function readCustomFormat(descriptions: readonly string[]): Outcome<CustomFormat> {
  const format: CustomFormat = { described: [], choices: [], dateOrder: undefined };
  for (const text of descriptions.map((description) => description.trim())) {
    if (text.length > LONGEST_DESCRIPTION) return failure("The format's description is over 8 KB long.");
    // These are read unaided, but it is natural to name them.
    if (/^(?:vhost_)?combined$/i.test(text)) continue;
    if (isServerFormat(text)) {
      const described = readServerFormat(text);
      if (!described.ok) return described;
      format.described.push(described.value);
      continue;
    }
    // A line that ends with a comma goes on in the next.
    for (const line of text.split(/(?<![,;]\s*)\n/)) {
      const problem = addChoices(format, line);
      if (problem) return failure(problem);
    }
  }
  return success(format);
}

export function hasColumns({ described, choices }: CustomFormat): boolean {
  return described.length > 0 || choices.length > 0;
}

/** Choices as `readCustomFormat` takes them. */
export function writeChoices(choices: ColumnChoices): string {
  return CHOSEN_FIELDS.flatMap((field) =>
    choices[field] ? `${CHOICE_NAMES[field]}=${choices[field]}` : [],
  ).join(",");
}
