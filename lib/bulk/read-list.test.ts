import { readFileSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { GOOGLEBOT } from "@/test/support/agents";
import { LARGEST_BODY } from "../api/operation";
import { MOST_REQUESTS } from "../api/verify-operations";
import { chunksOf } from "./chunks";
import { ROW_LIMIT } from "./limits";
import { readList } from "./read-list";

const A = "66.249.66.1";
const B = "2001:db8::7";
const PHONE =
  "Mozilla/5.0 (Linux; Android 6.0.1) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 (compatible; Googlebot/2.1)";
const FEED = "FeedFetcher-Google; (+http://www.google.com/feedfetcher.html)";
const LOG = `${A} - - [06/Sep/2026:14:30:00 +0000] "GET /a,1.2.3.4,b HTTP/1.1" 200 5 "-" "${PHONE}"`;

function list(text) {
  const read = readList(text);
  if (!read.ok) throw new Error(read.error);
  return read.value;
}
const fields = (text) =>
  list(text).rows.map((row) =>
    row.error ? `error ${row.line}` : [row.ip, row.userAgent, row.at].filter(Boolean).join(" ~ "),
  );

test.each(
  Object.entries({
    "plain lines": `${A} ${PHONE}\n${B}`,
    "lines with counts and comments": `# suspects\n  12 ${A} "${PHONE}"\n   3 [${B}]:443 # office`,
    "an unquoted CSV": `ip,ua,hits\n${A},${PHONE},3\n${B},-,4`,
    "an unquoted CSV with no header": `${PHONE},${A}\n,${B}`,
    "a typed list of mixed shapes": `${A}, ${PHONE}\n${B}`,
    "semicolons, sep= and a title": `sep=;\r\nBots, by IP;\r\n;\r\nUSER-AGENT;Client IP\r\n${PHONE};${A}\r\n;\r\n;${B}`,
    "a title that holds an address": `Server,10.0.0.1\nip,agent\n${A},"${PHONE}"\n${B},`,
    "headings in another language": `Herkunft\tKennung\r${A}\t${PHONE}\r${B}\t`,
    "a multi-line note": `ip,note,ua\n${A},"one\n\n1.2.3.4, two","${PHONE}"\n${B},,`,
    "a repeated header": `ip|ua\n${A}|${PHONE}\nip|ua\n${B}|`,
    "a server column": `s-ip,c-ip,cs(User-Agent)\n10.0.0.1,${A},"${PHONE}"\n10.0.0.1,${B},`,
    "URLs and host names": `${A},https://a.example/Googlebot/2,crawl.googlebot.com,"${PHONE}"\n${B},/googlebot,,`,
  }),
)("the same requests are read from %s", (_, text) => {
  expect(fields(text)).toEqual([`${A} ~ ${PHONE}`, B]);
});

test.each([
  `IP\n${A}\n${B}`,
  `${A}, ${B}`,
  `${A} ${B};`,
  `ip,hits\n${A},1\n${B},2`,
  `${A} https://a.example/googlebot\n${B}`,
  `ip,referrer\n${A},Googlebot\n${B},`,
])("%j holds two addresses and no claim", (text) => expect(fields(text)).toEqual([A, B]));

test("a user agent split outside its parentheses is rejoined", () => {
  for (const header of ["", "ip;ua;date\n"]) {
    expect(fields(`${header}${A};${FEED};2026-09-06`)).toEqual([`${A} ~ ${FEED} ~ 2026-09-06`]);
  }
});

test("a client's URL can't turn a log into a table", () => {
  const text = `${LOG.replace("1.2.3.4", "ip")}\n${LOG}`;
  expect(list(text).rows.map(({ ip }) => ip)).toEqual([A, A]);
});

test("log lines are read whole, even after a trip through a spreadsheet", () => {
  for (const text of [LOG, Papa.unparse([[LOG]])]) {
    expect(fields(text)).toEqual([`${A} ~ ${PHONE} ~ 2026-09-06T14:30:00Z`]);
  }
});

test.each([
  [`ip,date,time\n${A},2026-09-06,2:30 PM`, ["2026-09-06T14:30:00Z"]],
  [`ip;date\n${A};46271,5`, ["2026-09-06T12:00:00Z"]],
  [`ip,bytes,time\n${A},46271,0.25`, [""]],
  [`ip,seen\n${A},06/09/2026\n${A},13/09/2026`, ["2026-09-06", "2026-09-13"]],
  [`2026-09-06 14:30 ${A} Googlebot\n${A} 2026-09-07 Googlebot`, ["2026-09-06T14:30:00Z", "2026-09-07"]],
])("dates are read from %j", (text, dates) => {
  expect(list(text).rows.map((row) => row.at)).toEqual(dates);
});

test("a bad row keeps its line number and spoils no other", () => {
  const text = `ip,ua,date\n66.249.66,x,\n${A},"Googlebot,\n${B},"two\nlines",\n\n${A},x,soon\n,x,\n${A},,`;
  expect(fields(text)).toEqual(["error 2", "error 3", `${B} ~ two lines`, "error 7", "error 8", A]);
  expect(fields(`66.249.66.0/27\n${A}\nnonsense`)).toEqual(["error 1", A, "error 3"]);
});

test("the columns that were read are named", () => {
  expect(list(`Report\nVisitor,Browser\n${A},curl/8`).layout).toBe(
    'Read as comma-separated: addresses from "Visitor" and user agents from "Browser". Skipped 1 line of title or heading at the top.',
  );
});

test.each([
  ["an empty list", " \n,,\n", /empty/],
  ["a lone header", "ip,ua\n", /headings but no rows/],
  ["a workbook", "PK\u0003\u0004\u0014\0", /save it as CSV/],
  ["two address columns", `from,to,ua\n${A},${B},x`, /Several columns hold addresses: "from" and "to"/],
  ["only a server's addresses", `Server IP,UA\n${A},x`, /Client IP/],
  ["too many rows", `${A}\n`.repeat(ROW_LIMIT + 1), /over 100,000 rows/],
])("%s is refused with the cause", (_, text, message) => {
  expect(readList(text).error).toMatch(message);
});

test.each([
  `IP,Agent,User agent\n${A},Googlebot/2.1,curl/8`,
  `IP,Agent,Kennung\n${A},Alice,curl/8`,
  `IP,Browser,cs(User-Agent)\n${A},Chrome,curl/8`,
  `${A} 200 GET /googlebot ua="curl/8"`,
])("the user agent of %j is the one so named", (text) => expect(fields(text)).toEqual([`${A} ~ curl/8`]));

test.each(
  Object.entries({
    "alerts, one a line": `2026-09-05 03:14:07,000 fail2ban.actions: Ban ${A} ua="Googlebot/2.1"\n[UFW BLOCK] SRC=${B} DST=192.0.2.10 SPT=51234 DPT=443`,
    "e-mails": `Subject: Blocked\nIP: ${A}\nTime: 2026-09-05 03:14:07\nUser agent: Googlebot/2.1\n`,
    "a JSON array": JSON.stringify(
      [{ clientIP: A, userAgent: "Googlebot/2.1", datetime: "2026-09-05T03:14:07Z" }, { clientIP: B }],
      null,
      2,
    ),
  }),
)("requests are read from %s", (_, text) => {
  const first = `${A} ~ Googlebot/2.1 ~ 2026-09-05T03:14:07Z`;
  expect(fields(text)).toEqual(text.includes(B) ? [first, B] : [first]);
});

test.each([
  "bunny.log",
  "caddy-console.log",
  "cloudfront-timestamp-first.log",
  "cloudfront-spaces.log",
  "cloudflare.csv",
  "envoy.log",
  "s3.log",
])("%s gives every hit its user agent and time", (name) => {
  const { rows } = list(readFileSync(`test/cases/logs/${name}`, "utf8"));
  expect(rows.filter((row) => row.at && !row.error)).toHaveLength(12);
  expect(
    rows.filter((row) => row.userAgent.includes("; Googlebot/2.1") || row.userAgent.startsWith("Googlebot")),
  ).toHaveLength(6);
});

test("ambiguous and unreadable dates are asked about, and the answer is followed", () => {
  const text = `ip,date\n${A},06/09/2026`;
  expect(list(text)).toMatchObject({
    question: { code: "ambiguous", line: 2 },
    rows: [{ possibleDates: ["2026-09-06", "2026-06-09"] }],
  });
  expect(list(`${A},Googlebot/2.1,/a,200,06/09/2026 10:00:00`).question?.code).toBe("ambiguous");
  const dateWith = (dates) => readList(text, { dates }).value.rows[0].at;
  expect(["day-first", "month-first", "ignore"].map(dateWith)).toEqual(["2026-09-06", "2026-06-09", ""]);
  expect(list(`ip,date\n${A},last week`).question).toMatchObject({ code: "unreadable", answers: ["ignore"] });
});

test("any table that a CSV writer saves is read back", () => {
  const row = fc.record({
    ip: fc.ipV4(),
    ua: fc.constantFrom(GOOGLEBOT, PHONE, FEED, ""),
    note: fc.string({ unit: fc.constantFrom(...'a ,;|\t"\n(') }),
  });
  const saving = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    newline: fc.constantFrom("\n", "\r\n", "\r"),
    quotes: fc.boolean(),
    columns: fc.shuffledSubarray(["ip", "ua", "note"], { minLength: 3 }),
  });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), saving, (rows, config) => {
      const read = list(Papa.unparse(rows, config)).rows;
      expect(read.map(({ ip, userAgent }) => [ip, userAgent])).toEqual(rows.map(({ ip, ua }) => [ip, ua]));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("chunks fit the API's limits on requests and bytes", () => {
  const sizes = (count, userAgent) =>
    [...chunksOf(Array(count).fill({ line: 1, ip: A, userAgent, at: "" }))].map((chunk) => chunk.length);
  expect(sizes(MOST_REQUESTS + 1, "x")).toEqual([MOST_REQUESTS, 1]);
  expect(Math.max(...sizes(600, "é".repeat(16_000))) * 32_000).toBeLessThan(LARGEST_BODY);
});
