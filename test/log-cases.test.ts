import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { audit } from "./support/audit";
import { crawlers } from "./support/cli";
import { hasShared, shared } from "./support/files";
import { offlineEnv } from "./support/site";

const folder = new URL("cases/logs/", import.meta.url);
const USUAL = {
  claims: 6,
  verdicts: { verified: 4, spoofed: 2 },
  refused: 1,
  answer: "refused",
  problems: [],
};
const OTHERS = {
  "masked-addresses.log": { verdicts: { spoofed: 1 }, denyList: [], notices: [{ code: "masked-addresses" }] },
  "unnamed-proxy.log": {
    verdicts: { spoofed: 0 },
    denyList: [],
    notices: [{ trust: "192.0.2.4,192.0.2.10" }],
  },
  "moved-behind-cdn.log": { answer: "unknown", notices: [{ trust: "cloudflare" }] },
  "other-list-refused.log": { refused: 1 },
  "aws-waf-challenge.log": { refused: 2 },
  "plain-then-gzip.log": { problems: [expect.any(String)] },
};
const names = readdirSync(folder);
const proxyOf = (name) =>
  name.startsWith("forwarded") ? "cloudflare" : name.includes("forged") ? "127.0.0.1" : "";

test.each(
  names.filter((name) => !(name in OTHERS) && proxyOf(name) !== "cloudflare" && !name.endsWith(".gz")),
)("%s is read with no format named", async (name) => {
  // The sample lists lack this one of Google's addresses.
  const log = readFileSync(new URL(name, folder), "utf8").replaceAll("66.249.66.70", "66.249.66.7");
  for (const threads of [1, 2])
    expect(await audit(log, { trust: proxyOf(name), threads })).toMatchObject(USUAL);
});

describe.skipIf(!hasShared)("with the real lists", () => {
  const env = offlineEnv({ CRAWLERS_MIRROR: shared("ranges/latest") });

  test.each(names)("%s gives its expected result", async (name) => {
    const trust = proxyOf(name) ? ["--trust-proxy", proxyOf(name)] : [];
    const { json } = await crawlers(["audit", new URL(name, folder).pathname, "--json", ...trust], env);
    expect(json()).toMatchObject(OTHERS[name] ?? USUAL);
  });
});
