import type { ReactNode } from "react";
import { type CheckedRow, STATUS_LABELS } from "@/lib/bulk/report";
import type { Sort } from "@/lib/bulk/view";
import { crawlerName } from "@/lib/registry/crawlers";
import { operatorName } from "@/lib/registry/sources";
import { printable } from "@/lib/text/escape";
import { verifyLink } from "@/lib/verify/link";
import { NewTabLink } from "../ui/NewTabLink";
import { ScrollBox } from "../ui/ScrollBox";
import { StatusLabel } from "../ui/StatusLabel";
import { VerdictLabel } from "../verify/VerdictLabel";

interface Props {
  rows: readonly CheckedRow[];
  dated: boolean;
  sort: Sort;
  onSort: (sort: Sort) => void;
}

export function ResultTable({ rows, dated, sort, onSort }: Props): ReactNode {
  const heading = (key: Sort["key"], title: string): ReactNode => {
    const active = sort.key === key;
    return (
      <th scope="col" aria-sort={active ? (sort.descending ? "descending" : "ascending") : undefined}>
        <button
          type="button"
          className={active ? "text-ink" : undefined}
          onClick={(): void => onSort({ key, descending: active && !sort.descending })}
        >
          {title} <span aria-hidden="true">{active ? (sort.descending ? "↓" : "↑") : "↕"}</span>
        </button>
      </th>
    );
  };
  return (
    <ScrollBox>
      <table className="data-table">
        <caption className="sr-only">Verdicts. Links open in a new tab.</caption>
        <thead>
          <tr>
            {heading("ip", "Address")}
            {heading("verdict", "Verdict")}
            {heading("crawler", "Claims to be")}
            {heading("operator", "Operator")}
            {heading("userAgent", "User agent")}
            {dated && heading("at", "Date")}
            <th scope="col">Why</th>
            {heading("line", "Line")}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ line, result, error, proxyLine, ...fields }, position) => (
            <tr key={position}>
              <th scope="row" className="font-mono">
                <div className="w-max max-w-36 wrap-anywhere sm:max-w-52">
                  {/* Checked alone, a row would lose what another row, its other date or its other text showed. */}
                  {result && !proxyLine && !fields.possibleDates && !fields.namedApart ? (
                    <NewTabLink
                      href={verifyLink({
                        ...fields,
                        pasted: fields.userAgent ? ["ip", "userAgent", "at"] : ["ip", "at"],
                      })}
                    >
                      {fields.ip}
                    </NewTabLink>
                  ) : (
                    printable(fields.ip) || "None"
                  )}
                </div>
              </th>
              <td data-verdict={result?.verdict}>
                {result ? (
                  <VerdictLabel verdict={result.verdict} />
                ) : (
                  <StatusLabel tone="warn">{STATUS_LABELS.error}</StatusLabel>
                )}
                {result?.verdict === "spoofed" && (
                  <div className="hint whitespace-nowrap" data-blockable={result.blockable}>
                    {result.blockable === "address" ? "Safe to block" : "Don't block the address"}
                  </div>
                )}
              </td>
              <td>
                {result?.crawler && (
                  <NewTabLink href={`/crawlers/${result.crawler}`}>{crawlerName(result.crawler)}</NewTabLink>
                )}
              </td>
              <td>
                {result?.operator && (
                  <NewTabLink href={`/operators/${result.operator}`}>
                    {operatorName(result.operator)}
                  </NewTabLink>
                )}
              </td>
              <td>
                <div
                  className="line-clamp-3 min-w-44 font-mono text-xs/5 wrap-anywhere"
                  title={fields.userAgent}
                >
                  {printable(fields.userAgent)}
                </div>
              </td>
              {dated && (
                <td className="whitespace-pre" title={fields.at}>
                  {(fields.possibleDates ?? [fields.at]).map((date) => date.slice(0, 10)).join(" or\n")}
                </td>
              )}
              <td className="w-1/3 min-w-72 text-muted wrap-anywhere">{result?.explanation ?? error}</td>
              <td className="text-muted">{line}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollBox>
  );
}
