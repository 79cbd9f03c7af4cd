import type { Address } from "../net/address";
import { type AddressKey, keyOf } from "../net/address-key";
import type { Outcome } from "../outcome";
import type { DnsEvidence } from "../verify/dns-evidence";
import type { Audit } from "./audit-files";
import { type AuditContext, type JudgedHits, judgeHits } from "./judged-hits";
import { openAddresses } from "./queries/open-addresses";
import { type AuditReport, createReport } from "./report";

export interface AnalysisOptions extends Omit<AuditContext, "answers"> {
  /** DNS may be asked. */
  usesDns: boolean;
  /** The user gave a format. */
  hasFormat: boolean;
}

/** An address to look up, and a time at which the lists leave it open. */
export interface DnsQuestion {
  address: Address;
  time: number;
}

/** The hits of some logs with their verdicts, which DNS answers may change. */
export class Analysis {
  private readonly answers = new Map<AddressKey, DnsEvidence>();
  private judged: JudgedHits;

  constructor(
    private readonly audit: Audit,
    private readonly options: AnalysisOptions,
  ) {
    this.judged = judgeHits(audit.table, { ...options, answers: this.answers });
  }

  /** The addresses most worth a look-up. Those that were tried in vain come last. */
  dnsQuestions(most: number): DnsQuestion[] {
    const { answers, judged, options } = this;
    if (!options.usesDns) return [];
    const wasTried = (address: Address): number => Number(answers.has(keyOf(address)));
    return openAddresses(judged, most + answers.size)
      .rows.filter(({ address }) => answers.get(keyOf(address))?.status !== "answered")
      .sort((a, b) => wasTried(a.address) - wasTried(b.address))
      .slice(0, most)
      .map(({ address, first }) => ({ address, time: 1000 * first }));
  }

  addAnswers(answers: readonly [Address, DnsEvidence][]): void {
    if (answers.length === 0) return;
    for (const [address, evidence] of answers) this.answers.set(keyOf(address), evidence);
    this.judged = judgeHits(this.audit.table, { ...this.options, answers: this.answers });
  }

  report(): Outcome<AuditReport> {
    const { audit, judged, options, answers } = this;
    const open = options.usesDns ? openAddresses(judged, 1).distinct : 0;
    return createReport(audit, judged, { ...options, answers, openAddresses: open });
  }
}
