import type { Audit } from "@/lib/audit/audit-files";
import { previewsOf } from "@/lib/audit/log-report";
import type { Count } from "@/lib/audit/queries/breakdown";
import { describeDoubt, describeUnknown } from "@/lib/audit/refusal-answer";
import type { AuditReport } from "@/lib/audit/report";
import { describeCap } from "@/lib/audit/report-wording";
import { nameProtected } from "@/lib/audit/scope";
import { operatorName } from "@/lib/registry/sources";
import { printable } from "@/lib/text/escape";
import { formatCount, plural } from "@/lib/text/format";
import { VERDICTS } from "@/lib/verify/verdicts";
import { columns, paint, print, table } from "../output";
import { INDENT, minute, more, readingLines, shortened } from "./print-reading";

const SHOWN = 10;

function heading(text: string): string[] {
  return ["", paint("bold", text)];
}

function inline(title: string, counts: readonly Count[]): string[] {
  const top = counts.toSorted((a, b) => b.hits - a.hits).slice(0, 6);
  const shown = counts
    .filter((count) => top.includes(count))
    .map(({ name, hits }) => `${name} (${formatCount(hits)})`);
  return [
    title,
    shown.join(", ") +
      (counts.length > top.length ? `, and ${formatCount(counts.length - top.length)} more` : ""),
  ];
}

function pathTable(paths: readonly Count[], shown: number, distinct: number): string[] {
  const rows = paths.slice(0, shown).map(({ name, hits }) => [formatCount(hits), shortened(name, 100)]);
  return rows.length > 0 ? [...table(["Hits", "Path"], rows, INDENT), ...more(distinct, shown)] : [];
}

function refusalLines(report: AuditReport): string[] {
  const { answer, refused, refusals, distinct } = report;
  const real = plural(report.protected.hits, "real hit");
  if (answer === "unknown") return [`${INDENT}${paint("yellow", "Can't tell")}. ${describeUnknown(report)}`];
  if (answer === "clear") return [`${INDENT}${paint("green", "No")}: none of ${real} was refused.`];
  return [
    `${INDENT}${paint("red", "Yes")}: ${formatCount(refused)} of ${real}.`,
    ...columns(
      [
        inline("Crawlers", refusals.crawlers),
        inline("Statuses", refusals.statuses),
        inline("Days", refusals.days),
      ],
      INDENT,
    ),
    ...pathTable(refusals.paths, 5, distinct["refusals.paths"]),
  ];
}

function fakeLines({ addresses, denyList, verdicts, distinct }: AuditReport): string[] {
  const fakes = addresses.filter(({ verdict }) => verdict === "spoofed");
  const undecided =
    verdicts.inconclusive > 0 ? ` ${plural(verdicts.inconclusive, "claim")} could not be judged.` : "";
  if (fakes.length === 0) return [`${INDENT}No claim is shown to be fake.${undecided}`];
  const rows = fakes
    .slice(0, SHOWN)
    .map(({ ip, hits, first, last, crawler, leftOut }) => [
      ip,
      formatCount(hits),
      minute(first),
      minute(last),
      crawler,
      leftOut ? "no" : "yes",
    ]);
  const reasons = [...new Set(fakes.flatMap(({ leftOut }) => leftOut ?? []))].map((reason) => {
    const spared = fakes.filter(({ leftOut }) => leftOut === reason);
    return `${INDENT}Left out: ${spared[0]?.ip}${spared.length > 1 ? ` and ${formatCount(spared.length - 1)} more` : ""}. ${reason}`;
  });
  return [
    `${INDENT}${plural(verdicts.spoofed, "spoofed hit")} from ${plural(distinct.denyList, "address", "addresses")}.${undecided}`,
    ...table(["Address", "Hits", "First (UTC)", "Last", "Claimed", "Deny"], rows, INDENT),
    ...more(distinct.denyList, SHOWN),
    ...reasons,
    ...(denyList.length > 0
      ? [`${INDENT}--deny-list FILE writes the ${formatCount(denyList.length)} that can be blocked.`]
      : []),
  ];
}

function crawlLines({ operators, crawlers, crawled, distinct }: AuditReport): string[] {
  if (crawlers.length === 0) return [`${INDENT}No user agent names a crawler that was looked for.`];
  const rows = crawlers
    .slice(0, SHOWN)
    .map(({ name, verdicts }) => [name, ...VERDICTS.map((verdict) => formatCount(verdicts[verdict]))]);
  return [
    ...columns(
      [
        inline(
          "Claims",
          operators.map(({ id, claims }) => ({ name: operatorName(id), hits: claims })),
        ),
      ],
      INDENT,
    ),
    ...table(["Crawler", ...VERDICTS], rows, INDENT),
    ...more(crawlers.length, SHOWN),
    ...(crawled.paths.length > 0
      ? ["", ...columns([inline("Statuses", crawled.statuses), inline("Busiest days", crawled.days)], INDENT)]
      : []),
    ...pathTable(crawled.paths, SHOWN, distinct["crawled.paths"]),
  ];
}

function answerLines(report: AuditReport): string[] {
  return [
    paint("bold", `Did we refuse real ${nameProtected(report.protected.crawlers)}?`),
    ...refusalLines(report),
    ...report.refusalDoubts.map((doubt) => INDENT + describeDoubt(doubt)),
  ];
}

function noteLines({ notices, unreadable, unreadableLines }: AuditReport): string[] {
  const first = unreadable > unreadableLines.length ? `. The first ${unreadableLines.length}` : "";
  return [
    ...notices.map(({ text, trust }) => (trust ? `${text} To do so, add --trust-proxy ${trust}` : text)),
    ...(unreadable > 0
      ? [`${plural(unreadable, "line")} that may hold a claim could not be read${first}:`]
      : []),
    ...unreadableLines.map(({ file, line, reason }) => `${INDENT}${file}, line ${line}: ${reason}`),
  ];
}

function indented(notes: readonly string[]): string[] {
  return notes.map((text) => INDENT + printable(text));
}

/** For cron, which mails whatever is printed. */
export function printCheck(report: AuditReport): void {
  if (report.answer !== "clear") print(...answerLines(report), ...indented(noteLines(report)));
}

export function printReport(report: AuditReport, audit: Audit): void {
  const { lines, format, claims, capped, dns, problems } = report;
  const notes = [
    ...noteLines(report),
    ...(dns.open > 0
      ? [
          `DNS answered for ${formatCount(dns.answered)} of ${plural(dns.open, "unlisted address", "unlisted addresses")}.`,
        ]
      : []),
    ...capped.map((table) => `${describeCap(report, table)} The totals are exact.`),
  ];
  print(
    `${plural(lines, "line")} (${format}), ${plural(claims, "claim")} to be a crawler.`,
    ...problems.map((problem) => paint("red", `Incomplete. ${printable(problem)}`)),
    "",
    ...answerLines(report),
    ...heading("Who is faking?"),
    ...fakeLines(report),
    ...heading("Who crawls what?"),
    ...crawlLines(report),
    ...heading("What was read?"),
    ...readingLines(report, previewsOf(audit)),
    ...(notes.length > 0 ? heading("Notes") : []),
    ...indented(notes),
  );
}
