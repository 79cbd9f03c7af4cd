import { CUSTOM } from "../logs/fields";
import { failure, type Outcome, success } from "../outcome";
import { crawlerName, crawlerRules } from "../registry/crawlers";
import { operatorsOf } from "../registry/scope";
import { type AddressReport, reportAddresses } from "./address-report";
import { type Audit, isCounted } from "./audit-files";
import { describeSwap } from "./file-problem";
import { type AuditContext, countHits, type HitKind, type JudgedHits } from "./judged-hits";
import { isUnconfirmed, type LogReport, layoutsIn, reportLogs } from "./log-report";
import { type AuditNotice, noticesOn } from "./notices";
import { type BreakdownReport, breakDown } from "./queries/breakdown";
import { countsBy, type Timeline, timelineOf, type VerdictCounts } from "./queries/timeline";
import { answerRefusals, isRealProtected, isRefusal, type RefusalAnswer } from "./refusal-answer";

export interface AuditReport extends LogReport, RefusalAnswer {
  /** The zone of every day and time in the report. */
  timezone: "UTC";
  claims: number;
  refused: number;
  /** The crawlers whose refusals count, and their hits from their operators' addresses. */
  protected: { crawlers: readonly string[]; hits: number };
  verdicts: VerdictCounts;
  operators: { id: string; claims: number; verdicts: VerdictCounts }[];
  notices: AuditNotice[];
  /** Addresses that the lists leave open, and for how many of them DNS answered or failed. */
  dns: { open: number; answered: number; failed: number };
  /** The tables that list only their busiest rows. */
  capped: (keyof AuditReport["distinct"] & string)[];
  /** How many rows each table that has a cap would have without it. */
  distinct: Record<"addresses" | "denyList" | "crawled.paths" | "refusals.paths", number>;
  refusals: BreakdownReport;
  crawled: BreakdownReport;
  crawlers: { id: string; name: string; hits: number; verdicts: VerdictCounts }[];
  timeline: Timeline;
  addresses: AddressReport[];
  denyList: string[];
}

export interface ReportContext extends AuditContext {
  /** How many addresses a DNS check could bear on, or 0 if it is off. */
  openAddresses: number;
  /** The user gave a format. */
  hasFormat: boolean;
}

/** The reported hits by verdict, for each name that their kinds give, the busiest first. */
function verdictsBy(
  { kinds }: JudgedHits,
  nameOf: (kind: HitKind) => string,
): { id: string; hits: number; verdicts: VerdictCounts }[] {
  const rows = new Map<string, { id: string; hits: number; verdicts: VerdictCounts }>();
  for (const kind of kinds.filter(({ isReported, hits }) => isReported && hits > 0)) {
    const id = nameOf(kind);
    const row = rows.get(id) ?? { id, hits: 0, verdicts: countsBy(() => 0) };
    row.hits += kind.hits;
    row.verdicts[kind.verdict] += kind.hits;
    rows.set(id, row);
  }
  return [...rows.values()].sort((a, b) => b.hits - a.hits || (a.id < b.id ? -1 : 1));
}

/** Fails when nothing was read that could show a fake, since a report of none would mislead. */
export function createReport(audit: Audit, judged: JudgedHits, context: ReportContext): Outcome<AuditReport> {
  const logs = reportLogs(audit);
  const claims = countHits(judged, ({ isReported }) => isReported);
  if (claims === 0 && logs.problems.length > 0) return failure(logs.problems.join("\n"));
  if (logs.lines === 0)
    return failure(audit.logs.every(isCounted) ? "The log is empty." : "None of the files is an access log.");
  const layouts = layoutsIn(audit);
  const swapped =
    judged.signs.areColumnsSwapped &&
    layouts.find(({ fields, format }) => fields.forwarded && format !== CUSTOM);
  if (swapped) return failure(describeSwap(swapped));
  const addresses = reportAddresses(judged, context, !layouts.some(isUnconfirmed));
  const crawled = breakDown(judged, ({ isReported, verdict }) => isReported && verdict === "verified");
  const refusals = breakDown(judged, isRefusal);
  const operators = verdictsBy(judged, ({ crawler }) => crawler.operator);
  const spoofed = addresses.rows.filter(({ verdict }) => verdict === "spoofed");
  const denyList = spoofed.filter(({ leftOut }) => !leftOut).map(({ ip }) => ip);
  const concerned = [
    ...operators.map(({ id }) => id),
    ...operatorsOf(crawlerRules.filter(({ id }) => context.protect.includes(id))),
  ];
  const statuses = [...context.answers.values()].map(({ status }) => status);
  const dns = {
    open: context.openAddresses,
    answered: statuses.filter((status) => status === "answered").length,
    failed: statuses.filter((status) => status === "failed" || status === "unreliable").length,
  };
  const agentless =
    layouts.reduce((sum, { lines, hasAgentField }) => (hasAgentField ? sum : sum + lines), 0) +
    audit.logs.filter(isCounted).reduce((sum, { reading }) => sum + reading.agentless, 0);
  const answer = answerRefusals(judged, context, { ...logs, agentless });
  const distinct = {
    addresses: addresses.distinct,
    denyList: addresses.spoofed,
    "crawled.paths": crawled.distinctPaths,
    "refusals.paths": refusals.distinctPaths,
  };
  const capped = Object.entries({
    addresses: addresses.distinct > addresses.rows.length,
    denyList: addresses.spoofed > spoofed.length,
    "crawled.paths": crawled.pathless > 0 || crawled.distinctPaths > crawled.tables.paths.length,
    "refusals.paths": refusals.pathless > 0 || refusals.distinctPaths > refusals.tables.paths.length,
  }).flatMap(([table, isCapped]) => (isCapped ? (table as keyof typeof distinct) : []));
  return success({
    ...logs,
    timezone: "UTC",
    claims,
    refused: countHits(judged, isRefusal),
    ...answer,
    protected: { crawlers: context.protect, hits: countHits(judged, isRealProtected) },
    verdicts: countsBy((verdict) => countHits(judged, (kind) => kind.isReported && kind.verdict === verdict)),
    operators: operators.map(({ id, hits, verdicts }) => ({ id, claims: hits, verdicts })),
    notices: noticesOn({
      judged,
      logs,
      claims,
      doubts: answer.refusalDoubts,
      possibleProxies: addresses.possibleProxies,
      missing: context.index.missing,
      concerned,
      hasDenyList: denyList.length > 0,
      pathless: Math.max(crawled.pathless, refusals.pathless),
      cutAgents: audit.logs.filter(isCounted).reduce((sum, { reading }) => sum + reading.cutAgents, 0),
      dnsFailures: dns.failed,
      hasFormat: context.hasFormat,
    }),
    dns,
    capped,
    distinct,
    refusals: refusals.tables,
    crawled: crawled.tables,
    crawlers: verdictsBy(judged, ({ crawler }) => crawler.id).map(({ id, ...counts }) => ({
      id,
      name: crawlerName(id),
      ...counts,
    })),
    timeline: timelineOf(judged),
    addresses: addresses.rows,
    denyList,
  });
}
