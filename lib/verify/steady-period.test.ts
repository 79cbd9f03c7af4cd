import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAddress } from "../net/address";
import { historyOf } from "../ranges/history";
import { createRangeIndex } from "../ranges/range-index";
import { crawlerRules } from "../registry/crawlers";
import { fetchedSources } from "../registry/sources";
import { DAY } from "../text/dates";
import { DNS_OFF } from "./dns-evidence";
import { judge } from "./judge";
import { SteadyPeriods } from "./steady-period";

const NOW = Date.now();
const version = (daysAgo, ...prefixes) => ({
  first: NOW - daysAgo * DAY,
  last: NOW - (daysAgo - 3) * DAY,
  prefixes,
});
const index = createRangeIndex(
  Object.fromEntries(
    fetchedSources.map(({ id }, n) => [
      id,
      historyOf([
        version(400 + n, `20.${n}.1.0/24`),
        version(200 + n, `20.${n}.1.0/24`, `20.${n}.2.0/24`),
        version(40, `20.${n}.2.0/24`),
      ]),
    ]),
  ),
);

test("a verdict is the same throughout its steady period", () => {
  const time = fc.integer({ min: 0, max: 600 * 24 }).map((hours) => NOW - hours * 3_600_000);
  const dns = fc.constantFrom(DNS_OFF, { status: "answered", names: [] });
  fc.assert(
    fc.property(
      fc.constantFrom(...crawlerRules),
      fc.nat(3),
      fc.nat(3),
      time,
      dns,
      (crawler, own, hop, at, evidence) => {
        const list = Math.max(
          0,
          fetchedSources.findIndex(({ id }) => id === crawler.rangeLists[0]),
        );
        const [ip, forwarded] = [own, hop].map((block) => `20.${list}.${block}.1`);
        const [address, claim] = [parseAddress(ip), { crawler, onCustomerPlatform: false }];
        const reasonAt = (moment) =>
          judge(index, { address, claim, forwarded, time: moment }, evidence).reason;
        const { from, until } = new SteadyPeriods(index, NOW).around(at, crawler, address, [
          parseAddress(forwarded),
        ]);
        // The present moves on while the test runs, and one edge with it.
        const edges = [Math.max(from, 0), Math.min(until, NOW + 999 * DAY) - 1].filter(
          (edge) => Math.abs(edge - NOW + 90 * DAY) > 1,
        );
        for (const edge of edges) expect(reasonAt(edge)).toBe(reasonAt(at));
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
});
