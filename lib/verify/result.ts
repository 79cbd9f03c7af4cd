import { formatAddress } from "../net/address";
import type { ListEvidence, Listing, RangeIndex } from "../ranges/range-index";
import { adviceFor } from "./advice";
import { type Blocking, blockingOf } from "./blocking";
import type { DnsEvidence } from "./dns-evidence";
import { type Judgement, judge, type ParsedRequest } from "./judge";
import type { Reason, Verdict } from "./verdicts";
import { dnsCaveat, explain } from "./wording";

export interface VerifyResult {
  ip: string;
  verdict: Verdict;
  reason: Reason;
  explanation: string;
  advice: string;
  /** The id of the crawler that the user agent names. */
  crawler: string | null;
  /** The id of that crawler's operator, or with no claim, of the one whose address it is. */
  operator: string | null;
  /** What may safely be refused as a fake. */
  blockable: Blocking["blockable"];
  evidence: { lists: ListEvidence[]; dns: DnsEvidence };
}

function evidenceOf({ evidence }: Listing): ListEvidence {
  return evidence;
}

export function resultOf(
  index: RangeIndex,
  request: ParsedRequest,
  dns: DnsEvidence,
  judgement: Judgement = judge(index, request, dns),
): VerifyResult {
  const { address } = request;
  const now = request.now ?? Date.now();
  const blocking = blockingOf(index, { address, judgement, dns, now });
  return {
    ip: request.spelling ?? formatAddress(address),
    verdict: judgement.verdict,
    reason: judgement.reason,
    explanation: explain(index, request, judgement, dns, blocking) + dnsCaveat(judgement, dns),
    advice: adviceFor(judgement, blocking, request.forwarded),
    crawler: request.claim?.crawler.id ?? null,
    operator: judgement.operator ?? null,
    blockable: blocking.blockable,
    evidence: { lists: judgement.listings.map(evidenceOf), dns },
  };
}
