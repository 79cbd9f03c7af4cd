import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { crawlerRules } from "@/lib/registry/crawlers";
import { SAMPLE_PREFIXES } from "@/scripts/sample-lists";
import { BROWSER } from "@/test/support/agents";
import { audit, hit } from "@/test/support/audit";
import { reportAsCsv } from "./report-text";

const [REAL, FAKE] = ["66.249.66.1", "203.0.113.7"];
const LOG = hit() + hit(FAKE) + hit("203.0.113.9", { agent: BROWSER }) + hit(REAL, { status: 503 });
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join("");

describe("operators", () => {
  const addressOn = (crawler) =>
    SAMPLE_PREFIXES[crawlerRules.find(({ id }) => id === crawler).rangeLists[0]][0]
      .replace(/\d+(?=\/)/, (n) => +n + 1)
      .split("/")[0];
  const log = LOG + hit(addressOn("gptbot"), { agent: "GPTBot/1.2", status: 403 }).repeat(2);

  test("all are reported, and only the protected count as refused", async () => {
    expect(await audit(log)).toMatchObject({
      claims: 5,
      refused: 1,
      operators: [
        { id: "google", claims: 3, verdicts: { verified: 2, spoofed: 1 } },
        { id: "openai", claims: 2, verdicts: { verified: 2 } },
      ],
    });
    expect(await audit(log, { protect: "gptbot" })).toMatchObject({ claims: 5, refused: 2 });
  });

  test("narrowing the report hides no refusal", async () => {
    expect(await audit(log, { operator: "openai" })).toMatchObject({
      claims: 2,
      refused: 1,
      denyList: [],
      operators: [{ id: "openai" }],
    });
  });

  test("a refusal on another of the operator's lists counts", async () => {
    expect(await audit(hit(addressOn("adsbot-google"), { status: 403 }))).toMatchObject({
      refused: 1,
      verdicts: { "known-address": 1 },
    });
  });

  test.each([undefined, "google"])(
    "another operator's address is never denied (reporting %s)",
    async (operator) => {
      expect(await audit(LOG + hit(addressOn("gptbot")), { operator })).toMatchObject({
        verdicts: { spoofed: 2 },
        denyList: [FAKE],
      });
    },
  );
});

test("an address under NAT64 is the IPv4 address that it holds", async () => {
  expect(await audit(hit(`64:ff9b::${REAL}`) + hit("64:ff9b::cb00:7107"))).toMatchObject({
    verdicts: { verified: 1, spoofed: 1 },
    denyList: [FAKE],
  });
});

test("line ends, blank lines, an encoding, chunks and threads change nothing", async () => {
  const clean = await audit(LOG);
  expect(clean).toMatchObject({ lines: 4, claims: 3, refused: 1, denyList: [FAKE] });
  const ends = fc.constantFrom("\n", "\r\n", "\r", "\n\n", "\r\n \t\r\n");
  await fc.assert(
    fc.asyncProperty(
      ends,
      fc.constantFrom("utf8", "utf16le"),
      fc.integer({ min: 1, max: 300 }),
      fc.integer({ min: 1, max: 5 }),
      async (end, encoding, chunk, threads) => {
        expect(
          await audit(Buffer.from(`\ufeff${end}${LOG.replaceAll("\n", end)}`, encoding), { chunk, threads }),
        ).toEqual(clean);
      },
    ),
    { numRuns: 100, seed: 1 },
  );
});

test("a broken line is shown by number, and never costs its neighbours", async () => {
  const broken = [
    '203.0.113.1 - - [06/Sep "Googlebot\r\n',
    "\r\n",
    hit("crawl.example.com"),
    `${"x".repeat(3e6)}\n`,
  ];
  for (const threads of [1, 4]) {
    expect(await audit(LOG + broken.join("") + LOG, { threads })).toMatchObject({
      claims: 6,
      unreadable: 3,
      unreadableLines: [{ line: 5 }, { line: 7, cause: "host-name" }, { line: 8 }],
    });
  }
});

test("a name in the URL or the referrer is no claim", async () => {
  const log = hit(FAKE, {
    agent: BROWSER,
    path: "/Googlebot",
    referrer: 'https://example.com/\\" \\"Googlebot',
  });
  expect(await audit(log)).toMatchObject({ claims: 0, unreadable: 0 });
});

test.each([
  [hit().replace(/ "-".*/, ""), "no user agents"],
  [hit(REAL, { agent: "-" }), "no user agents"],
  ["Dear Googlebot,\nthis is a letter.", "not an access log"],
  [hit("crawl.example.com"), "HostnameLookups"],
  ["PK\x03\x04", "zip"],
  ["\n", "empty"],
])("what can't show a fake is an error, not a report of none (case %#)", async (log, cause) => {
  expect((await audit(log)).error).toContain(cause);
});

describe("proxies", () => {
  const forwarded = (peer, chain) => hit(peer, { rest: ` "${chain}"` });

  test("a forwarded address counts only behind a trusted proxy, read from the right", async () => {
    const log =
      forwarded("10.0.0.1", `${FAKE}, ${REAL}, 198.51.100.65`) +
      forwarded("10.0.0.1", `${REAL}, ${FAKE}`) +
      forwarded(FAKE, REAL) +
      forwarded("10.0.0.1", "-");
    expect(await audit(log)).toMatchObject({
      verdicts: { inconclusive: 4, spoofed: 0 },
      notices: [{ trust: "private" }, { code: "possible-proxy", trust: FAKE }],
    });
    expect((await audit(log, { trust: "10.0.0.0/8,cloudflare" })).verdicts).toMatchObject({
      verified: 1,
      spoofed: 2,
      inconclusive: 1,
    });
  });

  test.each([
    ["none-verified", hit(FAKE)],
    ["forwards-crawlers", hit() + forwarded(FAKE, REAL) + forwarded(FAKE, "203.0.113.99")],
    ["forwards-crawlers", hit() + forwarded(FAKE, REAL) + forwarded(FAKE, "66.249.66.2"), "private"],
    ["masked", hit() + hit("203.0.113.0")],
    ["many-browsers", hit() + hit(FAKE) + times(20, (n) => hit(FAKE, { agent: `${BROWSER}.${n}` }))],
    ["crawler-address", hit() + hit("192.0.2.100")],
  ])("the deny list leaves an address out: %s", async (why, log, trust = "") => {
    const { denyList, addresses } = await audit(log, { trust });
    expect([denyList, addresses.find(({ verdict }) => verdict === "spoofed").leftOutCause]).toEqual([
      [],
      why,
    ]);
  });

  test("with no proxy declared, a log of fakes alone gives a deny list", async () => {
    expect((await audit(hit(FAKE), { trust: "none" })).denyList).toEqual([FAKE]);
  });
});

test("past the tables' caps the totals stay exact, and the busiest rows stay", async () => {
  const log = times(
    60_000,
    (n) =>
      hit(n % 100 ? `2001:db9::${n.toString(16)}` : FAKE) + hit(REAL, { path: n % 100 ? `/${n}` : "/top" }),
  );
  const report = await audit(log);
  expect(report).toMatchObject({
    verdicts: { verified: 60_000, spoofed: 60_000 },
    capped: ["addresses", "denyList", "crawled.paths"],
    distinct: { denyList: 59_401, "crawled.paths": 59_401 },
  });
  expect([report.addresses[1], report.crawled.paths[0]]).toMatchObject([
    { ip: FAKE, hits: 600 },
    { name: "/top", hits: 600 },
  ]);
});

test("no CSV cell can become a formula", async () => {
  expect(reportAsCsv(await audit(hit(REAL, { path: "=1+1" })))).toContain(`crawled.paths,"'=1+1"`);
});
