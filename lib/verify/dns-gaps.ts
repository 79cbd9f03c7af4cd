import { plural } from "../text/format";
import type { DnsEvidence } from "./dns-evidence";
import type { VerifyResult } from "./result";

const CAUSES: Partial<Record<DnsEvidence["status"], (addresses: string) => string>> = {
  failed: (addresses) =>
    `DNS gave no answer for ${addresses}, so only the published lists were used. Check again later.`,
  unreliable: (addresses) =>
    `The DNS resolver is offline or filtering, so only the published lists were used for ${addresses}. Check again with a working resolver.`,
  skipped: (addresses) =>
    `The DNS look-up was skipped for ${addresses}, past the limit for one check. Those rows were judged by the published lists alone; check them again in a shorter list to add DNS.`,
};

export interface DnsGap {
  status: DnsEvidence["status"];
  addresses: number;
}

/** How many addresses went without the DNS answer that was wanted, by cause. */
export function dnsGapsOf(results: readonly (VerifyResult | undefined)[]): DnsGap[] {
  return (Object.keys(CAUSES) as DnsGap["status"][])
    .map((status) => ({
      status,
      addresses: new Set(
        results.flatMap((result) => (result?.evidence.dns.status === status ? result.ip : [])),
      ).size,
    }))
    .filter(({ addresses }) => addresses > 0);
}

export function describeDnsGap({ status, addresses }: DnsGap): string {
  return CAUSES[status]?.(plural(addresses, "address", "addresses")) ?? "";
}
