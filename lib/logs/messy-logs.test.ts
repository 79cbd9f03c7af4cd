import { expect, test } from "vitest";
import { BROWSER, GOOGLEBOT } from "@/test/support/agents";
import { audit, hit } from "@/test/support/audit";

/** Of each four hits, one is Googlebot's, one a fake's and two are visitors'. Half of Googlebot's are refused. */
const HITS = Array.from({ length: 40 }, (_, n) => ({
  n,
  ip: [`66.249.66.${1 + (n >> 2)}`, `203.0.113.${n}`][n % 4] ?? `2001:db9::${n}`,
  agent: n % 4 < 2 ? GOOGLEBOT : `${BROWSER}.${n}`,
  status: n % 8 === 0 ? 403 : 200,
  time: `2026-09-06T12:${10 + n}:00Z`,
}));
const READ = { claims: 20, verdicts: { verified: 10, spoofed: 10 }, refused: 5, refusalDoubts: [] };
const logOf = (write) => `${HITS.map(write).join("\n")}\n`;
const combined = ({ ip, agent, status }, rest = "") => hit(ip, { agent, status, rest }).trim();
const record = ({ ip, agent, status, time }, more) =>
  JSON.stringify({ client_ip: ip, status, time, user_agent: agent, ...more });

test.each([
  ["in quotes as a whole", (one) => `"${combined(one)}"`],
  ["behind a level", (one) => `${one.time} app[e7] fra [info]${combined(one)}`],
  ["in colour", (one) => `\x1b[36mweb_1  |\x1b[0m ${combined(one)}`],
  ["with the size first", (one) => combined(one).replace(/ (\d+) 5 /, ` ${9000 + one.n} $1 `)],
  [
    "with an upstream's status first",
    (one) => combined(one).replace(/ (\d+) 5 /, (all) => (one.status === 200 ? ` 200${all}` : ` -${all}`)),
  ],
  [
    "with X-Forwarded-For in the peer's place",
    (one) => combined({ ...one, ip: one.n % 4 === 1 ? "198.51.100.9" : "-" }, ` "${one.ip}"`),
  ],
  [
    "with values quoted twice",
    ({ ip, agent, status, time }) => `${time},"""${ip}""",${status},"""/""","""${agent}"""`,
  ],
  [
    "with a spreadsheet's numbers for dates",
    ({ ip, agent, status, n }) => `46271.50${10 + n}\t${ip}\t${status}\t/\t${agent}`,
  ],
  [
    "with a block that has status 200",
    (one) => record(one, { status: 200, act: one.status === 200 ? "REQ_PASSED" : "REQ_BLOCKED_SECURITY" }),
  ],
  [
    "with a header before the socket's address",
    ({ ip, agent, status, time, n }) =>
      `[${time}] "GET / HTTP/1.1" ${status} "${n % 4 === 1 ? "66.249.66.30" : ip}" "${agent}" ${ip.includes(":") ? `[${ip}]` : ip}:${40_000 + n}`,
  ],
  [
    "with a narrow space before PM",
    ({ ip, agent, status, n }) => `"Sep 6, 2026, 1:${10 + n}:00\u202fPM",${ip},${status},/,"${agent}"`,
  ],
  [
    "with the user agent within the request",
    ({ ip, agent, status, time }) =>
      `response_code="${status}",ip_client="${ip}",date_time="${time}",uri="/",request="GET /Googlebot HTTP/1.1\\r\\nUser-Agent: ${agent}\\r\\nAccept: */*\\r\\n"`,
  ],
  [
    "with colons in its dates",
    ({ ip, agent, status, n }) =>
      `2026:09:06-12:${10 + n}:00 srcip="${ip}" statuscode="${status}" url="/" ua="${agent}"`,
  ],
  [
    "with sizes first that are often like statuses",
    (one) => combined(one).replace(/ (\d+) 5 /, ` ${one.n % 3 ? 5120 : 503} $1 `),
  ],
  [
    "with the site first and the peer last",
    (one) =>
      combined(
        { ...one, ip: "example.com" },
        ` "${one.ip.includes(":") ? `[${one.ip}]` : one.ip}:${40_000 + one.n}"`,
      ).replace(" - - ", " - "),
  ],
  [
    "with Squid's results",
    ({ ip, agent, status, time }) => `${time} ${ip} TCP_MISS/${status} GET http://example.com/ "${agent}"`,
  ],
  ["with a block as a flag", (one) => record(one, { status: 200, blocked: one.status !== 200 })],
])("a log %s is read", async (_, write) => {
  expect(await audit(logOf(write), { trust: "none" })).toMatchObject(READ);
});

test.each([
  ["in brackets after the peer", (one) => combined({ ...one, ip: `10.0.0.1(${one.ip})` }), ""],
  [
    "after many health checks",
    ({ ip, agent, status, time }) => `${time}|10.0.0.1|/|${status}|${agent}|${ip}`,
    "2026-09-06T11:00:00Z|10.0.0.1|/health|200|ELB-HealthChecker/2.0|-\n".repeat(6000),
  ],
])("a forwarded address %s is found", async (_, write, start) => {
  expect(await audit(start + logOf(write), { trust: "private" })).toMatchObject(READ);
});

test.each([
  [
    "a backend in a record",
    (one) => record(one, { client_ip: "10.0.0.1", tries: [{ ip: `203.0.113.${one.n}` }] }),
  ],
  ["one of two servers", (one) => combined({ ...one, ip: "10.0.0.1" }, ` 203.0.113.${1 + (one.n % 2)}`)],
])("%s is no forwarded address", async (_, write) => {
  expect((await audit(logOf(write), { trust: "private" })).verdicts).toMatchObject({ inconclusive: 20 });
});

test("an export that adds hits up is counted by its numbers", async () => {
  const rows = logOf(({ ip, agent, status }) => `2026-09-06,${ip},/,${status},"${agent}",25`);
  expect(await audit(`date,ip,url,status,user_agent,hits\n${rows}`)).toMatchObject({
    claims: 500,
    refused: 125,
  });
});

test("a setting's date is not the hit's", async () => {
  const write = (one) =>
    record(one, { time: undefined, route: { created_at: 1_521_555_129 }, started_at: Date.parse(one.time) });
  expect((await audit(logOf(write))).files[0].first).toBe(HITS[0].time);
});

test.each([
  ["|", ""],
  [",", ""],
  ["|", "$time_iso8601|$remote_addr|$request_uri|$status|$http_user_agent"],
])("a %s in a URL does not hide a refusal (format %j)", async (separator, format) => {
  const write = ({ ip, agent, status, time }) =>
    [time, ip, status === 200 ? "/" : `/?price=100${separator}200`, status, agent].join(separator);
  expect((await audit(logOf(write), { format })).answer).toMatch(/unknown|refused/);
});

test("an upstream's status in the status's place gives no all-clear", async () => {
  const log = logOf((one) => combined(one).replace(/ (\d+) 5 /, " 200 $1 5 "));
  expect((await audit(log)).refusalDoubts).toEqual([{ cause: "two-statuses", hits: 5 }]);
});

test("a peer that stands last, behind a forged first column, raises a question", async () => {
  const log = logOf((one) =>
    one.n % 4 === 1 ? combined({ ...one, ip: "66.249.66.30" }, ` "${one.ip}"`) : combined(one, ' "10.0.0.1"'),
  );
  const mixed = log + logOf((one) => combined(one, ' "10.0.0.1"'));
  expect((await audit(mixed, { trust: "private" })).error).toContain("ip=10,forwarded=1");
  expect(await audit(log, { trust: "private", format: "ip=10,forwarded=1" })).toMatchObject(READ);
});

test("a crawler's name in the referrer's place is no claim", async () => {
  const write = ({ ip, agent, status, time, n }) =>
    [time, ip, "/", status, ...(n % 4 === 2 ? [GOOGLEBOT, "-"] : ["https://example.com/", agent])].join("|");
  expect((await audit(logOf(write))).verdicts).toMatchObject(READ.verdicts);
});

test("an error line that names a crawler is no hit", async () => {
  const error =
    "2026-09-06 12:00:00,112 fail2ban.filter [812]: INFO [nginx-allow-googlebot] Found 203.0.113.7\n";
  expect(await audit(hit() + error)).toMatchObject({ claims: 1, answer: "unknown" });
});

const piped = ({ ip, agent, status, time }, more = "") =>
  `${time}|${ip}|GET|/a|${more}${status}|${agent}|0.5|-`;
const served = (write) => logOf((one) => write({ ...one, status: 200 })).repeat(100);

test.each([
  [
    "the server's address comes first",
    combined,
    (one) => combined({ ...one, ip: `203.0.113.250 ${one.ip}` }).replace(" - - ", " - "),
  ],
  [
    "the size comes before the status",
    combined,
    (one) => combined(one).replace(/ (\d+) 5 /, ` ${640 + one.n} $1 `),
  ],
  ["a number comes before the status", piped, (one) => piped(one, `${250 + one.n}|`)],
  [
    "a firewall's key appears",
    record,
    (one) => record(one, { status: 200, ...(one.status !== 200 && { action: "block" }) }),
  ],
  ["the site is behind a proxy", piped, (one) => piped({ ...one, ip: "10.0.0.1" }).replace(/-$/, one.ip)],
])("a change late in a log is followed: %s", async (_, before, after) => {
  for (const threads of [1, 3]) {
    expect(await audit(served(before) + logOf(after), { threads, trust: "private" })).toMatchObject({
      verdicts: { verified: 1010, spoofed: 1010 },
      refused: 5,
      refusalDoubts: [],
    });
  }
});

test.each([
  ["combined", combined],
  ["pipes", piped],
  ["commas", (one) => piped(one).replaceAll("|", ",")],
  [
    "labels",
    ({ ip, agent, status, time }) => `time:${time}\thost:${ip}\tstatus:${status}\tua:${agent}\tpath:/`,
  ],
  ["JSON", record],
])("in %s, a refusal that is joined to another line or cut short gives no all-clear", async (_, write) => {
  const [refused, visit] = [write(HITS[0]), write({ ...HITS[2], agent: `${BROWSER} (KHTML, like Gecko)` })];
  for (const broken of [visit + refused, refused + visit, refused.slice(0, refused.indexOf("Googlebot"))]) {
    const { answer, addresses } = await audit(`${served(write)}${broken}\n${served(write)}`);
    expect([answer === "clear", addresses.some(({ ip }) => ip === HITS[2].ip)], broken).toEqual([
      false,
      false,
    ]);
  }
});

test.each([
  ["combined", combined],
  ["pipes", piped],
])("in %s, a claim that ends like a known browser is not passed over", async (_, write) => {
  const sly = ["|", '\\" \\"', " "].map(
    (glue) => `${write({ ...HITS[1], agent: `Googlebot/2.1${glue}${HITS[2].agent}` })}\n`,
  );
  const { claims, unreadable } = await audit(served(write) + sly.join("") + served(write));
  expect(claims + unreadable).toBe(4003);
});

test("a log that cuts user agents short gives no all-clear while such a hit is refused", async () => {
  const phone =
    "Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/139.0.7258.127 Mobile Safari/537.36 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
  const answerAt = async (length, status) =>
    (await audit(hit().repeat(300) + hit(undefined, { agent: phone.slice(0, length), status }))).answer;
  for (const length of [80, 100, 120, 127, 128, 150])
    expect([await answerAt(length, 403), await answerAt(length, 200)]).toEqual(["unknown", "clear"]);
  expect((await audit(hit() + hit(undefined, { agent: phone.slice(0, 128) }))).notices).toMatchObject([
    { code: "cut-agents" },
  ]);
  const scanner = hit("203.0.113.7", { agent: "Mozilla/5.0 (X11; ", status: 403 });
  expect((await audit(hit() + scanner)).answer).toBe("clear");
});
