import { failure, type Outcome, success } from "../outcome";
import { jsonOf, readAlert } from "../paste/read-paste";
import { distinctClues } from "../paste/senders";
import { tidyPaste } from "../paste/tidy-paste";
import { formatCount } from "../text/format";
import { agentLikeness } from "./cells";
import { isHeader } from "./columns";
import { rowOfSender } from "./read-lines";
import type { Line } from "./records";
import type { RawRow, Reading } from "./row";

/** In characters. Pairing addresses with user agents slows down as one text grows. */
const ALERT_LIMIT = 500_000;
const SAMPLE_LENGTH = 20_000;
/** A line with a request and its status is a hit of its own, even if it has no sender. */
const HIT = /"[A-Z]+ \S+ HTTP\/[\d.]+" \d{3} /;

function rowsOfAlert({ line: firstLine, text }: Line): RawRow[] {
  const { senders } = readAlert(text, Date.now());
  const isOneSender = distinctClues(senders.map(({ address }) => address)).length === 1;
  const lines = tidyPaste(text).split("\n");
  const rows = senders.map((sender, position) => {
    const { line } = sender.address;
    const until = senders[position + 1]?.address.line;
    const own = isOneSender
      ? text
      : lines.slice(position && line - 1, until && Math.max(line, until - 1)).join("\n");
    return rowOfSender(sender, { line: firstLine + line - 1, text: own });
  });
  const error = "This record does not give the IP address that sent the request.";
  return rows.length > 0 ? rows : [{ line: firstLine, ip: "", error }];
}

/** Labels that stand side by side are a table's headings. */
function headsColumns({ text }: Line): boolean {
  return text.split(/[,;|\t]/).filter((cell) => isHeader([cell])).length > 1;
}

/** Whether a request's fields stand on lines of their own, each under its label, as in an e-mail. */
function isLabelledText(sample: readonly Line[]): boolean {
  if (sample.some(headsColumns)) return false;
  const text = sample
    .map((line) => line.text)
    .join("\n")
    .slice(0, SAMPLE_LENGTH);
  const { clues } = readAlert(text, Date.now());
  const senders = clues.filter(({ role }) => role === "sender");
  const senderLines = new Set(senders.map(({ line }) => line));
  const lines = text.split("\n");
  const fieldLines = lines.flatMap((line, position) =>
    !senderLines.has(position + 1) && /^[^#]{2,30}: /.test(line) ? position + 1 : [],
  );
  const looseAgents = clues.filter(
    ({ role, value, line }) =>
      role === "userAgent" &&
      agentLikeness(value) > 0 &&
      !senderLines.has(line) &&
      !HIT.test(lines[line - 1] ?? ""),
  );
  const fields = new Set([
    ...looseAgents.map(({ line }) => line),
    ...(senders.some(({ label }) => label) ? fieldLines : []),
  ]);
  return senderLines.size > 0 && fields.size >= senderLines.size;
}

/** Reads records that span lines or share one: indented JSON, a JSON array, or e-mails. Undefined for anything else. */
export function readAlerts(text: string, sample: readonly Line[]): Outcome<Reading> | undefined {
  const isJson = /^\s*(?:\[\s*\{|\{\s*\n|\{\s*"\w+"\s*:\s*\[\s*\{)/.test(text);
  if (!isJson && (/^\s*\{/.test(text) || !isLabelledText(sample))) return undefined;
  const alerts = isJson ? jsonOf(text).map(({ line, json }) => ({ line, text: json })) : [{ line: 1, text }];
  if (alerts.some((alert) => alert.text.length > ALERT_LIMIT))
    return failure(
      `A record or e-mail may have up to ${formatCount(ALERT_LIMIT)} characters. Split it, or put one request on each line.`,
    );
  function* rows(): Generator<RawRow> {
    for (const alert of alerts) yield* rowsOfAlert(alert);
  }
  return success({
    layout: isJson ? "Read as JSON records." : "Read as alerts, by their labels.",
    titles: 0,
    rows: rows(),
  });
}
