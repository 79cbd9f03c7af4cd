import type { ReactNode } from "react";
import type { Count } from "@/lib/audit/queries/breakdown";
import type { AuditReport } from "@/lib/audit/report";
import { describeCap } from "@/lib/audit/report-wording";
import { crawlerName } from "@/lib/registry/crawlers";
import { printable } from "@/lib/text/escape";
import { formatCount } from "@/lib/text/format";
import { NewTabLink } from "../ui/NewTabLink";
import { ShortTable } from "../ui/ShortTable";

export function crawlerLink(id: string): ReactNode {
  return <NewTabLink href={`/crawlers/${id}`}>{crawlerName(id)}</NewTabLink>;
}

export function pathText(path: string): ReactNode {
  return <span className="font-mono font-normal wrap-anywhere">{printable(path)}</span>;
}

export function CappedNote({
  report,
  table,
}: {
  report: AuditReport;
  table: AuditReport["capped"][number];
}): ReactNode {
  return (
    report.capped.includes(table) && (
      <p className="hint">{describeCap(report, table)} The totals are exact.</p>
    )
  );
}

interface Props {
  title: string;
  caption: string;
  counts: readonly Count[];
  show?: (name: string) => ReactNode;
}

export function CountTable({ title, caption, counts, show = String }: Props): ReactNode {
  return (
    <ShortTable
      caption={caption}
      rows={counts}
      columns={[
        { title, cell: ({ name }) => show(name) },
        { title: "Hits", numeric: true, cell: ({ hits }) => formatCount(hits) },
      ]}
    />
  );
}
