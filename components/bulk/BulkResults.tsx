import { type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from "react";
import { DATE_ANSWER_LABELS, describeDateQuestion } from "@/lib/bulk/date-question";
import {
  isSafeToBlock,
  operatorTotalsOf,
  reportCsv,
  STATUS_LABELS,
  STATUSES,
  type Status,
  totalsOf,
} from "@/lib/bulk/report";
import { filterRows, type RowFilter, type Sort, sortRows } from "@/lib/bulk/view";
import { operatorName } from "@/lib/registry/sources";
import { formatCount, plural } from "@/lib/text/format";
import { describeDnsGap, dnsGapsOf } from "@/lib/verify/dns-gaps";
import { DownloadButton } from "../ui/DownloadButton";
import { Notice } from "../ui/Notice";
import { Pager } from "../ui/Pager";
import { StatusLabel } from "../ui/StatusLabel";
import { VERDICT_TONES } from "../verify/VerdictLabel";
import { ResultTable } from "./ResultTable";
import type { BulkReport } from "./use-bulk-check";

const PAGE_SIZE = 100;

export function BulkResults({ report }: { report: BulkReport }): ReactNode {
  const { rows, layout, fileName, question, answerDates } = report;
  const [sort, setSort] = useState<Sort>({ key: "line", descending: false });
  const [filter, setFilter] = useState<RowFilter>({ text: "" });
  const [page, setPage] = useState(0);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  const totals = useMemo(() => totalsOf(rows), [rows]);
  const dnsGaps = useMemo(() => dnsGapsOf(rows.map(({ result }) => result)), [rows]);
  const operators = useMemo(() => operatorTotalsOf(rows), [rows]);
  const safeToBlock = useMemo(() => rows.filter(isSafeToBlock).length, [rows]);
  const sorted = useMemo(() => sortRows(rows, sort), [rows, sort]);
  const wanted = useDeferredValue(filter);
  const shown = useMemo(() => filterRows(sorted, wanted), [sorted, wanted]);
  const start = page * PAGE_SIZE;
  const end = Math.min(shown.length, start + PAGE_SIZE);

  function narrow(change: Partial<RowFilter>): void {
    setFilter({ ...filter, ...change });
    setPage(0);
  }

  function sortBy(next: Sort): void {
    setSort(next);
    setPage(0);
  }

  const chip = (value: Status | undefined, label: ReactNode, count: number): ReactNode => (
    <label key={value} className="chip cursor-pointer">
      <input
        type="radio"
        name="status"
        checked={filter.status === value}
        onChange={(): void => narrow({ status: value })}
      />
      {label} {formatCount(count)}
    </label>
  );

  return (
    <section className="space-y-4">
      <div className="space-y-1">
        <h2 ref={heading} tabIndex={-1} className="outline-none">
          {formatCount(totals.verified)} of {plural(rows.length, "row")} verified
        </h2>
        <p className="hint">
          {fileName && `${fileName}. `}
          {layout}
        </p>
      </div>
      {question && (
        <Notice tone="warn" data-question={question.code}>
          <p className="max-w-[80ch]">{describeDateQuestion(question)}</p>
          <div className="flex flex-wrap gap-2">
            {question.answers.map((answer) => (
              <button
                key={answer}
                type="button"
                className="button"
                onClick={(): void => answerDates?.(answer)}
              >
                {DATE_ANSWER_LABELS[answer]}
              </button>
            ))}
          </div>
        </Notice>
      )}
      {dnsGaps.map((gap) => (
        <Notice key={gap.status} tone="warn" data-dns={gap.status}>
          {describeDnsGap(gap)}
        </Notice>
      ))}
      <fieldset className="flex flex-wrap gap-2">
        <legend className="sr-only">Show one verdict</legend>
        {chip(undefined, "All", rows.length)}
        {STATUSES.filter((one) => one !== "error" || totals.error > 0).map((one) =>
          chip(
            one,
            <StatusLabel tone={one === "error" ? "warn" : VERDICT_TONES[one]}>
              {STATUS_LABELS[one]}
            </StatusLabel>,
            totals[one],
          ),
        )}
      </fieldset>
      {totals.spoofed > 0 && (
        <label className="flex max-w-[80ch] items-baseline gap-2 text-sm">
          <input
            type="checkbox"
            checked={filter.onlySafeToBlock ?? false}
            onChange={({ target }): void => narrow({ onlySafeToBlock: target.checked })}
          />
          <span>
            Show only what is safe to block: {formatCount(safeToBlock)} of{" "}
            {plural(totals.spoofed, "spoofed row")}.{" "}
            <span className="hint">First make sure that no address is your own proxy's or CDN's.</span>
          </span>
        </label>
      )}
      <div className="flex flex-wrap items-end gap-3">
        <div className="w-full sm:w-80">
          <label className="label" htmlFor="bulk-filter">
            Filter
          </label>
          <input
            id="bulk-filter"
            type="search"
            className="field"
            placeholder="Address, user agent or crawler"
            value={filter.text}
            onChange={({ target }): void => narrow({ text: target.value })}
          />
        </div>
        {operators.length > 0 && (
          <div className="sm:mr-auto">
            <label className="label" htmlFor="bulk-operator">
              Operator
            </label>
            <select
              id="bulk-operator"
              className="field"
              value={filter.operator ?? ""}
              onChange={({ target }): void => narrow({ operator: target.value })}
            >
              <option value="">All</option>
              {operators.map(([id, count]) => (
                <option key={id} value={id}>
                  {operatorName(id)} ({formatCount(count)})
                </option>
              ))}
            </select>
          </div>
        )}
        {/* Excel reads a CSV as UTF-8 only after a byte-order mark. */}
        <DownloadButton fileName="verdicts.csv" content={(): string => `\ufeff${reportCsv(shown)}`}>
          Download {plural(shown.length, "row")} as CSV
        </DownloadButton>
      </div>
      {shown.length > 0 && (
        <ResultTable
          rows={shown.slice(start, end)}
          dated={rows.some((row) => row.at || row.possibleDates)}
          sort={sort}
          onSort={sortBy}
        />
      )}
      <div className="flex flex-wrap items-center gap-3">
        <p className="hint" role="status">
          {shown.length === 0
            ? "No row matches. Clear the filters, or choose All."
            : `Rows ${formatCount(start + 1)} to ${formatCount(end)} of ${formatCount(shown.length)}`}
        </p>
        <Pager page={page} pages={Math.ceil(shown.length / PAGE_SIZE)} onPage={setPage} />
      </div>
    </section>
  );
}
