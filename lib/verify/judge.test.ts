import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { GOOGLEBOT } from "@/test/support/agents";
import { NOW, sampleHistories, sampleIndex } from "@/test/support/lists";
import { historyOf } from "../ranges/history";
import { createRangeIndex } from "../ranges/range-index";
import { sourcesOfOperators, sourcesWithRole } from "../registry/sources";
import { DAY } from "../text/dates";
import { DNS_FAILED, DNS_OFF } from "./dns-evidence";
import { parseRequest } from "./request";
import { resultOf } from "./result";

vi.setSystemTime(NOW);
const NXDOMAIN = { status: "answered", names: [] };
const reasonOf = (index, ip, userAgent, at = NOW, dns = DNS_OFF) =>
  resultOf(index, parseRequest({ ip, userAgent, at }, NOW).value, dns).reason;
const index = sampleIndex();

describe("the rules", () => {
  test.each([
    ["100.64.0.1", GOOGLEBOT, "private-address"],
    ["fd00::1", "", "private-address"],
    ["198.51.100.70", GOOGLEBOT, "cdn-address"],
    ["35.247.243.240", GOOGLEBOT, "on-crawler-list"],
    ["192.0.2.100", GOOGLEBOT, "customer-impersonation"],
    ["192.0.2.100", "Google-Cloud-Tasks AppEngine-Google", "customer-impersonation"],
    ["192.0.2.100", "Google-Cloud-Tasks", "on-crawler-list"],
    ["192.0.2.100", "GoogleMessages", "customer-address"],
    ["192.0.2.100", "", "customer-address"],
    ["192.0.2.70", GOOGLEBOT, "other-list"],
    ["66.249.66.1", "Google-Extended", "other-list"],
    ["66.249.66.1", "", "no-claim"],
    ["203.0.113.7", "", "not-listed"],
    ["203.0.113.7", "Chrome-Lighthouse", "shared-name"],
    ["66.249.1.1", GOOGLEBOT, "operator-space"],
    ["203.208.60.1", GOOGLEBOT, "unlisted-network"],
    ["35.247.0.1", GOOGLEBOT, "not-on-current-lists"],
  ])("%s with %j: %s", (ip, userAgent, reason) => expect(reasonOf(index, ip, userAgent)).toBe(reason));

  test("old lists convict only outside Google's space, and never Google-Agent", () => {
    const later = NOW + 11 * DAY;
    expect(reasonOf(index, "35.247.0.1", GOOGLEBOT, NOW + 10 * DAY)).toBe("not-on-current-lists");
    expect(reasonOf(index, "35.247.0.1", GOOGLEBOT, later, DNS_FAILED)).toBe("lists-not-current");
    expect(reasonOf(index, "203.0.113.7", GOOGLEBOT, later)).toBe("outside-operator-space");
    expect(reasonOf(index, "203.0.113.7", "Google-Agent", later)).toBe("lists-not-current");
  });

  test.each(sourcesOfOperators(["google"]))("without $id, only DNS can convict", ({ id }) => {
    const partial = createRangeIndex({ ...sampleHistories(), [id]: undefined });
    expect(reasonOf(partial, "203.0.113.7", GOOGLEBOT)).toBe("lists-missing");
    expect(reasonOf(partial, "203.0.113.7", GOOGLEBOT, NOW, NXDOMAIN)).toBe("refuted-by-dns");
  });

  test.each(sourcesWithRole("proxy"))("without $id, nothing convicts anyone", ({ id }) => {
    const partial = createRangeIndex({ ...sampleHistories(), [id]: undefined });
    for (const agent of [GOOGLEBOT, "GPTBot", "YandexBot"])
      expect(reasonOf(partial, "203.0.113.7", agent, NOW, NXDOMAIN)).toBe("lists-missing");
  });

  test("DNS does not refute a crawler that has no DNS names", () => {
    expect(reasonOf(index, "203.0.113.7", "Google-Agent", NOW + 11 * DAY, NXDOMAIN)).toBe(
      "lists-not-current",
    );
  });

  test("a listing confirms within 90 days of a version, and in the operator's own network always", () => {
    const reasons = (ip) =>
      [-91, -89, 89, 91].map((days) => reasonOf(index, ip, GOOGLEBOT, NOW + days * DAY, NXDOMAIN));
    expect(reasons("35.247.243.241")).toEqual([
      "listing-expired",
      "on-crawler-list",
      "on-crawler-list",
      "listing-expired",
    ]);
    expect(new Set(reasons("66.249.66.1"))).toEqual(new Set(["on-crawler-list"]));
  });

  test.each([
    ["35.247.243.0", GOOGLEBOT, "masked-address"],
    ["35.247.0.0", GOOGLEBOT, "masked-address"],
    ["203.0.113.0", GOOGLEBOT, "refuted-by-dns"],
    ["203.0.113.0", "YandexBot", "masked-address"],
    ["2001:db8::", "GPTBot", "masked-address"],
    ["2001:db9::", "GPTBot", "not-on-current-lists"],
  ])("%s may be masked, and with %j is %s", (ip, agent, reason) => {
    const result = resultOf(index, parseRequest({ ip, userAgent: agent }, NOW).value, NXDOMAIN);
    expect(result.reason).toBe(reason);
    expect(result.blockable).not.toBe("address");
  });

  test.each([
    ["10.0.0.1, 66.249.66.1", "possible-proxy"],
    ["203.0.113.9", "not-on-current-lists"],
  ])("a peer that forwards %s is %s", (forwarded, reason) => {
    const request = parseRequest({ ip: "203.0.113.7", userAgent: GOOGLEBOT }, NOW).value;
    expect(resultOf(index, { ...request, forwarded }, DNS_OFF).reason).toBe(reason);
  });

  test("with no lists, an address alone is not called unlisted", () => {
    expect(reasonOf(createRangeIndex({}), "66.249.66.1", "")).toBe("lists-missing");
  });

  test("a crawler's former list verifies it only until the move", () => {
    expect(reasonOf(index, "66.249.66.1", "Storebot-Google/1.0", "2026-12-03")).toBe("on-crawler-list");
    expect(reasonOf(index, "66.249.66.1", "Storebot-Google/1.0", "2026-12-05")).toBe("other-list");
  });

  test("a list holds an address if the version before or after the date does", () => {
    fc.assert(
      fc.property(
        fc.array(fc.boolean(), { minLength: 1, maxLength: 7 }),
        fc.integer({ min: -2, max: 16 }),
        (held, day) => {
          const runs = held.map((holds, n) => ({
            first: 2 * n * DAY,
            last: 2 * n * DAY,
            prefixes: [holds ? "66.249.66.0/27" : "66.249.67.0/27"],
          }));
          const expected = held.findLast((_, n) => 2 * n <= day) || held.find((_, n) => 2 * n > day);
          const reason = reasonOf(
            createRangeIndex({ "common-crawlers": historyOf(runs) }),
            "66.249.66.1",
            GOOGLEBOT,
            day * DAY,
          );
          expect(reason === "on-crawler-list").toBe(Boolean(expected));
        },
      ),
    );
  });
});
