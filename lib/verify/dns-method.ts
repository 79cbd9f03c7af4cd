import { type HostRule, type Methods, methodsOf } from "../registry/methods";
import { findSource, isCrawlerList } from "../registry/sources";
import { DAY } from "../text/dates";
import type { DnsName } from "./dns-evidence";
import type { Evidence, MethodResult } from "./evidence";
import { countsFor, reasonForMember } from "./list-method";

/** A retired address loses its name, so today's DNS alone says nothing of an older request. */
export const NAMES_LAST = 90 * DAY;

function fits({ name }: DnsName, rules: readonly HostRule[]): boolean {
  return rules.some(({ pattern }) => pattern.test(name));
}

/** What a name that resolves back shows, if it is a crawler's name. */
export function findByName({ request, dns }: Evidence): MethodResult | undefined {
  // A loop over the frozen empty list of names is slow to start.
  if (dns.names.length === 0) return undefined;
  let found: MethodResult | undefined;
  for (const name of dns.names) {
    const { operator } = name;
    if (!name.resolvesBack || operator === null || !countsFor(request, operator)) continue;
    const source = findSource(name.source ?? "");
    if (source && !isCrawlerList(source)) continue;
    if (source) return { reason: reasonForMember(request, source, "confirmed-by-dns"), source };
    if (!request.claim) return { reason: "no-claim", operator };
    if (fits(name, methodsOf(request.claim.crawler).hosts)) return { reason: "confirmed-by-dns", operator };
    found = { reason: "other-list", operator };
  }
  return found;
}

/** What it shows that the address has no name of the crawler's. Undefined for a crawler that has none. */
export function judgeNamelessness(
  { index, request, dns }: Evidence,
  methods: Methods,
): MethodResult | undefined {
  const hosts =
    typeof request.address === "number" ? methods.hosts : methods.hosts.filter((rule) => !rule.ipv4Only);
  if (hosts.length === 0) return undefined;
  if (dns.status !== "answered") return { reason: "needs-dns" };
  if (!hosts.every(({ complete }) => complete)) return { reason: "unverifiable" };
  // A CDN's address has no crawler's name either.
  if (index.missing.some(({ role }) => role === "proxy")) return { reason: "lists-missing" };
  const lenient = hosts.filter(({ forwardMayBeMissing }) => forwardMayBeMissing);
  if (dns.names.some((name) => name.addresses?.length === 0 && fits(name, lenient)))
    return { reason: "no-forward-record" };
  if (
    methods.lists.length === 0 &&
    !methods.operator.eachMethodIsComplete &&
    request.time < Date.now() - NAMES_LAST
  )
    return { reason: "too-old-for-dns" };
  const rented = dns.names.find(
    ({ resolvesBack, operator, source }) => resolvesBack && operator === methods.operator.id && source,
  );
  return rented
    ? { reason: "cloud-customer", source: findSource(rented.source ?? "") }
    : { reason: "refuted-by-dns" };
}
