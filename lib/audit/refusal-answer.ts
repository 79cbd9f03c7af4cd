import { saysNoProxy } from "../net/proxies";
import { formatList, plural } from "../text/format";
import { type AuditContext, countHits, type HitKind, type JudgedHits, rowsWhere } from "./judged-hits";
import { countKindsBy } from "./queries/breakdown";
import type { AuditReport } from "./report";
import { protectedGroups } from "./scope";

/** Hits that may be refusals of a real, protected crawler. */
export interface RefusalDoubt {
  /** The reason of an inconclusive verdict, a response that the log leaves open, or a gap in the log itself. */
  cause: string;
  hits: number;
}

export interface RefusalAnswer {
  /** `clear` only if nothing that was unread or unjudged could be a refusal. */
  answer: "refused" | "clear" | "unknown";
  refusalDoubts: RefusalDoubt[];
  /** The protected operators and crawlers that have no real hit in the log. */
  unseen: string[];
}

/** What a log lacks, whoever its hits are from. */
export interface LogGaps {
  unreadable: number;
  /** Hits that have no place for a user agent. */
  agentless: number;
  problems: readonly string[];
}

/** A protected crawler's hit from its operator's addresses. */
export function isRealProtected({ isProtected, verdict, reason, response }: HitKind): boolean {
  return isProtected && response !== "error-entry" && (verdict === "verified" || reason === "other-list");
}

export function isRefusal(kind: HitKind): boolean {
  return kind.response === "refused" && isRealProtected(kind);
}

/** What hides whether such hits are refusals of a real crawler, if anything does. */
function doubtAbout(kind: HitKind): string | undefined {
  const { isProtected, verdict, reason, response } = kind;
  if (!isProtected || response === "answered" || isRefusal(kind)) return undefined;
  if (response === "error-entry") return verdict === "spoofed" ? undefined : response;
  if (verdict !== "inconclusive" && !isRealProtected(kind)) return undefined;
  return response === "refused" ? reason : response;
}

/** Refused fakes from an address that behaves like the site's own proxy, and so may be real crawlers. */
function refusedBehindProxy(judged: JudgedHits): number {
  const { address, addresses, signs } = judged;
  const rows = rowsWhere(
    judged,
    (kind) => kind.isProtected && kind.verdict === "spoofed" && kind.response === "refused",
  );
  const isProxy = new Map<number, boolean>();
  return rows.filter((row) => {
    const id = address[row] as number;
    if (!isProxy.has(id)) isProxy.set(id, signs.signOf(addresses.addressOf(id)) === "many-browsers");
    return isProxy.get(id);
  }).length;
}

export function answerRefusals(
  judged: JudgedHits,
  { protect, proxies }: AuditContext,
  gaps: LogGaps,
): RefusalAnswer {
  const refused = countHits(judged, isRefusal);
  const refusalDoubts = [
    ...countKindsBy(judged.kinds, doubtAbout).map(({ name, hits }) => ({ cause: name, hits })),
    { cause: "many-browsers", hits: saysNoProxy(proxies) ? 0 : refusedBehindProxy(judged) },
    { cause: "no-agent-field", hits: gaps.agentless },
    { cause: "unreadable", hits: gaps.unreadable },
    // Each refusal that was counted may have an error entry of its own.
  ].filter(({ cause, hits }) => hits > (cause === "error-entry" ? refused : 0));
  const unseen = protectedGroups(protect)
    .filter(
      ({ crawlers }) =>
        countHits(judged, (kind) => isRealProtected(kind) && crawlers.includes(kind.crawler.id)) === 0,
    )
    .map(({ id }) => id);
  const isClear = gaps.problems.length === 0 && unseen.length === 0 && refusalDoubts.length === 0;
  return { answer: refused > 0 ? "refused" : isClear ? "clear" : "unknown", refusalDoubts, unseen };
}

const NAME_THE_PROXY = "Log the sender's address, and name your proxies.";
const GET_THE_LISTS = "Refresh the lists, or import the versions from that time.";
const CHECK_DNS = "Run the DNS check, unless it has answered.";
const READ_THE_RULE = "Find the rule that refused them, and see whether it would refuse the real crawler.";

const STEPS: Record<string, string> = {
  "cdn-address": `A CDN hides the sender. ${NAME_THE_PROXY}`,
  "private-address": `A proxy hides the sender. ${NAME_THE_PROXY}`,
  "trusted-proxy": "No sender was read behind your proxy. Log X-Forwarded-For, or give the log's format.",
  "possible-proxy": 'The peer may be your proxy. Name your proxies, or give "none".',
  "many-browsers":
    'Their address also sends much of your other traffic, so it may be your proxy. Log the sender\'s address, or give "none" as your proxies.',
  "masked-address": "The addresses look masked. Audit a log with whole addresses.",
  "lists-missing": "A list has never loaded. Refresh the lists.",
  "lists-not-current": `No list covers their dates. ${GET_THE_LISTS}`,
  "listing-expired": `The addresses were listed only at another time. ${GET_THE_LISTS}`,
  "needs-dns": "Only DNS can tell. Run the DNS check with a working resolver.",
  "operator-space": `They came from the operator's own network. ${CHECK_DNS} ${READ_THE_RULE}`,
  "unlisted-network": `They came from a network that has crawled. ${CHECK_DNS} ${READ_THE_RULE}`,
};

export function describeDoubt({ cause, hits }: RefusalDoubt): string {
  if (cause === "unreadable") return `${plural(hits, "line")} that may hold a claim could not be read.`;
  if (cause === "no-status")
    return `The log has no status for ${plural(hits, "hit")} that may be real. Log the status, or if this is a firewall's log, audit the server's.`;
  if (cause === "error-entry")
    return `Caddy logged ${plural(hits, "error")} for hits that may be real. Turn on the access log for every site.`;
  if (cause === "no-agent-field")
    return `The user agent was not logged for ${plural(hits, "hit")}. Log it, or leave that part out.`;
  if (cause === "no-method")
    return `${plural(hits, "hit")} that may be real got 405, which refuses a GET. Log the method.`;
  if (cause === "two-statuses")
    return `Two columns may hold the status, and they disagree on ${plural(hits, "hit")} that may be real. Name the right one in the log's format, as in status=4, or on the page's preview.`;
  if (cause === "possible-challenge")
    return `${plural(hits, "hit")} that may be real got 202, which a firewall's challenge also sends. Look in the firewall's log.`;
  const step = STEPS[cause] ?? `No address shows whether such a hit is real. ${READ_THE_RULE}`;
  return `${plural(hits, "refused claim")} could not be judged. ${step}`;
}

/** What is known when the answer is `unknown`. */
export function describeUnknown({ protected: { crawlers, hits }, unseen, problems }: AuditReport): string {
  const names = protectedGroups(crawlers).flatMap(({ id, name }) => (unseen.includes(id) ? name : []));
  const shown = names.length > 5 ? [...names.slice(0, 4), `${names.length - 4} others`] : names;
  return [
    hits > 0 && `No refusal shows among ${plural(hits, "real hit")}.`,
    names.length > 0 &&
      `The log has no verified hit from ${formatList(shown, "or")}, which is also how a block in front of this server looks.`,
    problems.length > 0 && "Part of the log could not be read.",
  ]
    .filter(Boolean)
    .join(" ");
}
