import { builtInDateOf } from "../ranges/history";
import type { RangeIndex } from "../ranges/range-index";
import { methodsOf } from "../registry/methods";
import type { RangeSource } from "../registry/schema";
import { isCrawlerList, operatorName } from "../registry/sources";
import { formatDay, formatList } from "../text/format";
import type { Blocking } from "./blocking";
import { type DnsEvidence, isUnanswered } from "./dns-evidence";
import type { Judgement, ParsedRequest } from "./judge";
import type { Reason } from "./verdicts";

const PROXY_CAVEAT =
  "If this address is a proxy in front of your site, the real sender is the one that it forwards.";
const GROUP_CAVEAT = "An address proves the group, not the single crawler.";

const NO_DNS: Record<DnsEvidence["status"], string> = {
  answered: "DNS does not confirm it",
  failed: "DNS gave no answer",
  unreliable: "the DNS resolver is not working",
  skipped: "the DNS look-up was skipped",
  off: "DNS is off",
  "not-needed": "DNS was not asked",
};

function idsOf(sources: readonly RangeSource[], conjunction?: string): string {
  return formatList(
    sources.map(({ id }) => id),
    conjunction,
  );
}

/** The deciding list's id, and its date if what decides is built in. */
function listNamed({ source, listings }: Judgement): string {
  const evidence = listings.find((listing) => listing.source.id === source?.id)?.evidence;
  return evidence?.builtIn
    ? `${source?.id} (built in, of ${evidence.lastSeen.slice(0, 10)})`
    : `${source?.id}`;
}

const builtInNotes = new WeakMap<RangeIndex, Map<readonly RangeSource[], string>>();

/** A sentence for a refutation that rests on built-in lists. It is kept, since fakes come in floods. */
function builtInNote(index: RangeIndex, sources: readonly RangeSource[]): string {
  const notes = builtInNotes.get(index) ?? new Map<readonly RangeSource[], string>();
  if (!notes.has(sources)) {
    const dates = sources.flatMap(
      ({ id, role }) => (role !== "proxy" && builtInDateOf(index.histories[id])) || [],
    );
    const note =
      dates.length > 0
        ? ` This rests on built-in lists, the oldest of ${formatDay(Math.min(...dates))}.`
        : "";
    builtInNotes.set(index, notes.set(sources, note));
  }
  return notes.get(sources) as string;
}

function missingListsNamed(index: RangeIndex, operator: string | undefined): string {
  const missing = index.missing.filter((list) =>
    operator ? !list.operator || list.operator === operator : isCrawlerList(list),
  );
  return missing.length > 10 ? `${missing.length} lists` : `these lists: ${idsOf(missing)}`;
}

function oldListsNamed(index: RangeIndex, lists: readonly RangeSource[], time: number): string {
  const old = lists.filter(({ id }) => !index.isCurrent(id, time));
  return idsOf(old, "or");
}

function explainUnnamed(index: RangeIndex, judgement: Judgement, dns: DnsEvidence): string | undefined {
  const { reason, source, operator } = judgement;
  switch (reason) {
    case "private-address":
      return "This is a private, local or reserved address. Your log shows a proxy, a load balancer or a masked value rather than the sender.";
    case "cdn-address":
      return `This address is ${source?.name}'s, so your log shows the CDN rather than the sender.`;
    case "no-claim":
      return `The address is ${operatorName(operator ?? "")}'s, by ${source ? `the list ${listNamed(judgement)}` : "its DNS name"}, but no crawler that we can check is named. ${GROUP_CAVEAT}`;
    case "not-listed":
      return "No crawler that we can check is named, and the address is on none of the crawler lists that we hold.";
    case "listing-expired":
      return `The address is on ${listNamed(judgement)}, but in no version within 90 days of the request, and rented addresses change hands.`;
    case "lists-missing":
      return `There is too little evidence. We have never loaded ${missingListsNamed(index, operator)}${dns.status === "answered" || dns.status === "not-needed" ? "" : `, and ${NO_DNS[dns.status]}`}.`;
    default:
      return undefined;
  }
}

/** The explanations of these reasons say by themselves what became of the look-up. */
const TELL_OF_DNS: readonly Reason[] = ["lists-missing", "lists-not-current", "needs-dns"];

/** A sentence to add when DNS could have changed the verdict, and gave nothing to go by. */
export function dnsCaveat({ reason }: Judgement, dns: DnsEvidence): string {
  if (!isUnanswered(dns) || TELL_OF_DNS.includes(reason)) return "";
  return ` Only the lists were used, because ${NO_DNS[dns.status]}.`;
}

/** The verdict in plain words. */
export function explain(
  index: RangeIndex,
  { claim, time }: ParsedRequest,
  judgement: Judgement,
  dns: DnsEvidence,
  blocking: Blocking,
): string {
  const general = explainUnnamed(index, judgement, dns);
  if (general) return general;
  const { reason, source } = judgement;
  if (!claim)
    return `The address is ${operatorName(judgement.operator ?? "")}'s, but it runs customers' code.`;
  const { name } = claim.crawler;
  const { operator, lists, hosts, needed, listsConfirm } = methodsOf(claim.crawler);
  const owner = "owner" in blocking && blocking.cause === "crawler-address" ? blocking.owner : undefined;
  const caveat = owner ? `The address is ${operatorName(owner)}'s.` : PROXY_CAVEAT;
  switch (reason) {
    case "on-crawler-list":
      return `The user agent names ${name}, and the address is on its list, ${listNamed(judgement)}. ${source?.role === "customers" ? `A customer of ${operator.name} sent it.` : GROUP_CAVEAT}`;
    case "confirmed-by-dns":
      return `The user agent names ${name}, and the address has a DNS name of ${source?.id ?? operator.name} that resolves back to it. ${GROUP_CAVEAT}`;
    case "customer-impersonation":
      return `The user agent names ${name}, but the address runs the code of ${operator.name}'s customers, which chooses its own user agent.`;
    case "customer-address":
      return `The address is ${operator.name}'s, but it runs customers' code, so it can't prove that this is ${name}.`;
    case "other-list":
      if (source && claim.crawler.rangeLists.includes(source.id))
        return `The address is ${operator.name}'s, by the list ${listNamed(judgement)}. ${name} is reported to use that list, but this is unconfirmed.`;
      return `The address is ${operator.name}'s, by ${source ? `the list ${listNamed(judgement)}` : "its DNS name"}, but that is not documented for ${name}. ${operator.name} may be passing on someone else's user agent.`;
    case "shared-name":
      return `The address is on none of ${operator.name}'s lists. Others may rightly send the user agent of ${name}, so that does not show a fake.`;
    case "cloud-customer":
      return `The user agent names ${name}, but DNS shows a machine rented by a ${source?.name} customer. ${caveat}`;
    case "operator-space":
      return `The address is in ${operator.name}'s own space, but neither a crawler list nor a crawler's DNS name shows that it is ${name}'s.`;
    case "unlisted-network":
      return `The address is in a network of ${operator.name}'s that has crawled but is on no list, and no DNS name confirms it as ${name}'s.`;
    case "refuted-by-dns":
      return `The user agent names ${name}, but the address ${lists.length > 0 ? `is on none of ${operator.name}'s crawler lists that we hold, and ` : ""}has no DNS name of ${name}'s that resolves back. ${caveat}`;
    case "not-on-current-lists":
      return `The user agent names ${name}, but the address is on none of ${operator.name}'s crawler lists for that date. ${caveat}${builtInNote(index, lists)}`;
    case "outside-operator-space":
      return `The user agent names ${name}, but the address is outside ${operator.name}'s address space. ${caveat}${builtInNote(index, needed)}`;
    case "lists-not-current":
      return `The address is on none of ${operator.name}'s lists that we hold, but we have no version of ${oldListsNamed(index, lists, time)} for ${formatDay(time)}${hosts.length > 0 ? `, and ${NO_DNS[dns.status]}` : ""}.${builtInNote(index, lists)}`;
    case "needs-dns":
      return listsConfirm
        ? `The address is not on the list for ${name}, but ${operator.name} also confirms addresses by DNS, and ${NO_DNS[dns.status]}.`
        : `Only DNS can confirm ${name}, and ${NO_DNS[dns.status]}.`;
    case "no-forward-record":
      return `The address has a DNS name like ${name}'s, but the name has no forward record. Real ones can lack it, and so would a forged one.`;
    case "too-old-for-dns":
      return `The address has no DNS name of ${name}'s today, but the request is over 90 days old, and it may have had one then.`;
    case "masked-address":
      return `The address ends in zeros, as privacy settings leave it, so it may stand for one of ${name}'s.`;
    case "possible-proxy":
      return `The address is not ${name}'s, but it forwards one that is, so it may be a proxy in front of your site.`;
    default:
      return listsConfirm || hosts.length > 0
        ? `Nothing confirms this address as ${name}'s. But we know of no complete list of its addresses, so that does not show a fake.`
        : `We know of no confirmed way to verify ${name} by its address, so a real hit and a fake look the same.`;
  }
}
