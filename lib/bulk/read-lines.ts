import { readLogText } from "../logs/read-text";
import { findAddresses } from "../paste/find-addresses";
import { lacksYear, timesMeantBy } from "../paste/find-times";
import { cluesInLogLine, readAlert } from "../paste/read-paste";
import { type Sender, sendersAmong } from "../paste/senders";
import { undoTypesetting } from "../paste/tidy-paste";
import { AMBIGUOUS_ZONE } from "../text/dates";
import { formatCount, formatShortIso } from "../text/format";
import { isAddress, isDate, isLocation } from "./cells";
import { ROW_LIMIT } from "./limits";
import { LINE_LIMIT, type Line, linesOf, take } from "./records";
import type { RawRow, Reading } from "./row";

/** A line without the quoting and padding that a spreadsheet gives its only filled cell. */
function unquote(text: string): string {
  const [, cell] = /^"((?:[^"]|"")*)"[,;\t]*$/.exec(text) ?? [];
  return cell?.replaceAll('""', '"') ?? text;
}

export function wordsOf(text: string): string[] {
  return text.match(/[^\s,;|"]+/g) ?? [];
}

/** Whether a line above the data is a row, even a mistyped one, and not a title. */
export function looksLikeRow(text: string): boolean {
  if (text.length > LINE_LIMIT) return true;
  if (isComment(text)) return false;
  const words = wordsOf(text);
  return (
    findAddresses(text).length > 0 ||
    words.some(
      (word) => isAddress(word) || (/^\d+(\.\d+){2}|^[\da-f:]*::|\d\[\.\]\d/i.test(word) && !isDate(word)),
    ) ||
    (words.length === 1 && isLocation(words[0] ?? ""))
  );
}

export function isComment(text: string): boolean {
  return /^\s*(#|```)/.test(text);
}

/** A sender as a row, which is in error if the text allows another reading. */
export function rowOfSender(
  { address, agents, time, forwarded, hasRival }: Sender,
  { line, text }: Line,
): RawRow {
  const written = time?.value.replace(AMBIGUOUS_ZONE, "") ?? "";
  const [assumed] = lacksYear(written) ? timesMeantBy(written, Date.now()) : [];
  const row = {
    line,
    text,
    ip: address.value,
    userAgent: agents[0]?.value,
    at: assumed === undefined ? written : formatShortIso(assumed),
    forwarded: forwarded.map(({ value }) => value).join(", "),
  };
  if (!hasRival && agents.length <= 1) return row;
  const error = `This has several ${hasRival ? "addresses" : "user agents"}. Paste it into the verifier to choose one.`;
  return { ...row, error };
}

/** An alert, or addresses with perhaps a date and a user agent beside them. */
export function readLine({ line, text: written }: Line): RawRow[] {
  if (written.length > LINE_LIMIT) {
    const error = `The line is over ${formatCount(LINE_LIMIT)} characters long. Put one request on each line.`;
    return [{ line, ip: written, error }];
  }
  const whole = unquote(written.trim());
  // A comment gives no field, but it may name a crawler.
  const text = whole.replace(/\s#(?!\d).*/, "");
  const words = wordsOf(text);
  if (words.length > 0 && words.every(isAddress))
    return words.map((ip) => ({ line, ip, text: whole === text ? undefined : whole }));
  const { senders } = readAlert(text, Date.now());
  const rows = senders.map((sender) => rowOfSender(sender, { line, text: whole }));
  const [first] = rows;
  if (!first) {
    if (words.length <= 1 || /^[\d.:/]+$/.test(words[0] ?? ""))
      return [{ line, ip: words[0] ?? text, text: whole }];
    return [{ line, ip: text, error: "The line does not give the IP address that sent the request." }];
  }
  return first.error ? [{ ...first, ip: rows.map(({ ip }) => ip).join(" ") }] : rows;
}

/** The senders of the lines that the log reader understands, by line number. */
function loggedSenders(lines: Iterable<Line>): Map<number, Sender> {
  const texts: string[] = [];
  for (const { line, text } of lines)
    texts[line - 1] = text.length > LINE_LIMIT ? "" : undoTypesetting(unquote(text.trim()));
  return new Map(
    readLogText(texts.join("\n")).flatMap((entry) =>
      sendersAmong(cluesInLogLine(entry, Date.now()) ?? []).map((sender) => [entry.line, sender] as const),
    ),
  );
}

/** The share of the sample's lines that are an access log's. */
export function logShareOf(sample: readonly Line[]): number {
  return loggedSenders(sample).size / Math.max(1, sample.filter(({ text }) => !isComment(text)).length);
}

export function readLines(text: string, sample: readonly Line[], logShare: number): Reading {
  const titles = Math.max(
    0,
    sample.findIndex((line) => looksLikeRow(line.text)),
  );
  const start = sample[titles];
  const logged = loggedSenders(logShare > 0 ? take(linesOf(text), ROW_LIMIT + sample.length) : []);
  function* rows(): Generator<RawRow> {
    for (const line of linesOf(text)) {
      if (line.line < (start?.line ?? 0) || isComment(line.text)) continue;
      const sender = logged.get(line.line);
      yield* sender ? [rowOfSender(sender, line)] : readLine(line);
    }
  }
  const layout =
    logShare > 0.5 ? "Read as log lines." : "Read line by line: an address, with any user agent and date.";
  return { layout, titles, rows: rows() };
}
