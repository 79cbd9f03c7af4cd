import type { FileReport, Preview } from "@/lib/audit/log-report";
import type { AuditReport } from "@/lib/audit/report";
import { describeFile, fieldsUsed } from "@/lib/audit/report-wording";
import { INFERRED } from "@/lib/logs/fields";
import { printable } from "@/lib/text/escape";
import { formatCount } from "@/lib/text/format";
import { table } from "../output";

export const INDENT = "  ";
const SHOWN_FILES = 20;
const SHOWN_LAYOUTS = 3;

export function more(total: number, shown: number): string[] {
  return total > shown ? [`${INDENT}and ${formatCount(total - shown)} more; see --json or --csv`] : [];
}

export function minute(time: string | null): string {
  return time?.slice(0, 16).replace("T", " ") ?? "";
}

/** Marks text that was shortened to fit a terminal. */
export function shortened(text: string, length: number): string {
  return printable(text.length > length ? `${text.slice(0, length - 1)}…` : text);
}

/** The flags that confirm the inferred readings, if there are any. Column names may come from the log. */
export function confirmFlags({ columns }: AuditReport): string {
  return columns
    .flatMap(({ confirm }) =>
      confirm ? `--log-format '${printable(confirm).replaceAll("'", "'\\''")}'` : [],
    )
    .join(" ");
}

function fileRow(file: FileReport): string[] {
  return [printable(file.name), minute(file.first), minute(file.last), printable(describeFile(file))];
}

export function readingLines(report: AuditReport, previews: readonly Preview[]): string[] {
  const { files, columns } = report;
  const inferred = previews
    .filter(({ format, question }) => format === INFERRED && !question)
    .slice(0, SHOWN_LAYOUTS);
  const flags = confirmFlags(report);
  return [
    ...table(["File", "First (UTC)", "Last", "Read"], files.slice(0, SHOWN_FILES).map(fileRow), INDENT),
    ...more(files.length, SHOWN_FILES),
    ...(columns.some(({ hasZone }) => !hasZone) ? [`${INDENT}Times with no zone were taken as UTC.`] : []),
    ...inferred.flatMap((preview) => {
      const exampleIn = (column: string): string =>
        preview.columns.find(({ name }) => name === column)?.examples[0] ?? "";
      const rows = fieldsUsed(preview).map(([title, column]) => [
        title,
        `column ${printable(column)}`,
        shortened(exampleIn(column), 80),
      ]);
      return ["", ...table(["Inferred", "From", "Example"], rows, INDENT)];
    }),
    ...(flags ? [`${INDENT}There is no deny list until you confirm or correct these columns: ${flags}`] : []),
  ];
}
