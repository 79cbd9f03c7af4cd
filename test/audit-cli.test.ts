import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fetchedSources, fileNameOf } from "@/lib/registry/sources";
import { hit } from "./support/audit";
import { crawlers } from "./support/cli";
import { confirmed, startDns } from "./support/dns-server";
import { hasShared, scratchDir, shared } from "./support/files";
import { offlineEnv } from "./support/site";

const env = offlineEnv();
const LOG = hit() + hit("203.0.113.7");
const OLD = LOG.replaceAll("06/Sep", "05/Sep");

function saved(name, content) {
  const path = join(scratchDir(), name);
  writeFileSync(path, content);
  return path;
}

test.skipIf(!hasShared)("the real logs give the expected totals", async () => {
  const real = offlineEnv({ CRAWLERS_MIRROR: shared("ranges/latest") });
  for (const [name, totals] of Object.entries(JSON.parse(readFileSync(shared("logs/expected.json"), "utf8"))))
    expect(
      (
        await crawlers(["audit", shared("logs", name), "--operator", "google", "--no-dns", "--json"], real)
      ).json(),
    ).toMatchObject(totals);
});

test("a file large enough for threads adds up with a gzip, and so does a pipe", async () => {
  const [big, old] = [saved("big.log", LOG.repeat(500_000)), saved("old.gz", gzipSync(OLD))];
  const { json } = await crawlers(["audit", big, old, "--json"], env);
  expect(json()).toMatchObject({ lines: 1_000_002, verdicts: { verified: 500_001, spoofed: 500_001 } });
  expect((await crawlers(["audit", "-", old, "--json"], env, gzipSync(LOG))).json().claims).toBe(4);
});

test("DNS moves a confirmed address's hits in every table, and off the deny list", async () => {
  const dns = await startDns(confirmed("203.0.113.8", "crawl-203-0-113-8.googlebot.com"));
  const log = LOG + hit("203.0.113.8", { status: 403, path: "/new" }).repeat(2);
  const deny = saved("deny.txt", "");
  const withDns = { ...env, CRAWLERS_DNS: dns.address };
  expect((await crawlers(["audit", "-", "--json", "--no-dns"], withDns, log)).json().refused).toBe(0);
  expect(dns.queries).toEqual([]);
  expect((await crawlers(["audit", "-", "--json", "--deny-list", deny], withDns, log)).json()).toMatchObject({
    verdicts: { verified: 3, spoofed: 1 },
    refusals: { paths: [{ name: "/new", hits: 2 }] },
  });
  expect(readFileSync(deny, "utf8")).toBe("203.0.113.7\n");
  dns.close();
});

test("DNS settles a refused claim that the lists leave open, either way", async () => {
  const dns = await startDns(confirmed("203.0.113.8", "msnbot-1.search.msn.com"));
  const agent = "bingbot/2.0";
  const answerFor = async (ip, ...flags) => {
    const today = new Date().toUTCString().split(" ").slice(1, 4).join("/");
    const log =
      hit() +
      hit(ip, { agent: ip.endsWith("8") ? agent : "YandexBot/3.0", status: 403 }).replace(
        "06/Sep/2026:12",
        `${today}:00`,
      );
    const args = ["audit", "-", "--json", "--protect", "google,microsoft,yandex", ...flags];
    const { refused, refusalDoubts } = (
      await crawlers(args, { ...env, CRAWLERS_DNS: dns.address }, log)
    ).json();
    return [refused, refusalDoubts.length];
  };
  expect(await answerFor("203.0.113.8", "--no-dns")).toEqual([0, 1]);
  expect(await answerFor("203.0.113.8")).toEqual([1, 0]);
  expect(await answerFor("203.0.113.9", "--no-dns")).toEqual([0, 1]);
  expect(await answerFor("203.0.113.9")).toEqual([0, 0]);
  dns.close();
});

test("a peer that forwards a crawler's address stays unjudged after DNS too", async () => {
  const dns = await startDns(confirmed("203.0.113.8", "crawl-203-0-113-8.googlebot.com"));
  const log = LOG + hit("203.0.113.9", { rest: ' "66.249.66.2"' });
  const report = (
    await crawlers(["audit", "-", "--json"], { ...env, CRAWLERS_DNS: dns.address }, log)
  ).json();
  dns.close();
  expect(report).toMatchObject({
    dns: { answered: 2 },
    verdicts: { spoofed: 1, inconclusive: 1 },
    denyList: ["203.0.113.7"],
  });
});

test("a mirror with only Google's and the proxies' lists still gives a deny list", async () => {
  const mirror = scratchDir();
  for (const source of fetchedSources.filter(({ operator }) => operator === "google" || operator === null))
    copyFileSync(join(env.CRAWLERS_MIRROR, fileNameOf(source)), join(mirror, fileNameOf(source)));
  const { json } = await crawlers(["audit", "-", "--json"], offlineEnv({ CRAWLERS_MIRROR: mirror }), LOG);
  expect(json()).toMatchObject({ denyList: ["203.0.113.7"], notices: [{ code: "deny-list-unchecked" }] });
});

test.each([
  [hit(), 0],
  [hit() + hit(undefined, { status: 503 }), 1],
  [hit() + hit("10.0.0.1", { status: 403 }), 2],
  [hit("203.0.113.7"), 2],
])("--check is silent only when all is well (case %#)", async (log, exit) => {
  const { status, stdout } = await crawlers(["audit", "-", "--check"], env, log);
  expect([status, stdout === ""]).toEqual([exit, exit === 0]);
});

test("a folder is read whole, without its error log or a second copy", async () => {
  const folder = scratchDir();
  const error = "2026/09/06 12:00:00 [error] 7#7: *1 open() failed, client: 203.0.113.7\n";
  const files = {
    "access.log": LOG,
    "access.log.1": OLD,
    "access.log.1.gz": gzipSync(OLD),
    "error.log": error,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const { status, json } = await crawlers(["audit", folder, "--json"], env);
  expect([status, json().claims, json().files.map(({ skipped }) => skipped)]).toEqual([
    0,
    4,
    [undefined, undefined, "copy", "not-an-access-log"],
  ]);
});

test("an inferred reading gives a deny list only once it is confirmed", async () => {
  const log = ["66.249.66.1", "203.0.113.7"].map((ip) => `200|1788696000|${ip}|/a|Googlebot/2.1\n`).join("");
  const deny = saved("deny.txt", "192.0.2.1\n");
  const first = await crawlers(["audit", "-", "--json", "--deny-list", deny], env, log);
  expect([first.status, first.json().denyList, readFileSync(deny, "utf8")]).toEqual([2, [], "192.0.2.1\n"]);
  const flags = ["--deny-list", deny, "--log-format", first.json().columns[0].confirm];
  expect((await crawlers(["audit", "-", ...flags], env, log)).status).toBe(0);
  expect(readFileSync(deny, "utf8")).toBe("203.0.113.7\n");
});

test("a resolver that fails is named", async () => {
  const dns = await startDns({});
  dns.close();
  const { json } = await crawlers(["audit", "-", "--json"], { ...env, CRAWLERS_DNS: dns.address }, LOG);
  expect(json()).toMatchObject({ dns: { open: 1, failed: 1 }, notices: [{ code: "dns-failed" }] });
});

test("a bad file fails the run and is named, and the others are still reported", async () => {
  const { status, stdout, stderr } = await crawlers(
    ["audit", "-", saved("cut.gz", gzipSync(LOG).subarray(0, 30))],
    env,
    LOG,
  );
  expect([status, stdout, stderr]).toEqual([
    2,
    expect.stringContaining("1 spoofed hit"),
    expect.stringContaining("cut.gz: The gzip"),
  ]);
});

test("a log can't drive the terminal", async () => {
  for (const flags of [[], ["--json"], ["--csv"]]) {
    const { stdout } = await crawlers(
      ["audit", "-", ...flags],
      env,
      hit("66.249.66.1", { path: "/\x1b[2J\u009b" }),
    );
    expect([stdout.includes("[2J"), stdout.includes("\x1b"), stdout.includes("\u009b")]).toEqual([
      true,
      false,
      false,
    ]);
  }
});
