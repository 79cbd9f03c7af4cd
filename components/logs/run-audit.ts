import { wrap } from "comlink";
import type { DnsQuestion } from "@/lib/audit/analysis";
import type { LogFile } from "@/lib/audit/audit-thread";
import { operatorsSought } from "@/lib/audit/scope";
import { hasColumns, readCustomFormat } from "@/lib/logs/custom-format";
import { type Address, formatAddress } from "@/lib/net/address";
import { readProxies } from "@/lib/net/proxies";
import { orFail } from "@/lib/outcome";
import type { Histories } from "@/lib/ranges/history";
import { readOperators, readProtected } from "@/lib/registry/scope";
import type { DnsEvidence } from "@/lib/verify/dns-evidence";
import type { VerifyResult } from "@/lib/verify/result";
import { callApi } from "../api/call-api";
import type { AuditAnswer, AuditWorker } from "./audit-worker";

export interface AuditSettings {
  proxies: string;
  format: string;
  /** What was chosen on the preview. */
  columns: string;
  operators: string;
  protect: string;
}

export interface FinishedAudit {
  answer: AuditAnswer;
  /** The one step that sends anything of the log to the server. */
  checkDns(questions: DnsQuestion[]): Promise<AuditAnswer>;
}

const PROGRESS_INTERVAL = 150;

async function askDns(questions: DnsQuestion[], signal: AbortSignal): Promise<[Address, DnsEvidence][]> {
  const requests = questions.map(({ address, time }) => ({ ip: formatAddress(address), at: new Date(time) }));
  const { results } = await callApi<{ results: Partial<VerifyResult>[] }>("/verify", { requests }, signal);
  if (results.some(({ evidence }) => evidence?.dns.status === "off"))
    throw new Error("DNS checks are turned off on this server.");
  return questions.flatMap(({ address }, position) => {
    const dns = results[position]?.evidence?.dns;
    return dns ? [[address, dns] as [Address, DnsEvidence]] : [];
  });
}

/** Audits files on a worker, which lives until the signal ends it. The files never leave the browser. */
export async function runAudit(
  files: LogFile<Blob>[],
  settings: AuditSettings,
  signal: AbortSignal,
  onProgress: (bytes: number) => void,
): Promise<FinishedAudit> {
  const proxies = orFail(readProxies(settings.proxies));
  const format = orFail(readCustomFormat([settings.columns, settings.format]));
  const scope = {
    operators: orFail(readOperators(settings.operators.trim() || undefined)),
    protect: orFail(readProtected(settings.protect.trim() || undefined)).map(({ id }) => id),
  };
  const worker = new Worker(new URL("./audit-worker.ts", import.meta.url));
  const audit = wrap<AuditWorker>(worker);
  const ended = new Promise<never>((_, reject) => {
    worker.onerror = (): void =>
      reject(new Error("The audit stopped unexpectedly. Reload the page and try again."));
    signal.addEventListener("abort", () => {
      worker.terminate();
      reject(signal.reason);
    });
  });
  async function readAndJudge(): Promise<AuditAnswer> {
    const [{ histories }] = await Promise.all([
      callApi<{ histories: Histories }>("/range-index", undefined, signal),
      audit.read(files, { format, operators: operatorsSought(scope) }),
    ]);
    return audit.judge(histories, {
      ...scope,
      proxies,
      usesDns: true,
      hasFormat: hasColumns(format),
      now: Date.now(),
    });
  }
  const timer = setInterval(() => audit.progress().then(onProgress), PROGRESS_INTERVAL);
  return {
    answer: await Promise.race([readAndJudge(), ended]).finally(() => clearInterval(timer)),
    checkDns: async (questions) => Promise.race([audit.addAnswers(await askDns(questions, signal)), ended]),
  };
}
