import { expect, test } from "vitest";
import { audit, hit } from "@/test/support/audit";

test.each([
  ["private-address", hit("10.0.0.1", { status: 403 })],
  ["possible-proxy", hit("203.0.113.9", { status: 503, rest: ' "66.249.66.2"' })],
  ["masked-address", hit("35.247.243.0", { status: 429 })],
  ["unreadable", "Googlebot was here\n"],
])("a doubt of the kind %s gives no all-clear", async (cause, line) => {
  for (const threads of [1, 3])
    expect(await audit(line + hit() + line, { threads })).toMatchObject({
      answer: "unknown",
      refused: 0,
      refusalDoubts: [{ cause, hits: 2 }],
    });
});

test("hits with no status give no all-clear", async () => {
  const format = "$remote_addr|$time_iso8601|$http_user_agent";
  expect(await audit("66.249.66.1|2026-09-06T12:00:00+00:00|Googlebot/2.1\n", { format })).toMatchObject({
    answer: "unknown",
    refusalDoubts: [{ cause: "no-status", hits: 1 }],
  });
});

test("refused fakes, refused unprotected crawlers and served unjudged claims raise no doubt", async () => {
  const log =
    hit() +
    hit("203.0.113.7", { status: 403 }) +
    hit("10.0.0.1") +
    hit("10.0.0.1", { agent: "GPTBot/1.2", status: 403 });
  expect(await audit(log)).toMatchObject({ answer: "clear", refusalDoubts: [] });
});

const AT = "2026-09-06T12:00:00+00:00";
const json = (fields) =>
  `${JSON.stringify({ remote_addr: "66.249.66.1", time: AT, user_agent: "Googlebot/2.1", ...fields })}\n`;
const balanced = (status, actions) =>
  `https 2026-09-06T12:00:00.1Z app/a/1 66.249.66.1:80 - -1 -1 -1 ${status} - 1 1 "GET https://a.example:443/ HTTP/1.1" "Googlebot/2.1" - - - "Root=1" "a.example" "-" 0 2026-09-06T12:00:00.0Z "${actions}" "-" "-"\n`;

test.each([
  [hit(undefined, { status: 405 }), "refused", []],
  [hit(undefined, { status: 405 }).replace("GET", "POST"), "clear", []],
  [hit(undefined, { status: 202 }), "unknown", ["possible-challenge"]],
  [hit(undefined, { status: 202 }).replace("GET", "POST"), "clear", []],
  [json({ status: 405, request_method: "get" }), "refused", []],
  [json({ status: 405 }), "unknown", ["no-method"]],
  [
    "#Fields: date time c-ip cs-method sc-status cs(User-Agent)\n2026-09-06 12:00:00 66.249.66.1 GET 405 Googlebot/2.1\n",
    "refused",
    [],
  ],
  [balanced(202, "waf"), "refused", []],
  [balanced(404, "waf"), "refused", []],
  [balanced(460, "waf"), "clear", []],
  [balanced(404, "waf,forward"), "clear", []],
])("%s gives %s", async (log, answer, causes) => {
  const report = await audit(log);
  expect([report.answer, report.refusalDoubts.map(({ cause }) => cause)]).toEqual([answer, causes]);
});

test("two of a load balancer's hits on one line give no all-clear", async () => {
  const log = hit() + balanced(200, "forward").trim() + balanced(403, "waf");
  expect(await audit(log)).toMatchObject({ answer: "unknown", unreadable: 1 });
});

test.each([
  hit() + hit(undefined, { status: 403 }).replace(/ "-" .*/, ""),
  `${hit().repeat(1100)}#Fields: date time c-ip sc-status\n2026-09-06 12:00:00 66.249.66.1 403\n`,
])("a part with no user-agent field gives no all-clear (case %#)", async (log) => {
  expect(await audit(log)).toMatchObject({
    answer: "unknown",
    refusalDoubts: [{ cause: "no-agent-field", hits: 1 }],
  });
});

test("a hit that sent no user agent raises no doubt", async () => {
  expect(await audit(hit() + hit("203.0.113.7", { agent: "-", status: 403 }))).toMatchObject({
    answer: "clear",
  });
});

test.each([
  ["google,openai", ["openai"]],
  ["googlebot,adsbot-google", ["adsbot-google"]],
  ["google", []],
])("protecting %s gives no all-clear for those with no hit: %s", async (protect, unseen) => {
  expect(await audit(hit(), { protect })).toMatchObject({
    answer: unseen.length > 0 ? "unknown" : "clear",
    unseen,
  });
});

test.each([
  ["ALLOW", 200, "clear"],
  ["CHALLENGE", undefined, "refused"],
  ["managed_challenge", 200, "refused"],
  ["Alert_Deny", 200, "refused"],
  ["would_block", 200, "clear"],
  ["challengeSolved", 200, "clear"],
  ["ALLOW", undefined, "unknown"],
])("a firewall's %s with status %s gives %s", async (action, status, answer) => {
  expect((await audit(json({ action, status }))).answer).toBe(answer);
});

test("two columns that may be the status raise a doubt only where they disagree", async () => {
  const row = (one, other) => `${AT}|66.249.66.1|/a|${one}|${other}|Googlebot/2.1\n`;
  expect((await audit(row(200, 200) + row(304, 200))).answer).toBe("clear");
  expect((await audit(row(200, 200) + row("-", 403))).answer).toBe("refused");
  expect((await audit(row(200, 200) + row(200, 403))).refusalDoubts).toEqual([
    { cause: "two-statuses", hits: 1 },
  ]);
});

test("refused fakes from an address that late in the log sends everyone's hits give no all-clear", async () => {
  const visits = (ip) =>
    Array.from({ length: 50 }, (_, n) => hit(ip ?? `2001:db9::${n}`, { agent: `Firefox/${n}` })).join("");
  const log =
    hit() + visits().repeat(300) + visits("203.0.113.7").repeat(100) + hit("203.0.113.7", { status: 403 });
  expect((await audit(log)).refusalDoubts).toEqual([{ cause: "many-browsers", hits: 1 }]);
  expect((await audit(log, { trust: "none" })).answer).toBe("clear");
});
