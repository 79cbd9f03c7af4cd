import { Analysis, type DnsQuestion } from "@/lib/audit/analysis";
import type { AuditReport } from "@/lib/audit/report";
import { operatorsSought } from "@/lib/audit/scope";
import { hasColumns, readCustomFormat } from "@/lib/logs/custom-format";
import type { Address } from "@/lib/net/address";
import { readProxies } from "@/lib/net/proxies";
import { orFail } from "@/lib/outcome";
import { readOperators, readProtected } from "@/lib/registry/scope";
import { listsBehind } from "@/lib/registry/scope-lists";
import { type DnsBudget, lookUpMany } from "@/lib/verify/dns-budget";
import type { DnsEvidence } from "@/lib/verify/dns-evidence";
import { readSettings } from "@/server/settings";
import { claimDenyList } from "../audit/deny-list-file";
import { logPathsIn } from "../audit/log-paths";
import { confirmFlags } from "../audit/print-reading";
import { printCheck, printReport } from "../audit/print-report";
import { runAudit } from "../audit/run-audit";
import { withDns } from "../dns";
import { loadLists } from "../lists";
import { EXIT, type JsonOption, note, printJson, printText } from "../output";
import { showProgress } from "../progress";

interface Options extends JsonOption {
  dns: boolean;
  operator?: string[];
  protect?: string[];
  trustProxy?: string[];
  logFormat?: string[];
  csv?: boolean;
  check?: boolean;
  denyList?: string;
}

const BUDGET: DnsBudget = { lookups: 2000, milliseconds: 20_000 };
const CHECK_EXITS = { clear: EXIT.done, refused: EXIT.no, unknown: EXIT.failure };

async function askDns(questions: DnsQuestion[]): Promise<[Address, DnsEvidence][]> {
  const addresses = questions.map(({ address }) => address);
  const progress = showProgress(() => "Checking unlisted addresses by DNS. --no-dns skips this.");
  const answerFor = await withDns(
    addresses.length > 0,
    async (lookUp) => lookUp && lookUpMany(addresses, lookUp, BUDGET),
  );
  progress.stop();
  return answerFor ? addresses.map((address) => [address, answerFor(address)]) : [];
}

/** What keeps a deny list from being written. */
function obstaclesIn(report: AuditReport): string[] {
  const flags = confirmFlags(report);
  const unconfirmed = `The log's columns were inferred. If they are right, add ${flags}`;
  return [...report.problems, ...(flags ? [unconfirmed] : [])];
}

export async function auditCommand(given: string[], options: Options): Promise<void> {
  const proxies = orFail(readProxies(options.trustProxy?.join(",") ?? ""));
  const format = orFail(readCustomFormat(options.logFormat ?? []));
  const protectedCrawlers = orFail(readProtected(options.protect));
  const scope = {
    operators: orFail(readOperators(options.operator)),
    protect: protectedCrawlers.map(({ id }) => id),
  };
  const paths = logPathsIn(given);
  const inputs = paths.map(({ path }) => path);
  const denyList = options.denyList === undefined ? undefined : await claimDenyList(options.denyList, inputs);
  const usesDns = options.dns && readSettings().dns !== "off";
  const [audit, { index }] = await Promise.all([
    runAudit(paths, { format, operators: operatorsSought(scope) }),
    // Even a narrowed audit needs every list, to keep other operators' addresses off the deny list.
    loadLists({ noted: listsBehind(protectedCrawlers) }),
  ]);
  const hasFormat = hasColumns(format);
  const analysis = new Analysis(audit, { ...scope, index, proxies, usesDns, hasFormat, now: Date.now() });
  analysis.addAnswers(await askDns(analysis.dnsQuestions(BUDGET.lookups)));
  const report = orFail(analysis.report());

  const text = options.csv || denyList ? await import("@/lib/audit/report-text") : undefined;
  const obstacles = denyList ? obstaclesIn(report) : report.problems;
  // The file comes first, so that a failure to write it is not printed after a whole JSON answer.
  if (denyList && text && obstacles.length === 0) await denyList.write(text.denyListText(report));
  if (options.json) printJson(report);
  else if (options.csv && text) printText(text.reportAsCsv(report));
  else if (options.check) printCheck(report);
  else printReport(report, audit);
  if (obstacles.length > 0)
    note([...obstacles, ...(denyList ? ["The deny list was not written."] : [])].join("\n"));
  const exit = options.check ? CHECK_EXITS[report.answer] : EXIT.done;
  process.exitCode = exit === EXIT.done && obstacles.length > 0 ? EXIT.failure : exit;
}
