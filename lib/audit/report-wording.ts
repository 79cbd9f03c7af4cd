import { FIELD_TITLES, type LogField } from "../logs/fields";
import { formatCount, plural } from "../text/format";
import { MOST_SPOOFED } from "./address-report";
import type { ColumnsReport, FileReport } from "./log-report";
import type { AuditReport } from "./report";

export function describeFile({ lines, format, skipped, copyOf, overlap }: FileReport): string {
  if (skipped === "copy") return `Left out, since ${copyOf} holds its hits too.`;
  if (skipped) return "Left out, since it is no access log.";
  if (lines === 0) return "Empty.";
  const read = `${plural(lines, "line")}${format ? ` (${format})` : ""}`;
  return overlap
    ? `${read}. ${formatCount(overlap.hits)} of its claims are also in ${overlap.name}, and count once.`
    : read;
}

/** Said beside a table that lists only its busiest rows. */
export function describeCap(report: AuditReport, table: AuditReport["capped"][number]): string {
  const all = formatCount(report.distinct[table]);
  if (table === "denyList")
    return `The deny list is made from the busiest ${formatCount(MOST_SPOOFED)} of ${all} spoofing addresses.`;
  const { addresses, crawled, refusals } = report;
  if (table === "addresses")
    return `The report lists the busiest ${formatCount(addresses.length)} of ${all} addresses.`;
  const { paths } = table === "crawled.paths" ? crawled : refusals;
  return `The report lists the busiest ${formatCount(paths.length)} of ${all} ${table === "crawled.paths" ? "crawled" : "refused"} paths.`;
}

const SHOWN_FIELDS: readonly LogField[] = [
  "ip",
  "forwarded",
  "userAgent",
  "date",
  "time",
  "status",
  "method",
  "path",
  "query",
  "action",
  "count",
];

/** The title of each field that the audit used, with its column's name. */
export function fieldsUsed({ fields }: Pick<ColumnsReport, "fields">): [title: string, column: string][] {
  return SHOWN_FIELDS.flatMap((field) =>
    fields[field] ? [[FIELD_TITLES[field], fields[field]] as [string, string]] : [],
  );
}
