import fc from "fast-check";
import { expect, test } from "vitest";
import { BROWSER, GOOGLEBOT } from "@/test/support/agents";
import { audit } from "@/test/support/audit";

const PHONE = `Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/139.0.0.0 Mobile Safari/537.36 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)`;
const HITS = [
  ["198.51.100.21", BROWSER, 200, "/"],
  ["66.249.66.1", GOOGLEBOT, 200, "/shop?a=1"],
  ["2001:db9::7", "curl/8.5.0", 404, "/Googlebot"],
  ["203.0.113.7", PHONE, 200, "/wp-login.php"],
  ["66.249.66.2", PHONE, 403, "/shop/lamps"],
  ["198.51.100.22", "-", 400, "/"],
  ["66.249.66.3", "Googlebot-Image/1.0", 304, "/a.png"],
  ["198.51.100.23", BROWSER, 301, "/blog"],
].map(([ip, agent, status, path], n) => ({
  ip,
  agent,
  status,
  path,
  n,
  at: new Date(Date.UTC(2026, 8, 16, 10, 7 * n, n)),
}));

const READ = {
  claims: 4,
  unreadable: 0,
  verdicts: { verified: 3, spoofed: 1 },
  refusals: { paths: [{ name: "/shop/lamps", hits: 1 }], statuses: [{ name: "403" }] },
  addresses: expect.arrayContaining([
    expect.objectContaining({ ip: "203.0.113.7", first: "2026-09-16T10:21:03Z" }),
  ]),
};

const TIMES = [
  (at) => at.toISOString(),
  (at) => at.toISOString().slice(0, 19).replace("T", " "),
  (at) => `${new Date(+at + 7_200_000).toISOString().slice(0, 19)}+02:00`,
  (at) => `16/Sep/2026:${at.toISOString().slice(11, 19)} +0000`,
  (at) => at.toUTCString(),
  (at) => `09/16/2026 ${at.toISOString().slice(11, 19)}`,
  (at) => String(at / 1000),
  (at) => String(+at),
  (at) => `${at / 1000}.250`,
];
const PATHS = [
  ({ path }) => path,
  ({ path }) => `GET ${path} HTTP/1.1`,
  ({ path }) => `https://example.com${path}`,
];
/** Each has a label, and its value in a hit. */
const EXTRAS = [
  ["bytes", ({ n }) => 1200 + 731 * n],
  ["request_time", ({ n }) => `0.0${n}2`],
  ["host", () => "example.com"],
  ["server_addr", () => "192.0.2.10"],
  ["upstream_addr", ({ n }) => `10.0.2.${n % 2}:8080`],
  ["referer", ({ n }) => (n % 2 ? "-" : "https://www.google.com/")],
  ["cache", ({ n }) => (n % 3 ? "HIT" : "MISS")],
  ["id", ({ n }) => `1ad546802b${n}3f`],
  ["tls", () => "TLSv1.3"],
  ["port", () => 443],
  ["user", () => "-"],
];

const columns = fc
  .record({
    ip: fc.constantFrom("remote_addr", "Client IP", "clientAddress", "src_ip", "visitor"),
    agent: fc.constantFrom("http_user_agent", "User-Agent", "ua", "software"),
    time: fc.tuple(fc.constantFrom("time", "@timestamp", "stamp"), fc.constantFrom(...TIMES)),
    status: fc.constantFrom("status", "response_code", "result"),
    path: fc.tuple(fc.constantFrom("uri", "request", "what"), fc.constantFrom(...PATHS)),
    extras: fc.subarray(EXTRAS),
  })
  .chain(({ ip, agent, time, status, path, extras }) => {
    const all = [
      [ip, (hit) => hit.ip],
      [agent, (hit) => hit.agent],
      [time[0], (hit) => time[1](hit.at)],
      [status, (hit) => hit.status],
      path,
      ...extras,
    ];
    return fc.shuffledSubarray(all, { minLength: all.length });
  });

const rowsOf = (chosen, write) =>
  HITS.map((hit) => write(chosen.map(([label, of]) => [label.replace(" ", "_"), String(of(hit))])));
const quotedIf = (pattern, value) => (pattern.test(value) ? `"${value}"` : value);
const delimited = (separator) => (cells) =>
  cells.map(([, value]) => (value.includes(separator) ? `"${value}"` : value)).join(separator);
const headed = (separator) => (chosen) => [
  chosen.map(([label]) => label).join(separator),
  ...rowsOf(chosen, delimited(separator)),
];
const isWordy = (label) => /agent|^ua$|software/i.test(label);

const STYLES = {
  "spaces and quotes": (chosen) =>
    rowsOf(chosen, (cells) =>
      cells.map(([label, value]) => (isWordy(label) ? `"${value}"` : quotedIf(/ /, value))).join(" "),
    ),
  "all quoted": (chosen) => rowsOf(chosen, (cells) => cells.map(([, value]) => `"${value}"`).join(" ")),
  brackets: (chosen) => rowsOf(chosen, (cells) => cells.map(([, value]) => `[${value}]`).join(" ")),
  "no quotes": (chosen) => rowsOf(chosen, (cells) => cells.map(([, value]) => value).join(" ")),
  dashes: (chosen) => rowsOf(chosen, (cells) => cells.map(([, value]) => value).join(" - ")),
  pipes: (chosen) => rowsOf(chosen, delimited("|")),
  "padded pipes": (chosen) => rowsOf(chosen, delimited(" | ")),
  tabs: (chosen) => rowsOf(chosen, delimited("\t")),
  commas: (chosen) => rowsOf(chosen, delimited(",")),
  "commas under a header": headed(","),
  "semicolons under a title": (chosen) => ["Hits in September;;", ";;", ...headed(";")(chosen)],
  "key=value": (chosen) =>
    rowsOf(chosen, (cells) => cells.map(([label, value]) => `${label}=${quotedIf(/ /, value)}`).join(" ")),
  LTSV: (chosen) => rowsOf(chosen, (cells) => cells.map((cell) => cell.join(":")).join("\t")),
  JSON: (chosen) => rowsOf(chosen, (cells) => JSON.stringify(Object.fromEntries(cells))),
  "nested JSON after a prefix": (chosen) =>
    rowsOf(
      chosen,
      (cells) => `web-1  | ${JSON.stringify({ level: "info", event: Object.fromEntries(cells) })}`,
    ),
  "lines in JSON": (chosen) =>
    rowsOf(chosen, (cells) => JSON.stringify({ log: `${delimited("|")(cells)}\n`, stream: "stdout" })),
};

test.each(Object.entries(STYLES))("any columns in any order are read from %s", async (_, write) => {
  await fc.assert(
    fc.asyncProperty(
      columns.map((chosen) => `${write(chosen).join("\n")}\n`),
      async (log) => {
        expect(await audit(log)).toMatchObject(READ);
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 25), seed: 1, endOnFailure: true },
  );
});

const AT = "2026-09-16T10:00:00Z";
const log = (row) => HITS.map(row).join("\n");

test("two columns that may be the peer raise a question, and the answer settles it", async () => {
  const text = log(({ ip, agent, status, n }) => `${AT}|203.0.113.${100 + n}|${ip}|${status}|/|${agent}`);
  expect((await audit(text)).error).toMatch(/ip=2.*ip=3/);
  expect(await audit(text, { format: "ip=3" })).toMatchObject({
    verdicts: READ.verdicts,
    denyList: ["203.0.113.7"],
  });
});

test("a title that names a crawler is no unreadable hit", async () => {
  const rows = log(({ ip, agent, status }) => `${AT};${ip};${status};"${agent}"`);
  expect(await audit(`Googlebot's hits\nTime;IP;Status;User agent\n${rows}`)).toMatchObject({
    claims: 4,
    unreadable: 0,
  });
});

test("choices for one log leave another's columns alone", async () => {
  const own = log(({ ip, agent, status }) => `${ip}|${AT}|${status}|/|${agent}`);
  const other = log(({ ip, agent, status }) => `${ip}|${AT}|${status}|${agent}|/`);
  expect(await audit({ own, other }, { format: "ip=1,time=2,status=3,path=4,ua=5" })).toMatchObject({
    claims: 8,
    columns: [{ format: "custom" }, { format: "inferred" }],
  });
});

test("dates that can be read in two ways raise a question", async () => {
  const text = log(({ ip, agent, status }) => `06/09/2026 10:00:00|${ip}|${status}|/|${agent}`);
  expect((await audit(text)).error).toContain("dates=day-first");
  expect((await audit(text, { format: "dates=day-first" })).files[0].first).toBe("2026-09-06T10:00:00Z");
});

test.each([
  [
    "a path",
    (text) => `${AT}|/${text.replaceAll(" ", "")}|203.0.113.66|200|${GOOGLEBOT}`,
    ({ ip, agent }) => `${AT}|/|${ip}|200|${agent}`,
  ],
  [
    "a user name",
    (text) => `203.0.113.66 - ${text} [${AT}] "GET / HTTP/1.1" 200 5 "-" "${GOOGLEBOT}"`,
    ({ ip, agent }) => `${ip} - - [${AT}] "GET / HTTP/1.1" 200 5 "-" "${agent}"`,
  ],
  [
    "a user name in an unknown format",
    (text) => `${text} 203.0.113.66 ${AT} / 200 "${GOOGLEBOT}"`,
    ({ ip, agent }) => `- ${ip} ${AT} / 200 "${agent}"`,
  ],
  [
    "a user agent",
    (text) => `${AT} ${GOOGLEBOT} ${text} 203.0.113.66 200 /`,
    ({ ip, agent }) => `${AT} ${agent} ${ip} 200 /`,
  ],
])("an address in %s is never taken for the peer", async (_, forge, usual) => {
  const pieces = fc.array(
    fc.constantFrom("66.249.66.9", "66.249.66.9", " ", " ", "|", "-", "ip=", "client: ", "200", "x", ","),
    { maxLength: 6 },
  );
  await fc.assert(
    fc.asyncProperty(pieces, fc.boolean(), async (text, isFirst) => {
      const lines = [forge(text.join("")), log(usual)];
      const { addresses = [] } = await audit(`${(isFirst ? lines : lines.reverse()).join("\n")}\n`);
      expect(addresses.map(({ ip }) => ip)).toContain("66.249.66.1");
      expect(addresses.map(({ ip }) => ip)).not.toContain("66.249.66.9");
    }),
    { numRuns: Number(process.env.RUNS ?? 60), seed: 1 },
  );
});
