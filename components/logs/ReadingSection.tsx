import type { ReactNode } from "react";
import type { FileReport } from "@/lib/audit/log-report";
import type { AuditReport } from "@/lib/audit/report";
import { describeFile, fieldsUsed } from "@/lib/audit/report-wording";
import { printable } from "@/lib/text/escape";
import { formatMinute, plural } from "@/lib/text/format";
import type { Column } from "../ui/DataTable";
import { Section } from "../ui/Section";
import { ShortTable } from "../ui/ShortTable";
import { pathText } from "./CountTable";

function timeText(time: string | null): ReactNode {
  return <span className="whitespace-nowrap">{time && formatMinute(time)}</span>;
}

const COLUMNS: Column<FileReport>[] = [
  { title: "File", cell: ({ name }) => <div className="min-w-32">{pathText(name)}</div> },
  { title: "Read", cell: (file) => <div className="min-w-32">{printable(describeFile(file))}</div> },
  { title: "First", cell: ({ first }) => timeText(first) },
  { title: "Last", cell: ({ last }) => timeText(last) },
];

export function ReadingSection({
  report,
  children,
}: {
  report: AuditReport;
  children: ReactNode;
}): ReactNode {
  const { files, columns } = report;
  const isUnconfirmed = columns.some(({ confirm }) => confirm);
  return (
    <Section id="read" title="What was read?">
      <ShortTable caption="Files" columns={COLUMNS} rows={files} />
      {isUnconfirmed ? (
        <>
          <p>These columns were inferred. Confirm or correct them, and the audit gives its deny list.</p>
          {children}
        </>
      ) : (
        <details className="space-y-3 text-sm">
          <summary>The columns that were used</summary>
          {columns.map((layout, position) => (
            <p key={position}>
              {plural(layout.lines, "line")} ({layout.format}):{" "}
              {printable(
                fieldsUsed(layout)
                  .map(([title, column]) => `${title} from column ${column}`)
                  .join(", "),
              )}
              .
            </p>
          ))}
          {children}
        </details>
      )}
      <p className="hint">
        Days and times are in UTC.
        {columns.some(({ hasZone }) => !hasZone) && " Times with no zone were taken as UTC."}
      </p>
    </Section>
  );
}
