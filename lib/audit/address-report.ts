import { formatAddress } from "../net/address";
import { keyOf } from "../net/address-key";
import { saysNoProxy } from "../net/proxies";
import { describeSparing } from "../verify/advice";
import { blockingOf } from "../verify/blocking";
import { DNS_OFF } from "../verify/dns-evidence";
import { VERDICTS, type Verdict } from "../verify/verdicts";
import { type AuditContext, countHits, groupsOf, type JudgedHits } from "./judged-hits";
import { type AddressRow, AddressTotals } from "./queries/address-rows";
import { formatSecond, verdictGroupsOf } from "./queries/timeline";
import { isRealProtected } from "./refusal-answer";

/** The causes that show only in the whole log. */
const LOG_CAUSES = {
  "also-verified": "Other hits from it are verified.",
  "none-verified": "No claim in this log is verified, so it may be your own proxy, passing on real crawlers.",
  "forwards-crawlers": "It forwards requests from crawlers' addresses, so it may be your own proxy.",
  "many-browsers":
    "It also sends much of your other traffic, from many browsers, so it may be your own proxy.",
  "columns-unconfirmed": "The log's columns were inferred, and are not confirmed yet.",
};
type LogCause = keyof typeof LOG_CAUSES;

export interface AddressReport {
  ip: string;
  verdict: Verdict;
  reason: string;
  /** The crawler that it named first. */
  crawler: string;
  hits: number;
  first: string;
  last: string;
  /** Why a spoofed address is not on the deny list. */
  leftOutCause?: LogCause | Extract<ReturnType<typeof blockingOf>, { cause: string }>["cause"];
  leftOut?: string;
}

export interface AddressReports {
  rows: AddressReport[];
  /** How many rows there would be with no cap, and how many of them spoofed. */
  distinct: number;
  spoofed: number;
  /** Peers that forward a crawler's address, while the user has named no proxies. */
  possibleProxies: { rows: AddressRow[]; distinct: number };
}

export const MOST_SPOOFED = 50_000;
const MOST_OTHERS = 10_000;
const MOST_PROXIES = 10;

export function reportAddresses(
  judged: JudgedHits,
  context: AuditContext,
  isConfirmed: boolean,
): AddressReports {
  const { index, answers, proxies, now } = context;
  const totals = new AddressTotals(judged, verdictGroupsOf(judged));
  const proxied = new AddressTotals(
    judged,
    groupsOf(judged, ({ reason }) => (reason === "possible-proxy" ? 0 : -1)),
  );
  const hasVerified =
    countHits(judged, (kind) => (kind.isReported && kind.verdict === "verified") || isRealProtected(kind)) >
    0;

  function signOfProxy({ id, address }: AddressRow): LogCause | undefined {
    if (proxied.hitsOf(id, 0) > 0) return "forwards-crawlers";
    return hasVerified ? judged.signs.signOf(address) : "none-verified";
  }

  function spare(row: AddressRow, report: AddressReport): void {
    const { id, address, kind, first, last } = row;
    const listings =
      index.listingsEver(address).length === 0
        ? []
        : [first, last].flatMap((second) => index.listingsAt(address, 1000 * second));
    const judgement = { verdict: "spoofed" as const, operator: kind.crawler.operator, listings };
    const blocking = blockingOf(index, {
      address,
      judgement,
      dns: answers.get(keyOf(address)) ?? DNS_OFF,
      now,
    });
    if (blocking.blockable !== "address") {
      Object.assign(report, {
        leftOutCause: blocking.cause,
        leftOut: `Not safe to block: ${describeSparing(blocking)}.`,
      });
      return;
    }
    const cause =
      totals.hitsOf(id, VERDICTS.indexOf("verified")) > 0
        ? "also-verified"
        : ((saysNoProxy(proxies) ? undefined : signOfProxy(row)) ??
          (isConfirmed ? undefined : "columns-unconfirmed"));
    if (cause) Object.assign(report, { leftOutCause: cause, leftOut: LOG_CAUSES[cause] });
  }

  function reportOf(row: AddressRow): AddressReport {
    const { verdict, reason, crawler } = row.kind;
    const [first, last] = [formatSecond(row.first), formatSecond(row.last)];
    const report = {
      ip: formatAddress(row.address),
      verdict,
      reason,
      crawler: crawler.id,
      hits: row.hits,
      first,
      last,
    };
    if (verdict === "spoofed") spare(row, report);
    return report;
  }

  const tops = VERDICTS.map((verdict, group) =>
    totals.top(group, verdict === "spoofed" ? MOST_SPOOFED : MOST_OTHERS),
  );
  return {
    rows: tops.flatMap(({ rows }) => rows.map(reportOf)).sort((a, b) => b.hits - a.hits),
    distinct: tops.reduce((sum, { distinct }) => sum + distinct, 0),
    spoofed: tops[VERDICTS.indexOf("spoofed")]?.distinct ?? 0,
    possibleProxies: proxied.top(0, MOST_PROXIES),
  };
}
