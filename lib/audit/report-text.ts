import { type CsvCell, toCsv } from "../text/csv";
import { printable } from "../text/escape";
import { VERDICTS } from "../verify/verdicts";
import type { BreakdownReport } from "./queries/breakdown";
import type { VerdictCounts } from "./queries/timeline";
import { describeDoubt } from "./refusal-answer";
import type { AuditReport } from "./report";
import { describeCap, describeFile } from "./report-wording";

function breakdownRows(section: string, breakdown: BreakdownReport, verdict: string): CsvCell[][] {
  return Object.entries(breakdown).flatMap(([table, counts]) =>
    counts.map(({ name, hits }) => [`${section}.${table}`, name, verdict, hits]),
  );
}

function verdictRows(table: string, name: string, counts: VerdictCounts): CsvCell[][] {
  return VERDICTS.filter((verdict) => counts[verdict] > 0).map((verdict) => [
    table,
    name,
    verdict,
    counts[verdict],
  ]);
}

function asText(cell: CsvCell): CsvCell {
  return typeof cell === "string" ? printable(cell) : cell;
}

/** Every table of the report in one sheet, to be filtered by its first column. */
export function reportAsCsv(report: AuditReport): string {
  const titles = ["table", "name", "verdict", "hits", "crawler", "first", "last", "note"];
  const rows: CsvCell[][] = [
    ...report.problems.map((problem) => ["problems", problem]),
    ...report.notices.map(({ text }) => ["notices", text]),
    ...report.capped.map((table) => ["capped", table, "", "", "", "", "", describeCap(report, table)]),
    ...report.files.map((file) => [
      "files",
      file.name,
      "",
      "",
      "",
      file.first,
      file.last,
      describeFile(file),
    ]),
    ...(["lines", "unreadable", "claims", "refused"] as const).map((total) => [
      "totals",
      total,
      "",
      report[total],
    ]),
    ...verdictRows("verdicts", "all", report.verdicts),
    ...report.refusalDoubts.map((doubt) => [
      "refusalDoubts",
      doubt.cause,
      "",
      doubt.hits,
      "",
      "",
      "",
      describeDoubt(doubt),
    ]),
    ...breakdownRows("refusals", report.refusals, ""),
    ...report.addresses.map(({ ip, verdict, hits, crawler, first, last, leftOut }) => [
      ...["addresses", ip, verdict, hits, crawler, first, last],
      leftOut && `Not on the deny list. ${leftOut}`,
    ]),
    ...report.operators.flatMap(({ id, verdicts }) => verdictRows("operators", id, verdicts)),
    ...report.crawlers.flatMap(({ id, verdicts }) => verdictRows("crawlers", id, verdicts)),
    ...report.timeline.points.flatMap(({ time, verdicts }) => verdictRows("timeline", time, verdicts)),
    ...breakdownRows("crawled", report.crawled, "verified"),
  ];
  return toCsv([titles, ...rows.map((row) => titles.map((_, column) => asText(row[column])))]);
}

export function denyListText({ denyList }: AuditReport): string {
  return denyList.map((ip) => `${ip}\n`).join("");
}
