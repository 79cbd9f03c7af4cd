import type { ReactNode } from "react";
import type { AuditReport } from "@/lib/audit/report";
import { formatCount } from "@/lib/text/format";
import { VERDICT_LABELS, VERDICTS } from "@/lib/verify/verdicts";
import type { Column } from "../ui/DataTable";
import { Section } from "../ui/Section";
import { ShortTable } from "../ui/ShortTable";
import { CappedNote, CountTable, crawlerLink, pathText } from "./CountTable";
import { HitChart } from "./HitChart";

type Row = AuditReport["crawlers"][number];

const COLUMNS: Column<Row>[] = [
  { title: "Crawler", cell: ({ id }) => crawlerLink(id) },
  ...VERDICTS.map((verdict) => ({
    title: VERDICT_LABELS[verdict],
    numeric: true,
    cell: ({ verdicts }: Row): string => formatCount(verdicts[verdict]),
  })),
];

export function CrawlSection({ report }: { report: AuditReport }): ReactNode {
  const { crawlers, timeline, crawled } = report;
  return (
    <Section id="crawled" title="Who crawls what?">
      {crawlers.length === 0 ? (
        <p>No user agent names a crawler that was looked for.</p>
      ) : (
        <HitChart {...timeline} />
      )}
      <ShortTable caption="Hits by crawler and verdict" columns={COLUMNS} rows={crawlers} />
      <div className="grid items-start gap-4 sm:grid-cols-[1fr_2fr]">
        <CountTable
          title="Status of verified hits"
          caption="Verified hits by status"
          counts={crawled.statuses}
        />
        <CountTable title="Path" caption="Verified hits by path" counts={crawled.paths} show={pathText} />
      </div>
      <CappedNote report={report} table="crawled.paths" />
    </Section>
  );
}
