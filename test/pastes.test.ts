import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { searchSite } from "@/lib/site/search";
import cases from "./cases/pastes.json";
import { crawlers } from "./support/cli";
import { startDns } from "./support/dns-server";
import { offlineEnv } from "./support/site";

const env = offlineEnv();
const file = (text, ...flags) => crawlers(["verify", "--file", "-", "--json", ...flags], env, text);

test.each(cases)("$why", async ({ text, verdict, ip }) => {
  const single = await crawlers(["verify", text, "--json"], env);
  const { results } = (await file(text)).json();
  const hits = await searchSite(text.replaceAll("\n", " "), Date.now());
  if (verdict === null) {
    const both = [{ ip: "66.249.66.1" }, { ip: "203.0.113.7" }];
    expect(single.status).toBe(2);
    expect(single.json()).toMatchObject({ doubt: "several-addresses", choices: both });
    expect(results).toMatchObject(both);
    return expect(hits).toMatchObject(
      both.map((one) => ({ path: `/verify?ip=${one.ip}&pasted=ip`, exact: false })),
    );
  }
  expect(single.json()).toMatchObject({ verdict, ip, read: { ip } });
  expect(results).toMatchObject([{ verdict, ip }]);
  expect(hits).toMatchObject([{ path: expect.stringContaining(`ip=${ip}`), exact: true }]);
});

test("a proxy's advice names the address that it forwarded", async () => {
  const { advice } = (await crawlers(["verify", cases[8].text, "--json"], env)).json();
  expect(advice).toContain("66.249.66.1");
});

test("a shell takes a client's user agent in an offered command as text", async () => {
  const agent = "Mozilla/5.0 ('; echo $HOME `id`)";
  const { stderr } = await crawlers(["verify", `203.0.113.7 or 203.0.113.8 ua="${agent}"`], env);
  const command = stderr.split("\n").find((line) => line.includes("crawlers verify"));
  expect(execFileSync("sh", ["-c", `crawlers() { printf %s "$4"; }; ${command}`], { encoding: "utf8" })).toBe(
    agent,
  );
});

test("a search that the field may have cut gives no verdict", async () => {
  expect(await searchSite("IP: 203.0.113.7 ".padEnd(4096, "x"), Date.now())).toMatchObject([
    { path: "/verify", exact: false },
  ]);
});

test.each([
  "203.0.113.7 crawl-1.googlebot.com\n66.249.66.1 crawl-1.googlebot.com",
  "IP,Browser,Kind\n203.0.113.7,Chrome,Googlebot\n66.249.66.1,Chrome,Googlebot",
  "Googlebot was blocked\n203.0.113.7\n66.249.66.1",
  "IP,Note\n203.0.113.7,says Googlebot\n66.249.66.1,says Googlebot",
])("in %j, a name outside the user agent keeps a stranger from being cleared", async (text) => {
  expect((await file(text)).json().results).toMatchObject([
    { error: expect.any(String), namedApart: "googlebot" },
    { verdict: "known-address" },
  ]);
});

test("a file's ambiguous dates are asked about, and --dates answers", async () => {
  const text = "IP,User agent,Date\n66.249.66.1,Googlebot,06/09/2026";
  expect((await file(text)).json()).toMatchObject({
    question: { code: "ambiguous" },
    totals: { verified: 1 },
  });
  const answered = (await file(text, "--dates", "day-first")).json();
  expect(answered.results).toMatchObject([{ at: "2026-09-06" }]);
  expect(answered.question).toBeUndefined();
});

test.each([
  ["failed", { "203.0.113.7": { fails: "servfail" } }],
  ["unreliable", { "198.41.0.4": { ptr: [] } }],
])("a look-up that is %s is told of, for one request and for a file", async (status, zone) => {
  const dns = await startDns(zone);
  onTestFinished(dns.close);
  for (const args of [["203.0.113.7"], ["--file", "-"]]) {
    const run = (...flags) =>
      crawlers(["verify", ...args, "--json", ...flags], { ...env, CRAWLERS_DNS: dns.address }, "203.0.113.7");
    const [failing, off] = [await run(), await run("--no-dns")];
    const [result, plain] = [failing, off].map(({ json }) => json().results?.[0] ?? json());
    expect(result.evidence.dns.status).toBe(status);
    expect(result.explanation).not.toBe(plain.explanation);
    expect(failing.stderr.length).toBeGreaterThan(off.stderr.length);
  }
});
