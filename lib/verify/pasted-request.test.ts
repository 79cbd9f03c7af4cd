import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GOOGLEBOT } from "@/test/support/agents";
import { readList } from "../bulk/read-list";
import { PASTE_LIMIT, readPastedRequest } from "./pasted-request";

const NOW = Date.parse("2026-09-20");
const IP = "203.0.113.7";
const V6 = "2001:db8:7::24";
const SERVER = "192.0.2.10";
const REAL = "66.249.66.1";
const AT = "2026-09-05T03:14:07Z";
const CHROME =
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/139.0.0.0 Safari/537.36";
const PHONE = `Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/139.0.0.0 Mobile Safari/537.36 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)`;
const GPTBOT =
  "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; GPTBot/1.2; +https://openai.com/gptbot";

const read = (ip, userAgent = "", at = "") => readPastedRequest({ ip, userAgent, at }, NOW);
const line = (agent, ip = REAL) =>
  `${ip} - - [06/Sep/2026:14:30:00 +0200] "GET /secret?googlebot HTTP/1.1" 200 5 "-" "${agent}"`;
const indented = (value) => JSON.stringify(value, null, 2);

/** Each gives the text, and the user agent, time and address that it holds. */
const ALERTS = {
  Wordfence: [
    `This email was sent from your website "Shop" by the Wordfence plugin at Saturday 5th of September 2026 at 03:14:07 AM\nThe Wordfence administrative URL for this site is: http://${SERVER}/wp-admin/\nA user with IP address ${IP} has been locked out. The last username they tried to sign in with was: '${REAL}'.\nUser IP: ${IP}\nUser hostname: 7.113.0.203.isp.example\nUser location: Oslo, Norway`,
    "",
    AT,
  ],
  "Wordfence's live traffic": [
    `Oslo, Norway was blocked by firewall at https://example.com/?ip=${REAL}\n9/25/2026 3:14:07 AM (2 minutes ago)\nIP: ${IP} Hostname: ${IP}\nHuman/Bot: Bot\n${PHONE}`,
    PHONE,
    "2026-09-25T03:14:07Z",
  ],
  "Sucuri's e-mail": [
    `Event: Failed Login\nWebsite: http://${SERVER}\nIP Address: ${IP}\nReverse IP: host.isp.example\nDate/Time: September 5, 2026 3:14 am`,
    "",
    "2026-09-05T03:14:00Z",
  ],
  "Sucuri's block page": [
    `Your IP:\t${IP}\nURL:\texample.com/?x=${REAL}\nYour Browser:\t${PHONE}\nBlock ID:\tBNP005\nTime:\t2026-09-05 03:14:07\nServer ID:\t11005`,
    PHONE,
    AT,
  ],
  CrowdSec: [
    `time="2026-09-05T03:14:07Z" level=info msg="Ip ${IP} performed 'crowdsecurity/http-probing' (11 events over 4.2s) at 2026-09-05 03:14:07.1 +0000 UTC"`,
    "",
    AT,
  ],
  cscli: [
    ` - Date : ${AT}\n - Scope:Value: Ip:${V6}\n│ http_user_agent │ ${GOOGLEBOT} │\n│ source_ip       │ ${V6} │`,
    GOOGLEBOT,
    AT,
    V6,
  ],
  "nginx's limit_req": [
    `2026/09/05 03:14:07 [error] 812#812: *55 limiting requests, excess: 20.540 by zone "one", client: ${IP}, server: ${SERVER}, request: "GET /?from=${REAL} HTTP/1.1", upstream: "http://10.0.0.2:80/", host: "${SERVER}", referrer: "http://${REAL}/"`,
    "",
    AT,
  ],
  "Apache with IPv6": [
    `[Sat Sep 05 03:14:07.000000 2026] [authz_core:error] [pid 22] [client ${V6}:51234] AH01630: client denied by server configuration: /srv/www, referer: http://${REAL}/`,
    "",
    AT,
    V6,
  ],
  "ModSecurity's data": [
    `[Sat Sep 05 03:14:07 2026] [client ${IP}] ModSecurity: Warning. [data "Matched Data: client ${REAL} found"] [ver "OWASP_CRS/4.0.0.1"] [hostname "${SERVER}"]`,
    "",
    AT,
  ],
  "ModSecurity's audit log": [
    `--a1-A--\n[05/Sep/2026:03:14:07 +0000] Zx9 ${IP} 51234 ${SERVER} 443\n--a1-B--\nGET / HTTP/1.1\nHost: ${SERVER}\nX-Originating: ${REAL}\nUser-Agent: ${GPTBOT}\n`,
    GPTBOT,
    AT,
  ],
  "lfd's e-mail": [
    `Time:     Sat Sep  5 00:14:07 2026 -0300\nIP:       ${IP} (NO/Norway/-)\nFailures: 5 (mod_security)\nBlocked:  Permanent Block [LF_MODSEC]`,
    "",
    AT,
  ],
  "lfd's log": [
    `Sep  5 03:14:07 server1 lfd[812]: (mod_security) mod_security (id:210730) triggered by ${IP} (NO/Norway/-): 5 in the last 3600 secs - *Blocked in csf* [LF_MODSEC]`,
    "",
    AT,
  ],
  Imunify360: [
    `INFO [2026-09-05 03:14:07,000] defence360agent.internals.the_sink: SensorIncident: {'attackers_ip': '${IP}', 'headers': [['Host', '${SERVER}']], 'user_agent': '${GOOGLEBOT}'}`,
    GOOGLEBOT,
    AT,
  ],
  "Cloudflare's dashboard": [
    `Sep 5, 2026 5:14:07 AM GMT+2\nManaged Challenge\nRay ID\n8f1a2b3c4d5e6f70\nIP address\n${IP}\nASN\nAS64500 EXAMPLE\nUser agent\n${PHONE}\nHTTP Version\nHTTP/1.1\nPath\n/shop\nQuery string\n?ip=${REAL}`,
    PHONE,
    AT,
  ],
  "Azure's WAF": [
    indented({
      time: AT,
      properties: { clientIP: REAL, socketIP: IP, host: SERVER, requestUri: `http://${SERVER}/` },
    }),
    "",
    AT,
  ],
  "Cloud Armor": [
    indented({
      httpRequest: { remoteIp: IP, serverIp: SERVER, userAgent: PHONE },
      receiveTimestamp: "2026-09-06T00:00:00Z",
      timestamp: AT,
    }),
    PHONE,
    AT,
  ],
  "gcloud's YAML": [
    `httpRequest:\n  remoteIp: ${IP}\n  serverIp: ${SERVER}\n  userAgent: ${PHONE.replace(" Chrome", "\n    Chrome")}\ntimestamp: '${AT}'`,
    PHONE,
    AT,
  ],
  "JSON with escaped slashes": [
    JSON.stringify({
      source: { ip: IP },
      destination: { ip: SERVER },
      headers: { "client-ip": REAL, "user-agent": GOOGLEBOT },
    }).replaceAll("/", "\\/"),
    GOOGLEBOT,
    "",
  ],
  "a piece of JSON": [
    `"clientIP": "${IP}",\n"userAgent": "${GOOGLEBOT.replaceAll("/", "\\/")}",`,
    GOOGLEBOT,
    "",
  ],
  ip6tables: [
    `Sep  5 03:14:07 10.0.0.9 kernel: IN=eth0 MAC=52:54:00:12:34:56:52:54:00:65:43:21:86:dd SRC=2001:0db8:0007:0000:0000:0000:0000:0024 DST=2001:0db8:0000:0000:0000:0000:0000:0001 SPT=51234 DPT=443`,
    "",
    AT,
    V6,
  ],
  "a web server's reply": [`IN= OUT=eth0 SRC=${SERVER} DST=${IP} LEN=52 PROTO=TCP SPT=443 DPT=51234`, "", ""],
  pf: [`rule 3/(match) block in on em0: ${IP}.51234 > ${SERVER}.443: Flags [S]`, "", ""],
  pfSense: [
    `Sep  5 03:14:07 fw filterlog[1]: 5,,,1000000103,em0,match,block,in,4,0x0,,64,1,0,DF,6,tcp,60,${IP},${SERVER},51234,443,0,S,1449382391,,1024,,`,
    "",
    AT,
  ],
  Suricata: [
    `09/25/2026-03:14:07.000000 [**] [1:2002827:11] ET POLICY crawl [**] {TCP} ${IP}:51234 -> ${SERVER}:80`,
    "",
    "2026-09-25T03:14:07Z",
  ],
  "a forwarded, wrapped e-mail": [
    `> **IP:** 203[.]0[.]113[.]7\r\n> **User agent:** ${PHONE.replace(" (compatible; ", "\r\n> (compatible;\r\n> ")}\r\n> Blocked until 2026-10-01 00:00`,
    PHONE,
    "",
  ],
  "a fake bot rule's data": [
    `[Sat Sep 05 03:14:07 2026] [:error] [pid 1] [client ${IP}:5123] [client ${IP}] ModSecurity: Warning. Detected fake Googlebot. [msg "Fake bot: Googlebot"] [data "Matched Data: googlebot found within REQUEST_HEADERS:User-Agent: ${GOOGLEBOT}"] [ver "1.0.0.1"]`,
    GOOGLEBOT,
    AT,
  ],
  "quoted-printable": [
    `Content-Transfer-Encoding: quoted-printable\n\nUser IP: 203.0.11=\n3.7\nUser-Agent: ${PHONE.replace("Googlebot", "Goog=\nlebot")}`,
    PHONE,
    "",
  ],
  "a wrap between words": [`IP: ${IP}\nUser-Agent: ${PHONE.replace(" Safari", "\nSafari")}`, PHONE, ""],
  "cscli's wrapped cell": [
    ` - Date : ${AT}\n - Scope:Value  : Ip:${IP}\n│ user_agent │ ${PHONE.replace(" Apple", "   │\n│            │ Apple")} │`,
    PHONE,
    AT,
  ],
  FortiWeb: [`src=${IP} dst=${SERVER} http_agent="${GOOGLEBOT}"`, GOOGLEBOT, ""],
  F5: [
    `ASM:ip_client="${IP}",dest_ip="${SERVER}",request="GET / HTTP/1.1\\r\\nHost: a.example\\r\\nUser-Agent: ${GOOGLEBOT}\\r\\nAccept: */*\\r\\n"`,
    GOOGLEBOT,
    "",
  ],
  "headers in pairs": [
    JSON.stringify({
      REMOTE_ADDR: IP,
      headers: [
        ["User-Agent", GOOGLEBOT],
        ["Accept", "*/*"],
      ],
    }),
    GOOGLEBOT,
    "",
  ],
  Akamai: [
    JSON.stringify({
      attackData: { clientIP: IP },
      httpMessage: {
        start: `${Date.parse(AT) / 1000}`,
        requestHeaders: encodeURIComponent(`Host: a.example\r\nUser-Agent: ${GOOGLEBOT}\r\nAccept: */*\r\n`),
      },
    }),
    GOOGLEBOT,
    AT,
  ],
  "a form's fields": [`${new URLSearchParams({ ip: IP, ua: GOOGLEBOT, time: AT })}`, GOOGLEBOT, AT],
  Slack: [`*IP:* \`${IP}\` *UA:* \`${GOOGLEBOT.replace(/http[^)]+/, "<$&>")}\``, GOOGLEBOT, ""],
  HTML: [
    `<table><tr><td>Server</td><td>${SERVER}</td></tr><tr><td>IP</td><td>${IP}</td></tr></table>`,
    "",
    "",
  ],
  Wazuh: [`Received From: (web1) ${SERVER}->/var/log/access.log\nRule: 31151 fired\nSrc IP: ${IP}`, "", ""],
  ASA: [`${SERVER} : %ASA-4-106023: Deny tcp src outside:${IP}/49152 dst inside:${SERVER}/443`, "", ""],
  "nginx's upstream": [`[error] 1#1: *5 connect() to ${SERVER}:9000 failed (111), client: ${IP}`, "", ""],
  "a path with spaces": [`[error] [client ${IP}] File does not exist: /var/www/x from ${REAL}`, "", ""],
  "a flow log": [
    `2 123456789010 eni-1 ${IP} ${SERVER} 49761 443 6 20 4249 1788578047 1788578107 REJECT OK`,
    "",
    AT,
  ],
  "a doubled minus": [`[04/Sep/2026:23:14:07 --0400] Zx9 ${IP} 54656 ${SERVER} 80`, "", AT],
  "a German zone": [`Datum: 05.09.2026 05:14:07 MESZ\nIP-Adresse: ${IP}`, "", AT],
  "a number in the next cell": [`1,2026/09/05 03:14:07,012801096514,TRAFFIC,end,${IP}`, "", AT],
  MikroTik: [`sep/05/2026 03:14:07 firewall,info proto TCP (SYN), ${IP}:51234->${SERVER}:443`, "", AT],
  "PHP's variables": [`[REMOTE_ADDR] => ${IP} [REQUEST_TIME] => 1788578047`, "", AT],
  "a month of four letters": [`IP: ${IP}\nDate/Time: Sat Sept 5 03:14:07 UTC 2026`, "", AT],
  "defanged IPv6": ["Seen from 2001[:]db8[:]7[::]24.", "", "", V6],
  "a sentence": [`Is ${IP} real? It sent ${GPTBOT} today.`, GPTBOT, ""],
  "a browser's version": [`${IP} ${CHROME}`, CHROME, ""],
  "a bare name": [`${IP} 2026-09-05 Googlebot-Image`, "Googlebot-Image", "2026-09-05"],
  "a name of several words": [
    `${IP} Sogou web spider/4.0(+http://www.sogou.com/docs/help/webmasters.htm#07)`,
    "Sogou web spider/4.0(+http://www.sogou.com/docs/help/webmasters.htm#07)",
    "",
  ],
  "a label in the user agent": [
    `ip=${IP} ua="Googlebot/2.1 client: ${REAL} time: 2020-01-01"`,
    `Googlebot/2.1 client: ${REAL} time: 2020-01-01`,
    "",
  ],
};

describe.each(Object.entries(ALERTS))("%s", (_, [text, userAgent, at, ip = IP]) => {
  test("gives its request", async () =>
    expect(await read(text)).toMatchObject({ ok: true, fields: { ip, userAgent, at } }));

  test("gives the same sender and user agent as a file", () => {
    const requests = readList(text).value.rows.map((row) => [row.ip, row.userAgent, row.error]);
    expect(requests).toEqual(requests.map(() => [ip, userAgent, undefined]));
  });

  test("gives the same sender and claim, or asks, once a one-line field has joined its lines", async () => {
    const joined = await read(text.replace(/\r?\n/g, " "));
    if (joined.choices) return expect(joined.choices.map(({ fields }) => fields.ip)).toContain(ip);
    expect(joined.fields.ip).toBe(ip);
    expect(joined.request.claim).toEqual((await read(text)).request.claim);
  });
});

test.each([
  [`${REAL}, ${IP}`, "several-addresses", [REAL, IP]],
  [`Ban ${IP}\nBan ${V6}`, "several-addresses", [IP, V6]],
  [
    `IP: ${IP}\nUA: Googlebot\n\nIP: ${V6}\nUA: curl/8`,
    "several-addresses",
    [`${IP} Googlebot`, `${V6} curl/8`],
  ],
  [`${line("a/1")}\n${line("Googlebot")}`, "several-requests", [`${REAL} a/1`, `${REAL} Googlebot`]],
  [`${line("a/1")} ${line("Googlebot", IP)}`, "several-addresses", [`${REAL} a/1`, `${IP} Googlebot`]],
  [
    `GET / HTTP/1.1\nHost: ${SERVER}\nX-Forwarded-For: ${REAL}, ${IP}, 10.0.0.1\nUser-Agent: Googlebot`,
    "only-forwarded",
    [`${IP} Googlebot`],
  ],
  [`GET / HTTP/1.1\nHost: example.com\nClient-IP: ${REAL}`, "only-forwarded", [REAL]],
  [
    `{"time":"${AT}","x-forwarded-for":"${REAL}","ua":"Googlebot/2.1"}`,
    "only-forwarded",
    [`${REAL} Googlebot/2.1`],
  ],
  [`Forwarded: for=${REAL}, for="[${V6}]:4711"`, "only-forwarded", [V6]],
  [`IP: ${IP} (US/United States/crawl-1.googlebot.com)`, "named-apart", [`${IP} Googlebot`, IP]],
  [`We blocked ${IP}, which says that it is GPTBot`, "named-apart", [`${IP} GPTBot`, IP]],
  [
    `{"ip": "${IP}", "note": "It says that it is Googlebot", "ua": "curl/8"}`,
    "named-apart",
    [`${IP} Googlebot`, `${IP} curl/8`],
  ],
  ...[
    `2026-09-06 14:30:00,123 fail2ban.actions [812]: NOTICE [apache-fakegooglebot] Ban ${IP}`,
    `2026-09-06 14:30:00,123 fail2ban.filter [812]: INFO [nginx-allow-googlebot] Found ${IP} - 2026-09-06 14:30:00`,
    `[Sun Sep 06 14:30:00 2026] [:error] [pid 1] [client ${IP}] ModSecurity: Warning. [file "/etc/googlebot.conf"] [uri "/"]`,
    `Blocked ${IP}. The reason is: "Fake Google crawler automatically blocked".`,
    `${IP} says it is Google bot, is it?`,
  ].map((text) => [text, "named-apart", [`${IP} Googlebot`, IP]]),
  [`[core:info] [client ${V6}:8470] AH00128`, "several-addresses", [V6, `${V6}:8470`]],
  [`Seen by ${SERVER}\nSource IP: ${IP}`, "several-addresses", [IP, SERVER]],
  [`06/09/2026 03:14 Ban ${IP}`, "date-order", [IP, IP]],
])("%j is a choice", async (text, code, choices) => {
  const choice = await read(text);
  expect(choice.doubt?.code).toBe(code);
  expect(choice.choices.map(({ fields }) => `${fields.ip} ${fields.userAgent}`.trim())).toEqual(choices);
});

test.each([
  CHROME,
  `http://${REAL}/`,
  `${REAL}/27`,
  `${REAL} - 66.249.66.9`,
  `crawl.${REAL}.example.com`,
  `Received From: (web1) ${SERVER}->/var/log/nginx/error.log`,
  `[emerg] 1#1: bind() to ${SERVER}:443 failed`,
  `Service: Googlebot 5xx\nHost: web1\nAddress: ${SERVER}`,
  `Alert on web1 (${SERVER}): high load from Googlebot`,
  `Plugin version 4.2.1.7 blocked a request to /?ip=${REAL}`,
  `*   Trying ${SERVER}:443...\n* Connected to example.com (${SERVER}) port 443\n> GET / HTTP/2\n> Host: example.com\n> User-Agent: ${GOOGLEBOT}`,
])("%j has no sender", async (text) => expect(await read(text)).toMatchObject({ ok: false, field: "ip" }));

test("the end of one line is no label for the next", async () => {
  expect((await read(`This came to our server\n${IP}`)).fields.ip).toBe(IP);
});

test("JSON in a request's body does not stand in for its sender", async () => {
  const { fields, choices } = await read(`client: ${IP}, body: {"ip":"${REAL}"}`);
  expect((fields ?? choices[0].fields).ip).toBe(IP);
});

test("a line end within a crawler's name or an address is undone", async () => {
  expect((await read(line(PHONE.replace("Googlebot", "Google\nbot"), IP))).fields.userAgent).toBe(PHONE);
  expect((await read("User IP: 66.249.66.2=\n5")).fields.ip).toBe("66.249.66.25");
});

test("a text that was already decoded keeps its equals signs", async () => {
  expect((await read(`Content-Transfer-Encoding: quoted-printable\n\nSRC=${IP}`)).fields.ip).toBe(IP);
});

describe("a table", () => {
  const rowsOf = (...lines) => readList(lines.join("\n")).value.rows;

  test("is refused if its only addresses may be the server's", () => {
    expect(readList(`Host,User agent\n${SERVER},Googlebot`).ok).toBe(false);
    expect(rowsOf("Host,User agent", `${IP},Googlebot`, `${REAL},Googlebot`)).toHaveLength(2);
  });

  test("in Markdown has no row for its rule", () =>
    expect(rowsOf("| IP | Bot |", "|---|:--:|", `| ${IP} | Googlebot |`)).toMatchObject([{ ip: IP }]));

  test("gives the user agent of a log line in a cell", () =>
    expect(rowsOf("srcip,full_log", `${IP},"${line(GOOGLEBOT, IP).replaceAll('"', '""')}"`)).toMatchObject([
      { ip: IP, userAgent: GOOGLEBOT },
    ]));

  test("shows a crawler that a cell names loosely", () =>
    expect(rowsOf("IP,Reason", `${IP},Fake Google crawler`)).toMatchObject([{ namedApart: "googlebot" }]));
});

describe("the other fields", () => {
  test("yield to a log line, even to its empty user agent", async () => {
    expect((await read(line("curl/8"), GOOGLEBOT, "2020-01-01")).fields).toMatchObject({
      userAgent: "curl/8",
      at: "2026-09-06T12:30:00Z",
    });
    expect((await read(line("-").replace("googlebot", ""), GOOGLEBOT)).fields.userAgent).toBe("");
  });

  test("fill in what a text lacks", async () => {
    const common = `${IP} - - [06/Sep/2026:14:30:00 +0200] "GET / HTTP/1.1" 200 5`;
    expect((await read(common, `User-Agent: "${GOOGLEBOT}"`)).fields.userAgent).toBe(GOOGLEBOT);
    expect((await read(`06/09/2026 Ban ${IP}`, "", "2026-09-06")).fields.at).toBe("2026-09-06");
  });

  test("settle a name outside the user agent only if they name that operator's crawler", async () => {
    const text = `IP: ${IP} (crawl-1.googlebot.com)`;
    expect((await read(text, "Googlebot-Image/1.0")).ok).toBe(true);
    expect((await read(text, GPTBOT)).doubt.code).toBe("named-apart");
  });

  test.each(["N/A", "(none)", "unknown"])("fill in a user agent that an alert gives as %s", async (word) => {
    expect((await read(`IP: ${IP}\nUser agent: ${word}`, GOOGLEBOT)).fields.userAgent).toBe(GOOGLEBOT);
  });

  test("may hold the line", async () => expect((await read("", line(GOOGLEBOT))).fields.ip).toBe(REAL));
});

test("no text that names a crawler outside a URL is read as no claim, and no client's address as the sender", async () => {
  const piece = fc.constantFrom(
    "Googlebot",
    GOOGLEBOT,
    CHROME,
    "blocked",
    "note: x",
    "User-Agent:",
    `url=/?ip=${REAL}`,
    `Referer: http://${REAL}/`,
    `server: ${SERVER}`,
    AT,
    '"',
    "(",
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(piece, { maxLength: 6 }),
      fc.constantFrom(" ", "\n", ", ", "\t"),
      async (pieces, joint) => {
        const text = [`client: ${IP}`, ...pieces].join(joint);
        const result = await read(text);
        if (!result.ok) return void expect(result.choices.map(({ fields }) => fields.ip)).toContain(IP);
        expect(result.fields.ip).toBe(IP);
        if (text.includes("Googlebot")) expect(result.request.claim).toBeDefined();
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test("a text over the limit is refused whole", async () => {
  expect(await read(`${IP} ${"x".repeat(PASTE_LIMIT)}`)).toMatchObject({ ok: false, field: "ip" });
});
