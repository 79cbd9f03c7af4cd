import { failure, type Outcome, success } from "../outcome";
import { crawlerNamedApart } from "../paste/named-crawler";
import { readAlert } from "../paste/read-paste";
import { formatCount, plural } from "../text/format";
import { isLocation } from "./cells";
import { isHeader } from "./columns";
import type { DateAnswer, DateQuestion } from "./date-question";
import { readDates } from "./dates";
import { BYTE_LIMIT, ROW_LIMIT, TOO_LARGE } from "./limits";
import { readAlerts } from "./read-alerts";
import { logShareOf, looksLikeRow, readLines, wordsOf } from "./read-lines";
import { findTable, readTable, SAMPLE_SIZE } from "./read-table";
import { type Line, linesOf, take } from "./records";
import { type BulkRow, type Reading, toRow } from "./row";

/** Empty ones included: above the 1,048,576 rows that a sheet can hold. */
const MOST_LINES = 1_100_000;
const TOO_LONG = `The list has over ${formatCount(ROW_LIMIT)} rows. Split it, or remove repeated and empty rows.`;

const DATES_READ: Record<DateAnswer, string> = {
  "day-first": " In dates the day comes first.",
  "month-first": " In dates the month comes first.",
  ignore: " Dates are ignored, so every row is judged as of now.",
};

export interface BulkList {
  rows: BulkRow[];
  /** How the text was read, in words, so that a wrong guess can be seen. */
  layout: string;
  question: DateQuestion | undefined;
}

export interface ListOptions {
  dates?: DateAnswer | undefined;
  /** The only operators whose crawlers' names count. */
  operators?: readonly string[] | undefined;
}

function readRows(text: string, sample: readonly Line[]): Outcome<Reading> {
  const table = findTable(text);
  const logShare = logShareOf(sample);
  // A sheet's export has habits that no log has, such as titles and unquoted user agents.
  const isSheet = table && (table.isHeaded || !sample.some((line) => wordsOf(line.text).some(isLocation)));
  const isLog = logShare > 0.5 && !isSheet;
  const other = isLog ? undefined : (readAlerts(text, sample) ?? (table && readTable(text, table)));
  // A packet filter's line has two columns of addresses, and shows by its ports which is the sender.
  const isPacket = (line: Line): boolean =>
    readAlert(line.text, Date.now()).clues.some(({ role }) => role === "server");
  const isPackets = other?.ok === false && !table?.isHeaded && sample.every(isPacket);
  return other && !isPackets ? other : success(readLines(text, sample, logShare));
}

/** Reads a list of addresses, log lines or alerts, or a spreadsheet's CSV or TSV. */
export function readList(saved: string, { dates: answer, operators }: ListOptions = {}): Outcome<BulkList> {
  if (saved.length > BYTE_LIMIT) return failure(TOO_LARGE);
  if (saved.slice(0, 4096).includes("\0") || saved.startsWith("%PDF")) {
    return failure(
      "This is not a text file that can be read. If it is a workbook (.xlsx, .xls, .ods), save it as CSV UTF-8; if an archive, unpack it.",
    );
  }
  const text = saved.replace(/\r\n?/g, "\n").replace(/^\ufeff?(?:"?sep=.?"?[,;\t]*(?=\n))?/i, "");
  if (text.split("\n", MOST_LINES).length === MOST_LINES) return failure(TOO_LONG);
  const sample = take(linesOf(text), SAMPLE_SIZE);
  const [only] = sample.length === 1 ? sample : [];
  if (only && !looksLikeRow(only.text) && isHeader(only.text.split(/[,;|\t]/))) {
    return failure("The list has headings but no rows.");
  }
  const reading = readRows(text, sample);
  if (!reading.ok) return reading;

  const { layout, titles } = reading.value;
  const raw = take(reading.value.rows, ROW_LIMIT + 1);
  if (raw.length > ROW_LIMIT) return failure(TOO_LONG);
  const { dates, question } = readDates(raw, answer);
  const rows = raw.map((row, position) => toRow(row, dates[position] ?? { at: "" }, operators));
  // A title such as "Googlebot's hits" may be all that a list says of its claim.
  const title = sample.slice(0, titles).map((line) => line.text);
  const titled = crawlerNamedApart(title.join("\n"), "", operators)?.id;
  if (titled) for (const row of rows) if (!row.userAgent) row.namedApart ??= titled;
  const [first] = rows;
  if (!first) return failure("The list is empty. Give one IP address on each line, or a CSV file.");
  if (!question && rows.every((row) => row.error))
    return failure(`No row could be read. Line ${first.line}: ${first.error}`);
  const skipped = titles > 0 ? ` Skipped ${plural(titles, "line")} of title or heading at the top.` : "";
  return success({ rows, layout: layout + skipped + (answer ? DATES_READ[answer] : ""), question });
}
