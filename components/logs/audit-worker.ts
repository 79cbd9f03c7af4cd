import { expose, type Remote, wrap } from "comlink";
import { Analysis, type AnalysisOptions, type DnsQuestion } from "@/lib/audit/analysis";
import { type Audit, auditFiles } from "@/lib/audit/audit-files";
import { AuditThread, type LogFile, type ReadOptions } from "@/lib/audit/audit-thread";
import { type Preview, previewsOf } from "@/lib/audit/log-report";
import { planParts, threadsFor } from "@/lib/audit/plan-parts";
import type { AuditReport } from "@/lib/audit/report";
import type { Address } from "@/lib/net/address";
import type { Outcome } from "@/lib/outcome";
import type { Histories } from "@/lib/ranges/history";
import { createRangeIndex } from "@/lib/ranges/range-index";
import { DNS_BUDGET } from "@/lib/verify/dns-budget";
import type { DnsEvidence } from "@/lib/verify/dns-evidence";
import { browserPlatform } from "./browser-platform";

export interface AuditAnswer {
  report: Outcome<AuditReport>;
  previews: Preview[];
  /** What the next DNS check would send. */
  dnsQuestions: DnsQuestion[];
}

/** Holds the hit table, so that neither reading nor any query holds up the page. */
export class AuditWorker {
  private readonly own = new AuditThread(browserPlatform);
  private others: Remote<AuditThread<Blob>>[] = [];
  private audit: Audit | undefined;
  private analysis: Analysis | undefined;

  async read(files: LogFile<Blob>[], options: ReadOptions): Promise<void> {
    const total = files.reduce((sum, { size = 0 }) => sum + size, 0);
    const threads = threadsFor(total, files.length, navigator.hardwareConcurrency);
    const workers = Array.from(
      { length: threads - 1 },
      () => new Worker(new URL("./reader-worker.ts", import.meta.url)),
    );
    this.others = workers.map((worker) => wrap(worker));
    try {
      const parts = await planParts(files, browserPlatform, threads);
      this.audit = await auditFiles(files, parts, options, this.own, this.others);
    } finally {
      this.others = [];
      for (const worker of workers) worker.terminate();
    }
  }

  async progress(): Promise<number> {
    const sizes = await Promise.all(this.others.map((other) => other.progress()));
    return sizes.reduce((sum, size) => sum + size, this.own.progress());
  }

  judge(histories: Histories, options: Omit<AnalysisOptions, "index">): AuditAnswer {
    this.analysis = new Analysis(this.audit as Audit, { ...options, index: createRangeIndex(histories) });
    return this.addAnswers([]);
  }

  addAnswers(answers: [Address, DnsEvidence][]): AuditAnswer {
    const analysis = this.analysis as Analysis;
    analysis.addAnswers(answers);
    return {
      report: analysis.report(),
      previews: previewsOf(this.audit as Audit),
      dnsQuestions: analysis.dnsQuestions(DNS_BUDGET.lookups),
    };
  }
}

expose(new AuditWorker());
