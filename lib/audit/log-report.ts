import { type ColumnChoices, writeChoices } from "../logs/custom-format";
import { CUSTOM, INFERRED } from "../logs/fields";
import type { LayoutQuestion } from "../logs/find-layout";
import type { LayoutView } from "../logs/layout-view";
import { joinLayouts, type LayoutUse, SHOWN_UNREADABLE, type UnreadableLine } from "../logs/log-reading";
import { type Audit, isCounted } from "./audit-files";
import { describeFault, openQuestionIn, problemWith } from "./file-problem";
import { formatSecond } from "./queries/timeline";

export interface FileReport {
  name: string;
  lines: number;
  format: string | null;
  /** The times of its earliest and latest hit. */
  first: string | null;
  last: string | null;
  /** Why its lines are not in the totals. */
  skipped?: "copy" | "not-an-access-log";
  copyOf?: string;
  /** Its crawler hits that another file holds too. They count once. */
  overlap?: { hits: number; name: string };
}

export interface ColumnsReport extends Omit<LayoutView, "columns"> {
  lines: number;
  /** For a reading that was inferred, the format that confirms it. */
  confirm?: string;
}

/** What was read, and how. */
export interface LogReport {
  format: string;
  lines: number;
  unreadable: number;
  files: FileReport[];
  columns: ColumnsReport[];
  /** Files that could not be read whole. The totals lack what they hold. */
  problems: string[];
  unreadableLines: (Omit<UnreadableLine, "value"> & { file: string; reason: string })[];
}

/** A layout with example values, which may be visitors' and so stay out of the report. */
export interface Preview extends LayoutView {
  question: Omit<LayoutQuestion, "view"> | undefined;
}

export function layoutsIn({ logs }: Audit): LayoutUse[] {
  return joinLayouts(logs.filter(isCounted).flatMap(({ reading }) => reading.layouts));
}

export function isUnconfirmed({ format, claims }: LayoutUse): boolean {
  return format === INFERRED && claims > 0;
}

function confirmationOf({ fields }: LayoutView): string {
  return writeChoices(fields as ColumnChoices);
}

/** The layouts that a user may want to correct: those in question, those that were read, and else the bare columns. */
export function previewsOf(audit: Audit): Preview[] {
  const unread = audit.logs.filter(isCounted).flatMap(({ reading }): Preview[] => {
    const question = openQuestionIn(reading);
    if (question) return [{ ...question.view, question }];
    const { unreadView, layouts } = reading;
    return unreadView && layouts.length === 0 ? [{ ...unreadView, question: undefined }] : [];
  });
  const layouts = layoutsIn(audit);
  // While any layout waits for the user, those that are known would only be in the way.
  const isWaiting = unread.length > 0 || layouts.some(isUnconfirmed);
  const read = layouts
    .filter(({ format }) => !isWaiting || format === INFERRED || format === CUSTOM)
    .map((layout) => ({ ...layout, question: undefined }));
  return [...unread.slice(0, 1), ...read].filter(({ columns }) => columns.length > 1);
}

function fileReportOf({
  name,
  reading,
  first,
  last,
  copyOf,
  overlap,
  isOtherFile,
}: Audit["logs"][number]): FileReport {
  return {
    name,
    lines: reading.lines,
    format: reading.layouts[0]?.format ?? null,
    first: first <= last ? formatSecond(first) : null,
    last: first <= last ? formatSecond(last) : null,
    ...(overlap && { overlap }),
    ...(isOtherFile && { skipped: "not-an-access-log" }),
    ...(copyOf !== undefined && { skipped: "copy", copyOf }),
  };
}

export function reportLogs(audit: Audit): LogReport {
  const logs = audit.logs.filter(isCounted);
  const total = (field: "lines" | "unreadable"): number =>
    logs.reduce((sum, { reading }) => sum + reading[field], 0);
  return {
    format: [...new Set(logs.flatMap(({ reading }) => reading.layouts[0]?.format ?? []))].join(", "),
    lines: total("lines"),
    unreadable: total("unreadable"),
    files: audit.logs.map(fileReportOf),
    columns: layoutsIn(audit).map((layout) => {
      const { format, fields, hasZone, lines } = layout;
      return {
        format,
        fields,
        hasZone,
        lines,
        ...(isUnconfirmed(layout) && { confirm: confirmationOf(layout) }),
      };
    }),
    problems: logs.flatMap(({ name, reading, failure }) => {
      const problem = problemWith(reading, failure);
      return problem ? [`${name}: ${problem}`] : [];
    }),
    unreadableLines: logs
      .flatMap(({ name, reading }) => reading.unreadableLines.map((fault) => ({ name, fault })))
      .slice(0, SHOWN_UNREADABLE)
      .map(({ name, fault }) => ({
        file: name,
        line: fault.line,
        cause: fault.cause,
        reason: describeFault(fault),
        text: fault.text,
      })),
  };
}
