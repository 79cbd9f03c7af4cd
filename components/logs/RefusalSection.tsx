import type { ReactNode } from "react";
import { describeDoubt, describeUnknown } from "@/lib/audit/refusal-answer";
import type { AuditReport } from "@/lib/audit/report";
import { nameProtected } from "@/lib/audit/scope";
import { formatCount, plural } from "@/lib/text/format";
import { NewTabLink } from "../ui/NewTabLink";
import { Section } from "../ui/Section";
import { StatusLabel } from "../ui/StatusLabel";
import { CappedNote, CountTable, crawlerLink, pathText } from "./CountTable";

function Answer({ report }: { report: AuditReport }): ReactNode {
  const { answer, refused } = report;
  const hits = plural(report.protected.hits, "real hit");
  if (answer === "unknown")
    return (
      <p>
        <StatusLabel tone="warn">Can't tell.</StatusLabel> {describeUnknown(report)}
      </p>
    );
  if (answer === "clear") {
    return (
      <p>
        <StatusLabel tone="good">No.</StatusLabel> None of {hits} was refused. A firewall in front of this
        server may still drop requests before they are logged:{" "}
        <NewTabLink href="/firewall#check">check its list</NewTabLink>.
      </p>
    );
  }
  return (
    <p>
      <StatusLabel tone="bad">Yes.</StatusLabel> {formatCount(refused)} of {hits} got 401, 403, 406, 429, 444,
      a 5xx, 405 on a GET or a challenge. If a firewall did it,{" "}
      <NewTabLink href="/firewall#check">check its list</NewTabLink>.
    </p>
  );
}

export function RefusalSection({ report }: { report: AuditReport }): ReactNode {
  const { crawlers, statuses, days, paths } = report.refusals;
  return (
    <Section id="refused" title={`Did we refuse real ${nameProtected(report.protected.crawlers)}?`}>
      <Answer report={report} />
      {report.refusalDoubts.map((doubt) => (
        <p key={doubt.cause}>{describeDoubt(doubt)}</p>
      ))}
      <div className="grid items-start gap-4 sm:grid-cols-3">
        <CountTable title="Crawler" caption="Refusals by crawler" counts={crawlers} show={crawlerLink} />
        <CountTable title="Day" caption="Refusals by day" counts={days} />
        <CountTable title="Status" caption="Refusals by status" counts={statuses} />
      </div>
      <CountTable title="Path" caption="Refusals by path" counts={paths} show={pathText} />
      <CappedNote report={report} table="refusals.paths" />
    </Section>
  );
}
