import type { Address } from "../net/address";
import type { Period } from "../ranges/coverage";
import type { Listing, RangeIndex } from "../ranges/range-index";
import { methodsOf } from "../registry/methods";
import type { CrawlerRules } from "../registry/schema";
import { NAMES_LAST } from "./dns-method";

function narrow(period: Period, changes: readonly number[], time: number): void {
  for (let at = 0; at < changes.length; at++) {
    const change = changes[at] as number;
    if (change > time) period.until = Math.min(period.until, change);
    else period.from = Math.max(period.from, change);
  }
}

/** Finds the time in which nothing changes that a verdict rests on, so that a sender is judged once for all of it. */
export class SteadyPeriods {
  /** The moments of change for each crawler, and for each set of listings that addresses share. */
  private readonly changes = new Map<CrawlerRules | readonly Listing[], number[]>();

  constructor(
    private readonly index: RangeIndex,
    private readonly now: number,
  ) {}

  /** It runs from `from` to just before `until`. `hops` are the other addresses that the verdict looks up. */
  around(time: number, crawler: CrawlerRules, peer: Address, hops: readonly Address[]): Period {
    const period = { from: Number.NEGATIVE_INFINITY, until: Number.POSITIVE_INFINITY };
    narrow(period, this.changes.get(crawler) ?? this.findForCrawler(crawler), time);
    for (let hop = 0; hop <= hops.length; hop++) {
      const listings = this.index.listingsEver(hop < hops.length ? (hops[hop] as Address) : peer);
      if (listings.length > 0)
        narrow(period, this.changes.get(listings) ?? this.findForListings(listings), time);
    }
    return period;
  }

  private findForCrawler(crawler: CrawlerRules): number[] {
    const changes = [
      ...methodsOf(crawler).lists.flatMap(({ id }) =>
        this.index.coverage(id).flatMap(({ from, until }) => [from, until + 1]),
      ),
      ...crawler.formerRangeLists.map(({ until }) => Date.parse(until)),
      this.now - NAMES_LAST,
    ];
    this.changes.set(crawler, changes);
    return changes;
  }

  private findForListings(listings: readonly Listing[]): number[] {
    const changes: number[] = [];
    for (const listing of listings)
      changes.push(listing.from, listing.until, listing.confirmsFrom, listing.confirmsUntil + 1);
    this.changes.set(listings, changes);
    return changes;
  }
}
