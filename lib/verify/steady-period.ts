import type { Address } from "../net/address";
import type { Period } from "../ranges/coverage";
import type { RangeIndex } from "../ranges/range-index";
import { methodsOf } from "../registry/methods";
import type { CrawlerRules } from "../registry/schema";
import { NAMES_LAST } from "./dns-method";

/**
 * The time around `time` in which nothing changes that a verdict on a crawler's claim rests on, from
 * `from` to just before `until`. `addresses` are the sender's and any that the verdict also looks up.
 */
export function steadyPeriod(
  index: RangeIndex,
  crawler: CrawlerRules,
  addresses: readonly Address[],
  time: number,
  now: number,
): Period {
  const period = { from: Number.NEGATIVE_INFINITY, until: Number.POSITIVE_INFINITY };
  const changesAt = (moment: number): void => {
    if (moment <= time) period.from = Math.max(period.from, moment);
    else period.until = Math.min(period.until, moment);
  };
  for (const address of addresses) {
    for (const { from, until, confirmsFrom, confirmsUntil } of index.listingsEver(address)) {
      changesAt(from);
      changesAt(until);
      changesAt(confirmsFrom);
      changesAt(confirmsUntil + 1);
    }
  }
  for (const { id } of methodsOf(crawler).lists) {
    for (const { from, until } of index.coverage(id)) {
      changesAt(from);
      changesAt(until + 1);
    }
  }
  for (const { until } of crawler.formerRangeLists) changesAt(Date.parse(until));
  changesAt(now - NAMES_LAST);
  return period;
}
