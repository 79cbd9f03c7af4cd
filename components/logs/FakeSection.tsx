import type { ReactNode } from "react";
import type { AddressReport } from "@/lib/audit/address-report";
import type { AuditReport } from "@/lib/audit/report";
import { denyListText } from "@/lib/audit/report-text";
import { namesOf } from "@/lib/registry/claim-finder";
import { crawlerRules } from "@/lib/registry/crawlers";
import { formatCount, formatMinute, plural } from "@/lib/text/format";
import { verifyLink } from "@/lib/verify/link";
import type { Column } from "../ui/DataTable";
import { DownloadButton } from "../ui/DownloadButton";
import { NewTabLink } from "../ui/NewTabLink";
import { Section } from "../ui/Section";
import { ShortTable } from "../ui/ShortTable";
import { VerdictLabel } from "../verify/VerdictLabel";
import { CappedNote, crawlerLink } from "./CountTable";

function verdictLink({ ip, crawler, first }: AddressReport): ReactNode {
  const [userAgent] = crawlerRules.filter(({ id }) => id === crawler).flatMap(namesOf);
  return (
    <NewTabLink href={verifyLink({ ip, userAgent, at: first })}>
      <code>{ip}</code>
    </NewTabLink>
  );
}

const COLUMNS: Column<AddressReport>[] = [
  { title: "Address", cell: verdictLink },
  { title: "Hits", numeric: true, cell: ({ hits }) => formatCount(hits) },
  { title: "Claimed", cell: ({ crawler }) => crawlerLink(crawler) },
  { title: "First", cell: ({ first }) => <span className="whitespace-nowrap">{formatMinute(first)}</span> },
  { title: "Last", cell: ({ last }) => <span className="whitespace-nowrap">{formatMinute(last)}</span> },
];
const DENIED: Column<AddressReport> = {
  title: "On the deny list",
  cell: ({ leftOut }) => (leftOut ? <div className="min-w-56">No. {leftOut}</div> : "Yes"),
};
const VERDICT: Column<AddressReport> = {
  title: "Verdict",
  cell: ({ verdict }) => <VerdictLabel verdict={verdict} />,
};

export function FakeSection({ report }: { report: AuditReport }): ReactNode {
  const { addresses, denyList, verdicts, problems } = report;
  const fakes = addresses.filter(({ verdict }) => verdict === "spoofed");
  const others = addresses.filter(({ verdict }) => verdict !== "spoofed");
  return (
    <Section id="fakes" title="Who is faking?">
      <p>
        {fakes.length > 0
          ? `${plural(verdicts.spoofed, "spoofed hit")} from ${plural(report.distinct.denyList, "address", "addresses")}.`
          : `No claim${problems.length > 0 ? " in the part that was read" : ""} is shown to be fake.`}{" "}
        {verdicts.inconclusive > 0 && `${plural(verdicts.inconclusive, "claim")} could not be judged.`}
      </p>
      <ShortTable caption="Spoofing addresses" columns={[...COLUMNS, DENIED]} rows={fakes} />
      <CappedNote report={report} table="denyList" />
      {denyList.length > 0 && (
        <DownloadButton fileName="deny-list.txt" content={(): string => denyListText(report)}>
          Download the deny list ({formatCount(denyList.length)})
        </DownloadButton>
      )}
      {others.length > 0 && (
        <details className="space-y-3">
          <summary className="text-sm">The other addresses that made claims</summary>
          <ShortTable caption="Other addresses" columns={[...COLUMNS, VERDICT]} rows={others} />
          <CappedNote report={report} table="addresses" />
        </details>
      )}
    </Section>
  );
}
