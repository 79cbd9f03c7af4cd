import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findByAlias } from "@/lib/registry/lookup";
import { fetchedSources, fileNameOf, operators } from "@/lib/registry/sources";
import { verifyLink } from "@/lib/verify/link";
import { readPastedRequest } from "@/lib/verify/pasted-request";
import { verify } from "@/lib/verify/verify";
import { SAMPLE_PREFIXES, sampleBody } from "@/scripts/sample-lists";
import { crawlers } from "./support/cli";
import { startHttp } from "./support/http-server";
import { NOW, sampleIndex } from "./support/lists";
import { offlineEnv } from "./support/site";

const env = offlineEnv();
const json = async (args, input?) => (await crawlers([...args, "--json"], env, input)).json();
const GPTBOT_IP = SAMPLE_PREFIXES.gptbot[0].replace("0/24", "9");
const [, day, month, year] = new Date().toUTCString().split(" ");
const logLine = (ip, forwarded) =>
  `${ip} - - [${day}/${month}/${year}:00:00:00 +0000] "GET / HTTP/1.1" 200 5 "-" "Googlebot/2.1" "${forwarded}"`;

test("verify knows every operator, until --operator narrows it", async () => {
  const args = ["verify", GPTBOT_IP, "--ua", "GPTBot/1.2"];
  expect(await json(args)).toMatchObject({ verdict: "verified", operator: "openai" });
  expect(await json([...args, "--operator", "google"])).toMatchObject({
    verdict: "unlisted",
    crawler: null,
    otherBot: null,
  });
  const file = ["verify", "--file", "-"];
  expect((await json(file, `${GPTBOT_IP} GPTBot/1.2`)).totals.verified).toBe(1);
  expect((await json([...file, "--operator", "google"], `${GPTBOT_IP} GPTBot/1.2`)).totals.unlisted).toBe(1);
  expect((await json(["verify", "203.0.113.7", "--ua", "Wget/1.21"])).otherBot).toMatchObject({
    name: "Wget",
  });
});

test("list filters, and show takes a crawler or an operator", async () => {
  expect(new Set((await json(["list"])).crawlers.map(({ operator }) => operator)).size).toBe(
    operators.length,
  );
  expect((await json(["list", "--operator", "OpenAI", "--purpose", "AI training"])).crawlers).toMatchObject([
    { id: "gptbot" },
  ]);
  expect(await json(["show", "openai"])).toMatchObject({ lists: expect.arrayContaining(["gptbot"]) });
  expect(await json(["show", "GPTBot"])).toMatchObject({ operator: "openai" });
});

test("no operator's name hides a crawler from show", () => {
  const names = operators.flatMap(({ id, name, otherNames }) => [id, name, ...otherNames]);
  expect(names.filter(findByAlias)).toEqual([]);
});

test("a list that hangs is never asked for by a command that does not need it", async () => {
  const asked = [];
  const mirror = await startHttp(({ url }, response) => {
    asked.push(url);
    if (url !== "/bingbot.json") response.end(readFileSync(join(env.CRAWLERS_MIRROR, url)));
  });
  onTestFinished(mirror.close);
  for (const [args, input, lists] of [
    [["verify", "66.249.66.1", "--ua", "Googlebot"], "", 10],
    [["verify", GPTBOT_IP, "--ua", "GPTBot"], "", 7],
    [["verify", "--file", "-"], `66.249.66.1 Googlebot\n${GPTBOT_IP} GPTBot`, 14],
    [["ranges", "--operator", "google", "refresh"], "", 10],
  ]) {
    asked.length = 0;
    expect(await crawlers(args, offlineEnv({ CRAWLERS_MIRROR: mirror.url }), input)).toMatchObject({
      status: 0,
    });
    expect(asked).toHaveLength(lists);
    expect(asked).not.toContain("/bingbot.json");
  }
});

test("only protected lists and the proxies' decide the exit status of a refresh", async () => {
  const partial = offlineEnv();
  for (const source of fetchedSources.slice(10)) rmSync(join(partial.CRAWLERS_MIRROR, fileNameOf(source)));
  const refresh = (...flags) => crawlers(["ranges", "refresh", ...flags], partial);
  expect((await refresh()).status).toBe(0);
  expect(await refresh("--operator", "google")).toMatchObject({ status: 0, stderr: "" });
  expect((await refresh("--operator", "google", "--protect", "gptbot")).status).toBe(2);
  expect((await refresh("--operator", "openai")).status).toBe(2);
  expect((await refresh("--operator", "openai", "--protect", "google")).status).toBe(0);
  rmSync(join(partial.CRAWLERS_MIRROR, "fastly.json"));
  expect((await refresh()).status).toBe(2);
});

test("ranges tells a held list and a built-in one from the others", async () => {
  const shrinking = offlineEnv();
  const refresh = () => crawlers(["ranges", "refresh", "--operator", "openai,kagi", "--json"], shrinking);
  await refresh();
  writeFileSync(
    join(shrinking.CRAWLERS_MIRROR, "gptbot.json"),
    sampleBody("gptbot", ["203.0.113.0/24", SAMPLE_PREFIXES.gptbot[1]], Date.now()),
  );
  const { status, json: read } = await refresh();
  const byId = Object.fromEntries(read().sources.map((source) => [source.id, source]));
  expect(status).toBe(2);
  expect(byId).toMatchObject({
    gptbot: { operator: "openai", held: { prefixCount: 1 } },
    kagibot: { origin: "built-in", sha256: null },
  });
});

test("a peer that forwards a crawler's address may be a proxy, on every row that it sent", async () => {
  const [real, fake] = [logLine("203.0.113.7", "66.249.66.1"), logLine("203.0.113.7", "203.0.113.99")];
  expect((await json(["verify", real])).reason).toBe("possible-proxy");
  const lines = [fake, real, logLine("203.0.113.8", "-"), logLine(GPTBOT_IP, "-")];
  expect((await json(["verify", "--file", "-"], lines.join("\n"))).results).toMatchObject([
    { reason: "possible-proxy", blockable: "nothing", proxyLine: 2 },
    { reason: "possible-proxy", blockable: "nothing" },
    { verdict: "spoofed", blockable: "address" },
    { verdict: "spoofed", blockable: "request" },
  ]);
  const table = 'IP,X-Forwarded-For,User agent\n203.0.113.7,"66.249.66.1, 10.0.0.1",Googlebot';
  expect((await json(["verify", "--file", "-"], table)).results).toMatchObject([
    { reason: "possible-proxy" },
  ]);
});

test("the link to such a verdict gives the same one", async () => {
  const { fields } = await readPastedRequest(
    { ip: logLine("203.0.113.7", "66.249.66.1"), userAgent: "", at: "" },
    NOW,
  );
  const { ua, ...query } = Object.fromEntries(new URL(verifyLink(fields), "http://localhost").searchParams);
  const { request } = await readPastedRequest(
    { ...query, userAgent: ua, pasted: query.pasted.split("-") },
    NOW,
  );
  expect((await verify(sampleIndex(Date.now()), request, undefined)).reason).toBe("possible-proxy");
});

test("on a fresh database, a fake from another operator's address is not called safe to block", async () => {
  const { stdout } = await crawlers(["verify", GPTBOT_IP, "--ua", "Googlebot", "--json"], offlineEnv());
  expect(JSON.parse(stdout)).toMatchObject({ verdict: "spoofed", blockable: "request" });
});
