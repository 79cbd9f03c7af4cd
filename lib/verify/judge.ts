import { maskedBlockOf } from "../net/masked-address";
import { spanHolds } from "../net/prefix";
import { isPrivateAddress } from "../net/private-address";
import type { Listing, RangeIndex } from "../ranges/range-index";
import { type Methods, methodsOf } from "../registry/methods";
import type { RangeSource } from "../registry/schema";
import { crawlerLists, isCrawlerList, operators } from "../registry/sources";
import type { DnsEvidence } from "./dns-evidence";
import { findByName, judgeNamelessness } from "./dns-method";
import { type Evidence, listedAs, type MethodResult, ownSpaceOf, type ParsedRequest } from "./evidence";
import { forwardedAddresses } from "./forwarded";
import { countsFor, findOnLists, judgeAbsence } from "./list-method";
import { type Reason, type Verdict, verdictOf } from "./verdicts";

export type { ParsedRequest };

export interface Judgement {
  verdict: Verdict;
  reason: Reason;
  /** The list that decided. */
  source: RangeSource | undefined;
  /** The claimed operator, or with no claim the one whose address it is. */
  operator: string | undefined;
  /** No DNS answer could change it. */
  settled: boolean;
  listings: readonly Listing[];
}

/** Where several methods can't tell, the first of these is the reason, since the user can do most about it. */
const DOUBTS: readonly Reason[] = [
  "lists-missing",
  "no-forward-record",
  "lists-not-current",
  "needs-dns",
  "unverifiable",
];

/** The verdict rules of docs/verdicts.md. A claim is judged by the claimed operator's evidence alone. */
export function judge(index: RangeIndex, request: ParsedRequest, dns: DnsEvidence): Judgement {
  const listings = index.listingsAt(request.address, request.time);
  const evidence: Evidence = { index, request, listings, dns };
  const methods = request.claim && methodsOf(request.claim.crawler);
  const proxy = findProxy(evidence);
  const listed = proxy ?? findOnLists(evidence);
  const settled = proxy !== undefined || !couldDnsMatter(listed, methods);
  const { reason, source, operator } =
    (settled ? listed : findWithDns(evidence, listed)) ?? judgeUnknown(evidence, methods);
  return {
    verdict: verdictOf(reason),
    reason,
    source,
    operator: methods?.operator.id ?? operator ?? source?.operator ?? undefined,
    settled,
    listings,
  };
}

function findProxy({ request, listings }: Evidence): MethodResult | undefined {
  if (isPrivateAddress(request.address)) return { reason: "private-address" };
  const source = listedAs(listings, "proxy", null);
  return source && { reason: "cdn-address", source };
}

function couldDnsMatter(listed: MethodResult | undefined, methods: Methods | undefined): boolean {
  if (!listed || listed.reason === "listing-expired") return methods?.operatorHasHosts ?? true;
  // A name that is not tied to a list can confirm an address that is on another.
  return listed.reason === "other-list" && methods?.hosts.some(({ source }) => !source) === true;
}

function findWithDns(evidence: Evidence, listed: MethodResult | undefined): MethodResult | undefined {
  const named = findByName(evidence);
  return named?.reason === "confirmed-by-dns" || listed?.reason !== "other-list" ? (named ?? listed) : listed;
}

/** For an address that no list or name ties to a crawler. */
function judgeUnknown(evidence: Evidence, methods: Methods | undefined): MethodResult {
  const { request, listings, dns } = evidence;
  if (!methods || request.claim?.crawler.claim.sharedName) {
    const canDnsTell = dns.status === "answered" && (methods?.operatorHasHosts ?? true);
    if (isBlind(evidence) && !canDnsTell) return { reason: "lists-missing" };
    return { reason: methods ? "shared-name" : "not-listed" };
  }
  const byName = judgeNamelessness(evidence, methods);
  if (byName?.reason !== "cloud-customer") {
    const source = ownSpaceOf(listings, methods.operator.id);
    if (source) return { reason: "operator-space", source };
    for (const network of methods.unlistedNetworks)
      if (spanHolds(network, request.address)) return { reason: "unlisted-network" };
  }
  const result = combine(byName, judgeAbsence(evidence, methods), methods);
  return refutes(result) ? (findExcuse(evidence, methods) ?? result) : result;
}

function refutes(result: MethodResult | undefined): boolean {
  return result !== undefined && verdictOf(result.reason) === "spoofed";
}

/** Every method that the crawler has must refute, unless the operator says that each is complete by itself. */
function combine(
  byName: MethodResult | undefined,
  byList: MethodResult | undefined,
  { operator }: Methods,
): MethodResult {
  if (!byName || !byList) return byName ?? byList ?? { reason: "unverifiable" };
  if (refutes(byName)) return operator.eachMethodIsComplete || refutes(byList) ? byName : byList;
  if (refutes(byList)) return operator.eachMethodIsComplete ? byList : byName;
  return DOUBTS.indexOf(byName.reason) < DOUBTS.indexOf(byList.reason) ? byName : byList;
}

/** Whether so many of the lists that matter most are missing that "unlisted" would mislead. */
function isBlind({ index, request, listings }: Evidence): boolean {
  if (index.missing.length === 0) return false;
  return operators.some(({ id, protectedByDefault }) => {
    if (!countsFor(request, id) || !(request.claim || request.operators || protectedByDefault)) return false;
    const own = crawlerLists.filter(({ operator }) => operator === id);
    const absent = own.filter((source) => index.isMissing(source.id)).length;
    return absent > 0 && (absent === own.length || listedAs(listings, "operator-space", id) !== undefined);
  });
}

/** Evidence that only looks negative: the logged address may not be the sender's. */
function findExcuse({ index, request }: Evidence, { lists, operator }: Methods): MethodResult | undefined {
  const block = maskedBlockOf(request.address);
  if (
    block &&
    (lists.length === 0 || lists.some(({ id }) => index.isMissing(id) || index.touches(id, block)))
  )
    return { reason: "masked-address" };
  if (request.forwarded === undefined) return undefined;
  const hops = forwardedAddresses(request.forwarded);
  // Without the crawler's list, any forwarded address may be on it.
  if (hops.length > 0 && lists.some(({ id }) => index.isMissing(id))) return { reason: "lists-missing" };
  const forwardsCrawler = hops
    .flatMap((address) => index.listingsAt(address, request.time))
    .some(({ source }) => source.operator === operator.id && isCrawlerList(source));
  return forwardsCrawler ? { reason: "possible-proxy" } : undefined;
}
