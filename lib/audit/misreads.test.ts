import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { audit, hit } from "@/test/support/audit";

const saved = (name) => readFileSync(new URL(`../../test/cases/logs/${name}`, import.meta.url));

test("Caddy's client_ip verifies nobody", async () => {
  expect((await audit(saved("caddy-forged-client-ip.jsonl"))).verdicts.verified).toBe(0);
});

test("a firewall's challenge and CAPTCHA are refusals", async () => {
  expect(await audit(saved("aws-waf-challenge.log"))).toMatchObject({ answer: "refused", refused: 2 });
});

test("a gzipped log joined to a plain one is not lost in silence", async () => {
  expect((await audit(saved("plain-then-gzip.log"))).problems).toHaveLength(1);
});

test("two hits on one line give no all-clear", async () => {
  expect(await audit(hit() + hit().trim() + hit(undefined, { status: 403 }))).toMatchObject({
    answer: "unknown",
    unreadable: 1,
  });
});

test("a client can't make its own line look like two", async () => {
  const line = hit("203.0.113.7", { referrer: "GET / HTTP/1.1] ", agent: "GET Googlebot/2.1 HTTP/1.1" });
  expect(await audit(line)).toMatchObject({ verdicts: { spoofed: 1 }, unreadable: 0 });
});

test("a refusal that only a Caddy error entry shows gives no all-clear", async () => {
  const request = { remote_ip: "66.249.66.1", uri: "/", headers: { "User-Agent": ["Googlebot/2.1"] } };
  const entry = (kind, status) =>
    `${JSON.stringify({ ts: 1788696000, logger: `http.log.${kind}`, request, status })}\n`;
  expect(await audit(entry("access", 200) + entry("error", 502))).toMatchObject({
    answer: "unknown",
    claims: 1,
    refusalDoubts: [{ cause: "error-entry", hits: 1 }],
  });
  expect(await audit(entry("error", 502) + entry("access", 502))).toMatchObject({
    refused: 1,
    refusalDoubts: [],
  });
});

test.each([gzipSync, brotliCompressSync])(
  "compressed data deep in a log gives no all-clear",
  async (pack) => {
    const old = Array.from({ length: 5000 }, (_, n) => hit(undefined, { status: 403, path: `/${n ** 3}` }));
    const log = Buffer.concat([Buffer.from(hit().repeat(1500)), pack(old.join("")), Buffer.from(hit())]);
    for (const threads of [1, 3]) {
      const report = await audit(log, { threads });
      expect([report.answer, report.problems.length]).toEqual(["unknown", 1]);
    }
  },
);

test("text in another encoding, in colour, is not taken for compressed data", async () => {
  const stray = Buffer.from(`\x1b[31m${"\xcf\xf0\xe8 ".repeat(30)}\x1b[0m\n`, "latin1");
  expect(await audit(Buffer.concat([Buffer.from(hit()), stray]))).toMatchObject({
    answer: "clear",
    problems: [],
  });
});

test("CloudFront's JSON keeps its time and query, and any JSON may encode its user agent", async () => {
  const record = {
    "c-ip": "66.249.66.1",
    date: "2026-09-06",
    time: "12:30:00",
    "cs-uri-stem": "/a",
    "cs-uri-query": "b=1",
    "cs(User-Agent)": "Mozilla/5.0%20(compatible;%20Googlebot/2.1)",
  };
  expect(await audit(JSON.stringify(record))).toMatchObject({
    addresses: [{ first: "2026-09-06T12:30:00Z" }],
    crawled: { paths: [{ name: "/a?b=1" }] },
  });
});

test.each([
  ["CF-Connecting-IP", "66.249.66.1", "66.249.66.1"],
  ["CF-Connecting-IP X-Forwarded-For", "66.249.66.1 203.0.113.7", "203.0.113.7"],
])("IIS's column for the sender is read among %s", async (names, cells, ip) => {
  const log = `#Fields: date time c-ip cs(User-Agent) ${names}\n2026-09-06 12:00:00 10.0.0.1 Googlebot/2.1 ${cells}`;
  expect((await audit(log, { trust: "private" })).addresses).toMatchObject([{ ip }]);
});

test("a few hits with no user-agent field, deep in a log, give no all-clear", async () => {
  const common = hit(undefined, { status: 403 }).replace(/ "-" .*/, "");
  for (const threads of [1, 3]) {
    expect(
      await audit(hit().repeat(3000) + common.repeat(2) + hit().repeat(3000), { threads }),
    ).toMatchObject({
      answer: "unknown",
      refusalDoubts: [{ cause: "no-agent-field", hits: 2 }],
    });
  }
});

test("a log that is cut off within its last line gives no all-clear, wherever the cut falls", async () => {
  const last = hit("66.249.66.2", { status: 403 });
  for (let end = 3; end < last.length; end++)
    expect((await audit(hit() + last.slice(0, end))).answer, last.slice(0, end)).not.toBe("clear");
});

test("a header that changes deep in a log is heeded, however the file is split", async () => {
  const rows = (cells) => `2026-09-06 12:00:00 66.249.66.1 Googlebot/2.1 ${cells}\n`.repeat(6000);
  const header = "#Fields: date time c-ip cs(User-Agent)";
  const log = `${header} sc-status sc-bytes\n${rows("200 403")}${header} sc-bytes sc-status\n${rows("200 403")}`;
  for (const threads of [1, 3])
    expect(await audit(log, { threads })).toMatchObject({ claims: 12_000, refused: 6000 });
});

test("a user agent that moves to the referrer's place is not lost", async () => {
  const swapped = hit(undefined, { status: 403, referrer: "Googlebot/2.1", agent: "-" });
  expect((await audit(hit().repeat(3000) + swapped.repeat(3))).answer).not.toBe("clear");
});
