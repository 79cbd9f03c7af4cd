import { type Outcome, success } from "../outcome";
import { zoneIn } from "../text/dates";
import { formatList } from "../text/format";
import { isAddress, isLocation, tidy } from "./cells";
import { type Columns, findColumns, isHeader, nameColumn } from "./columns";
import { isComment, looksLikeRow, readLine } from "./read-lines";
import { LINE_LIMIT, type Line, recordsOf, type TableRecord, take } from "./records";
import { agentRejoiner } from "./rejoin-agent";
import type { RawRow, Reading } from "./row";

/** In the order that settles a tie: a cell is likelier to hold commas than tabs. */
const DELIMITERS = { "\t": "tab", "|": "pipe", ";": "semicolon", ",": "comma" };
export const SAMPLE_SIZE = 500;
const MARKDOWN_RULE = /^(?=.*--)[\s|:+-]+$/;

interface Table {
  delimiter: string;
  name: string;
  sample: TableRecord[];
  isHeaded: boolean;
}

function filled({ cells }: TableRecord): string[] {
  return cells.filter((cell) => cell.trim() !== "");
}

/** The delimiter that gives most rows an address in a cell of its own, beside something else. */
export function findTable(text: string): Table | undefined {
  let best: Table | undefined;
  let bestScore = 0;
  for (const [delimiter, name] of Object.entries(DELIMITERS)) {
    if (!text.includes(delimiter)) continue;
    const sample = take(recordsOf(text, delimiter), SAMPLE_SIZE);
    // A client can put a heading's words into a log line, as in "GET /a,ip,b".
    const headed = sample.some(
      (record) => filled(record).length > 1 && isHeader(record.cells) && !looksLikeRow(record.text),
    );
    const score = sample.filter(
      (record) => record.cells.some(isAddress) && (headed || !filled(record).every(isAddress)),
    ).length;
    if (score > bestScore) [best, bestScore] = [{ delimiter, name, sample, isHeaded: headed }, score];
  }
  return best;
}

function findHeader(sample: readonly TableRecord[]): TableRecord | undefined {
  const firstRow = sample.findIndex((record) => looksLikeRow(record.text));
  const above = sample.slice(0, Math.max(0, firstRow)).reverse();
  // Headings in another language are known only by their place. A title may itself hold an address.
  return (
    above.find((record) => isHeader(record.cells)) ??
    sample.slice(0, 10).find((record) => filled(record).length > 1 && isHeader(record.cells)) ??
    above.slice(0, 1).find((record) => filled(record).length > 1)
  );
}

function describe(
  name: string,
  header: readonly string[],
  { ip, userAgent, at, clock, forwarded, logLine }: Columns,
): string {
  const from = (field: string, column: number | undefined): string[] =>
    column === undefined ? [] : [`${field} from ${nameColumn(header, column)}`];
  const read = [
    ...from("addresses", ip),
    ...from("user agents", userAgent ?? logLine),
    ...from("dates", at),
    ...from("times", clock),
    ...from("forwarded addresses", forwarded),
  ];
  const missing =
    (userAgent ?? logLine) === undefined
      ? ' No user agents were found; if there are some, head their column "User agent".'
      : "";
  return `Read as ${name}-separated: ${formatList(read)}.${missing}`;
}

function agentIn(logLine: Line): string | undefined {
  const [row] = readLine(logLine);
  return row?.error ? undefined : row?.userAgent;
}

export function readTable(text: string, { delimiter, name, sample }: Table): Outcome<Reading> {
  const heading = findHeader(sample);
  const header = heading?.cells ?? [];
  const start = heading ?? sample.find((record) => looksLikeRow(record.text));
  const isData = (record: TableRecord): boolean =>
    record.line >= (start?.line ?? 0) &&
    record.text !== heading?.text &&
    !MARKDOWN_RULE.test(record.text) &&
    (!isComment(record.text) || record.cells.some(isAddress));
  const rejoin = agentRejoiner(header, delimiter);
  const columns = findColumns(
    header,
    sample
      .filter((record) => isData(record) && (heading || !filled(record).every(isAddress)))
      .map((record) => rejoin(record.cells)),
  );
  if (!columns.ok) return columns;
  const { ip, userAgent, at, clock, zone, forwarded, logLine } = columns.value;
  const [headedZone] = [clock, at].flatMap((column) => zoneIn(tidy(header[column ?? -1] ?? "")) ?? []);

  function* rows(): Generator<RawRow> {
    for (const record of recordsOf(text, delimiter)) {
      if (!isData(record)) continue;
      const { line } = record;
      const cells = rejoin(record.cells);
      const cell = (column: number | undefined): string =>
        column === undefined ? "" : (cells[column] ?? "");
      // Without a header, this may be a typed list whose lines differ in shape.
      const freeForm = !heading && (!cells.some(isAddress) || filled(record).every(isAddress));
      if (record.text.length > LINE_LIMIT || (freeForm && (ip === 0 || cells.length === 1))) {
        yield* readLine(record);
      } else if (record.badQuotes) {
        yield { line, ip: cell(ip), error: "A quoted cell on this line is not closed properly." };
      } else {
        yield {
          line,
          text: cells.filter((one) => !/\w/.test(cell(userAgent)) || !isLocation(one)).join("\t"),
          ip: cell(ip),
          userAgent: logLine === undefined ? cell(userAgent) : agentIn({ line, text: cell(logLine) }),
          at: cell(at),
          clock: cell(clock),
          zone: zoneIn(tidy(cell(zone))) ?? headedZone,
          forwarded: cell(forwarded),
        };
      }
    }
  }
  return success({
    layout: describe(name, header, columns.value),
    titles: start ? sample.indexOf(start) : 0,
    rows: rows(),
  });
}
