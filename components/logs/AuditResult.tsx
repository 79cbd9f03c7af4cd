import type { ReactNode } from "react";
import type { AuditReport } from "@/lib/audit/report";
import { reportAsCsv } from "@/lib/audit/report-text";
import { printable } from "@/lib/text/escape";
import { formatCount, plural } from "@/lib/text/format";
import { VERDICTS } from "@/lib/verify/verdicts";
import { DownloadButton } from "../ui/DownloadButton";
import { Notice } from "../ui/Notice";
import { VerdictLabel } from "../verify/VerdictLabel";
import { CrawlSection } from "./CrawlSection";
import { FakeSection } from "./FakeSection";
import { ReadingSection } from "./ReadingSection";
import { RefusalSection } from "./RefusalSection";

interface Props {
  report: AuditReport;
  onTrust: (names: string) => void;
  /** The columns, to confirm or correct. */
  preview: ReactNode;
  children: ReactNode;
}

export function AuditResult({ report, onTrust, preview, children }: Props): ReactNode {
  const { lines, format, claims, verdicts, problems, notices, unreadable, unreadableLines } = report;
  return (
    <>
      <div className="space-y-3">
        <div className="flex flex-wrap items-center gap-3">
          <p role="status" className="grow font-medium">
            {plural(lines, "line")} ({format}), {plural(claims, "claim")} to be a crawler.
          </p>
          <DownloadButton fileName="audit.csv" content={(): string => reportAsCsv(report)}>
            Download CSV
          </DownloadButton>
          <DownloadButton fileName="audit.json" content={(): string => JSON.stringify(report, null, 2)}>
            Download JSON
          </DownloadButton>
        </div>
        <ul className="flex flex-wrap gap-x-6 gap-y-1 text-sm">
          {VERDICTS.map((verdict) => (
            <li key={verdict} data-verdict={verdict} className="flex items-center gap-2">
              <VerdictLabel verdict={verdict} /> {formatCount(verdicts[verdict])}
            </li>
          ))}
        </ul>
        {problems.map((problem) => (
          <Notice key={problem} tone="bad" role="alert">
            <strong>Incomplete.</strong> {problem}
          </Notice>
        ))}
        {report.columns.some(({ confirm }) => confirm) && (
          <Notice tone="info">
            This is no format that we know, so its columns were inferred.{" "}
            <a href="#read" className="text-accent underline">
              Check them
            </a>{" "}
            to get a deny list.
          </Notice>
        )}
        {notices.map(({ text, trust }) => (
          <Notice key={text} tone="warn">
            <p>{text}</p>
            {trust && (
              <button type="button" className="button" onClick={(): void => onTrust(trust)}>
                Trust {trust} and audit again
              </button>
            )}
          </Notice>
        ))}
        {unreadable > 0 && (
          <Notice tone="warn">
            <p>
              {plural(unreadable, "line")} that may hold a claim could not be read
              {unreadable > unreadableLines.length && `. The first ${unreadableLines.length}`}:
            </p>
            {unreadableLines.map(({ file, line, reason, text }, position) => (
              <p key={position}>
                {file}, line {line}: {reason} <code className="text-muted">{printable(text)}</code>
              </p>
            ))}
          </Notice>
        )}
        {children}
      </div>
      <RefusalSection report={report} />
      <FakeSection report={report} />
      <CrawlSection report={report} />
      <ReadingSection report={report}>{preview}</ReadingSection>
    </>
  );
}
