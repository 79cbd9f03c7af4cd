import { CUSTOM } from "../logs/fields";
import { formatAddress } from "../net/address";
import type { RangeSource } from "../registry/schema";
import { findSource, isCrawlerList } from "../registry/sources";
import { formatCount, formatList, plural } from "../text/format";
import type { AddressReports } from "./address-report";
import { MOST_PATHS } from "./hit-table";
import { countHits, type JudgedHits } from "./judged-hits";
import type { LogReport } from "./log-report";
import type { RefusalDoubt } from "./refusal-answer";

export interface AuditNotice {
  code:
    | "known-proxy"
    | "possible-proxy"
    | "no-sender"
    | "masked-addresses"
    | "lists-missing"
    | "deny-list-unchecked"
    | "lists-not-current"
    | "no-status"
    | "dns-failed"
    | "cut-agents"
    | "copied-file"
    | "format-unused"
    | "paths-overflow";
  text: string;
  /** Proxies to trust, where that is the fix. */
  trust?: string;
}

export interface NoticeFacts {
  judged: JudgedHits;
  logs: LogReport;
  claims: number;
  doubts: readonly RefusalDoubt[];
  possibleProxies: AddressReports["possibleProxies"];
  /** The lists that have never loaded, and the operators whose lists the report rests on. */
  missing: readonly RangeSource[];
  concerned: readonly string[];
  hasDenyList: boolean;
  pathless: number;
  cutAgents: number;
  dnsFailures: number;
  hasFormat: boolean;
}

const MANY = 0.1;
const LOG_THE_SENDER =
  "Log X-Forwarded-For, or restore the sender's address with nginx's real_ip module or Apache's mod_remoteip. If the log already holds it, name its column.";

function claimsWith({ judged }: NoticeFacts, reason: string): number {
  return countHits(judged, (kind) => kind.isReported && kind.reason === reason);
}

function shareOf(hits: number, { claims }: NoticeFacts): string {
  return `${formatCount(hits)} of ${plural(claims, "claim")}`;
}

function onKnownProxies(facts: NoticeFacts): AuditNotice | undefined {
  const { judged, claims, doubts } = facts;
  const reasons = ["private-address", "cdn-address"];
  const proxied = reasons.reduce((sum, reason) => sum + claimsWith(facts, reason), 0);
  const hidesRefusals = doubts.some(({ cause }) => reasons.includes(cause));
  if (!hidesRefusals && (proxied === 0 || proxied < MANY * claims)) return undefined;
  const proxies = [...judged.signs.known];
  const names = formatList(proxies.map((name) => findSource(name)?.name ?? "private addresses"));
  const fact = `${proxied > 0 ? shareOf(proxied, facts) : "Some claims"} came through ${names}, which hides the sender.`;
  if (!judged.signs.hasForwarded) return { code: "known-proxy", text: `${fact} ${LOG_THE_SENDER}` };
  const text = `${fact} The log has forwarded addresses, which count once you trust the proxy.`;
  return { code: "known-proxy", text, trust: proxies.join(",") };
}

function onPossibleProxies({ possibleProxies: { rows, distinct } }: NoticeFacts): AuditNotice | undefined {
  if (distinct === 0) return undefined;
  const shown = rows.map(({ address }) => formatAddress(address));
  const names = formatList(
    distinct > shown.length ? [...shown, `${formatCount(distinct - shown.length)} more`] : shown,
  );
  return {
    code: "possible-proxy",
    text: `${distinct > 1 ? `Are ${names} your proxies` : `Is ${names} your proxy`}? Claims from there forward a real crawler's address, which a fake can do too, so they are not judged. If you have no proxy, give "none" as your proxies. Trust only an address that you know to be yours.`,
    trust: shown.join(","),
  };
}

function onVerdicts(facts: NoticeFacts): AuditNotice[] {
  const notices: AuditNotice[] = [];
  const share = (hits: number): string => shareOf(hits, facts);
  const withReason = (reason: string): number => claimsWith(facts, reason);
  const missing = facts.missing.filter(({ operator }) => !operator || facts.concerned.includes(operator));
  const masked = withReason("masked-address");
  if (masked > 0) {
    notices.push({
      code: "masked-addresses",
      text: `The addresses look masked: they end in zeros, as privacy settings leave them. So ${share(masked)} can't be judged, and no such address goes on the deny list. Audit a log with whole addresses.`,
    });
  }
  const unnamed = withReason("trusted-proxy");
  if (unnamed > 0)
    notices.push({
      code: "no-sender",
      text: `${share(unnamed)} came from a trusted proxy with no sender that we could read. ${LOG_THE_SENDER}`,
    });
  if (missing.length > 0) {
    notices.push({
      code: "lists-missing",
      text: `These lists have never loaded, so some claims can't be judged: ${formatList(missing.map(({ id }) => id))}.`,
    });
  }
  const undated = withReason("lists-not-current");
  if (undated > 0) {
    notices.push({
      code: "lists-not-current",
      text: `${share(undated)} are inconclusive because the stored lists are stale for their dates. Refresh the lists, or import the versions from that time. A DNS check helps only for crawlers that have DNS names.`,
    });
  }
  if (facts.dnsFailures > 0) {
    notices.push({
      code: "dns-failed",
      text: `DNS failed for ${plural(facts.dnsFailures, "address", "addresses")}, whose claims are judged by the lists alone. Check the resolver, and run the DNS check again.`,
    });
  }
  // A list that has never loaded can't keep its crawler's addresses off the deny list.
  const unchecked = facts.missing.filter(isCrawlerList).map(({ id }) => id);
  if (facts.hasDenyList && unchecked.length > 0) {
    notices.push({
      code: "deny-list-unchecked",
      text: `The deny list may hold another crawler's address, since these lists have never loaded: ${formatList(unchecked)}.`,
    });
  }
  return notices;
}

function onReading({
  judged,
  logs: { files, columns },
  pathless,
  hasFormat,
  cutAgents,
}: NoticeFacts): AuditNotice[] {
  const notices: AuditNotice[] = [];
  const unknown = countHits(
    judged,
    (kind) => kind.isReported && kind.verdict === "verified" && kind.response === "no-status",
  );
  if (unknown > 0) {
    notices.push({
      code: "no-status",
      text: `The log has no status for ${plural(unknown, "verified hit")}, so a refusal there can't be seen.`,
    });
  }
  const [copy, ...otherCopies] = files.filter(({ skipped }) => skipped === "copy");
  if (copy) {
    const others =
      otherCopies.length > 0 ? ` The same goes for ${plural(otherCopies.length, "other file")}.` : "";
    notices.push({
      code: "copied-file",
      text: `The hits of ${copy.name} are also in ${copy.copyOf}, and are counted once.${others}`,
    });
  }
  if (hasFormat && !columns.some(({ format }) => format === CUSTOM)) {
    notices.push({
      code: "format-unused",
      text: "The format that you gave fits no line, so the log was read without it.",
    });
  }
  if (pathless > 0) {
    notices.push({
      code: "paths-overflow",
      text: `The log has more paths than the audit keeps (up to ${formatCount(MOST_PATHS)}), so ${plural(pathless, "hit")} are in no table of paths. The totals are exact.`,
    });
  }
  if (cutAgents > 0) {
    notices.push({
      code: "cut-agents",
      text: `The log has cut the user agent of ${plural(cutAgents, "hit")} short. A smartphone crawler gives its name at the end, so its hits may be missing from every count. Log 256 characters or more.`,
    });
  } else if (columns.some(({ format }) => format === "haproxy")) {
    notices.push({
      code: "cut-agents",
      text: "HAProxy cuts captured headers. With a len under 256, Googlebot Smartphone's name is lost and its hits are missed.",
    });
  }
  return notices;
}

/** What limits the report, and what to do about it. */
export function noticesOn(facts: NoticeFacts): AuditNotice[] {
  return [
    onKnownProxies(facts) ?? [],
    onPossibleProxies(facts) ?? [],
    onVerdicts(facts),
    onReading(facts),
  ].flat();
}
