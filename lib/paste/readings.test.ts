import { expect, test } from "vitest";
import { GOOGLEBOT } from "@/test/support/agents";
import { readList } from "../bulk/read-list";
import { readingsIn } from "./readings";

const IP = "203.0.113.7";
const REAL = "66.249.66.1";
const START = "Mozilla/5.0 (Linux; Android 6.0.1) AppleWebKit/537.36 (KHTML, like Gecko)";
const line = (peer, end) => `${peer} - - [06/Sep/2026:14:30:00 +0000] "GET / HTTP/1.1" 200 5 "-" ${end}`;
const WHOLE = line(IP, `"${GOOGLEBOT}"`);

function read(text) {
  const result = readingsIn(text, { ip: "", userAgent: "", at: "" }, Date.parse("2026-09-20"));
  if ("error" in result) throw new Error(result.error);
  return { doubt: result.doubt?.code, fields: result.readings.map(({ fields }) => fields) };
}

function rows(...lines) {
  const list = readList(lines.join("\n"));
  if (!list.ok) throw new Error(list.error);
  return list.value.rows;
}

test.each([
  ["static.example.net", `"${REAL}"`],
  ["x.x.x.x", `"${REAL}"`],
  ["x.x.x.x", REAL],
])("an address after the user agent is not the peer: %s %s", (peer, appended) => {
  const text = line(peer, `"${GOOGLEBOT}" ${appended}`);
  expect(read(text)).toMatchObject({ doubt: "only-forwarded", fields: [{ ip: REAL }] });
  expect(rows(`${WHOLE} "-"`, text)[1].error).toBeDefined();
});

test.each(["", " 2026-09-06"])("a comment may name a crawler: %s", (date) =>
  expect(rows(`${IP}${date} # fake Googlebot`)).toMatchObject([{ ip: IP, namedApart: "googlebot" }]),
);

test.each([
  line(IP, `"${START} Chr>`),
  line(IP, '"Mozilla/5.0 (Linux; Android 6.0.1;'),
  line(IP, '"Mozi'),
  line(IP, `"${START}..."`),
  `${IP} Mozilla/5.0 (Linux; Andr`,
  `ip=${IP} ua="${START}`,
])("a user agent that is cut short clears nothing: %s", (text) => {
  expect(read(text).doubt).toBe("cut-short");
  expect(rows(WHOLE, text)[1].error).toBeDefined();
});

test.each([WHOLE.slice(0, -12), line(IP, `"${START}"`)])("no name can have been lost: %s", (text) =>
  expect(read(text).doubt).toBeUndefined(),
);

test.each(["0", "443", "5432"])("an IPv6 address may end in the port %s", (port) => {
  const text = `2026-09-06T07:00:17+00:00 app[web.1]: INFO:     2001:db8::1:${port} - "GET / HTTP/1.1" 200 OK`;
  expect(read(text)).toMatchObject({
    doubt: "several-addresses",
    fields: [{ ip: "2001:db8::1" }, { ip: `2001:db8::1:${port}` }],
  });
  expect(rows(WHOLE, text)[1].error).toBeDefined();
});

test.each([
  `date=2026-09-06 time=14:30:00 tz="+0200" srcip=${IP} agent="${GOOGLEBOT}"`,
  `IP: ${IP}\nTime (CEST): 2026-09-06 14:30:00`,
  `IP: ${IP}\nTime: 2026-09-06 12:30:00Z\nTime zone: PDT`,
  JSON.stringify({ ip: IP, time: "2026-09-06 14:30:00", tz: "+02:00" }),
  `Time (PDT),Client IP\n2026-09-06 05:30:00,${IP}`,
  `Date,Time (UTC+2),Client IP\n2026-09-06,14:30:00,${IP}`,
  `Time（PDT）,Client IP\n2026-09-06 05:30:00,${IP}`,
  `Time,Time zone,Client IP\n2026-09-06 14:30:00,CEST,${IP}`,
])("a zone may be given apart from the time: %s", (text) => {
  const found = text.includes("Client IP") ? rows(text) : read(text).fields;
  expect(found).toMatchObject([{ at: "2026-09-06T12:30:00Z" }]);
});

test.each([
  WHOLE.replace(/"(.*?)"/g, "“$1”").replace("- -", "– –"),
  `IP: ${IP}\nBrowser: undefined\n${GOOGLEBOT}`,
  `IP: ${IP}\nBrowser: Chrome version 139.0 running on Android\n${GOOGLEBOT}`,
  `IP Address: ${IP} »\nUser Agent: ${GOOGLEBOT} »`,
])("the user agent is read whole and alone: %s", (text) => {
  expect(read(text)).toMatchObject({ doubt: undefined, fields: [{ ip: IP, userAgent: GOOGLEBOT }] });
  expect(rows(text)).toMatchObject([{ ip: IP, userAgent: GOOGLEBOT }]);
});

test.each(["bot_name", "botName", "crawler_name"])("a column headed %s gives the user agent", (heading) =>
  expect(rows(`ip,${heading}`, `${IP},Googlebot`)).toMatchObject([{ userAgent: "Googlebot" }]),
);

test("a column's type mark and a firewall's own labels are understood", () => {
  expect(rows("clientIP_s,host_s", `${IP},192.0.2.10`)).toMatchObject([{ ip: IP }]);
  expect(read(`ip_client="${IP}",x_forwarded_for_header_value="${REAL}"`)).toMatchObject({
    doubt: undefined,
    fields: [{ ip: IP, forwarded: REAL }],
  });
});
