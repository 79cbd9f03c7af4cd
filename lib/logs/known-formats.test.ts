import { expect, test } from "vitest";
import { readDate } from "@/lib/text/dates";
import { GOOGLEBOT as UA } from "@/test/support/agents";
import { audit, hit } from "@/test/support/audit";
import { readCustomFormat } from "./custom-format";
import { readLogText } from "./read-text";

const IP = "66.249.66.1";
const ISO = "2026-09-06T12:00:00Z";
const SECONDS = Date.parse(ISO) / 1000;
const line = (ip = IP, rest = "") => hit(ip, { status: 403, rest }).trim();
const json = JSON.stringify;
const gcp = {
  timestamp: ISO,
  httpRequest: { remoteIp: IP, userAgent: UA, status: 403, requestUrl: "https://example.com/a" },
};
const vercel = {
  requestId: "r",
  proxy: { clientIp: IP, userAgent: [UA], timestamp: SECONDS * 1000, statusCode: 403, path: "/a" },
};
const encoded = UA.replaceAll(" ", "%2520");
const cloudfront = [
  "2026-09-06",
  "12:00:00",
  "FRA2",
  "5",
  IP,
  "GET",
  "d.example",
  "/a",
  "403",
  "-",
  encoded,
].join("\t");
const iis = `2026-09-06 12:00:00 10.0.0.1 GET /a - 443 - ${IP} ${UA.replaceAll(" ", "+")} - 403 0 0 15`;

const LINES = [
  ["combined", line()],
  ["combined", line(`::ffff:${IP}`)],
  ["combined", `example.com:443 ${line()}`],
  ["combined", `10.0.0.5:443 ${line()} `],
  ["combined", line().replace(" - - ", " example.com - ")],
  ["combined", line().replace(" - - ", " - 203.0.113.9 and more ")],
  ["combined", line(IP, ' "203.0.113.9"')],
  ["combined", line(`203.0.113.9, ${IP}`)],
  ["combined", line(`"203.0.113.9, 10.0.0.1" ${IP}`)],
  ["combined", line(IP, ' 12 "web@docker" "http://10.0.0.2:80" 3ms')],
  ["combined", line().slice(0, -1)],
  ["combined", line().replace(" 403 5 ", " 403 5 0.004 HIT ")],
  ["combined", `Sep  6 12:00:00 192.168.4.2 nginx[7]: ${line()}`],
  ["combined", `web-1  | ${line()}`],
  ["combined", `access.log.1:${line()}`],
  ["combined", json({ log: `${line()}\n`, stream: "stdout" })],
  [
    "nginx-json",
    json({
      remote_addr: IP,
      http_user_agent: `é${" "}${UA}`,
      time_iso8601: "2026-09-06T14:00:00+02:00",
      status: "403",
      request: "GET /a HTTP/2.0",
    }).replace("é", "\\xC3\\xA9"),
  ],
  [
    "caddy",
    json({
      ts: SECONDS + 0.25,
      status: 403,
      request: { remote_ip: IP, uri: "/a", headers: { "User-Agent": [UA] } },
    }),
  ],
  [
    "traefik",
    json({
      ClientAddr: `${IP}:5000`,
      ClientHost: "203.0.113.9",
      "request_User-Agent": UA,
      StartUTC: ISO,
      DownstreamStatus: 403,
      RequestPath: "/a",
    }),
  ],
  [
    "cloudflare",
    json({
      ClientIP: IP,
      ClientRequestUserAgent: UA,
      EdgeStartTimestamp: SECONDS * 1e9,
      EdgeResponseStatus: 403,
      ClientRequestURI: "/a",
    }),
  ],
  ["google-cloud", json(gcp)],
  ["vercel", json(vercel)],
  [
    "fastly",
    `<134>${ISO} cache-fra1 logs[1]: ${json({ client_ip: IP, request_user_agent: UA, timestamp: "2026-09-06T12:00:00+0000", response_status: 403, url: "/a" })}`,
  ],
  [
    "haproxy",
    `Sep  6 12:00:00 lb haproxy[7]: ${IP}:5000 [06/Sep/2026:12:00:00.143] in~ back/one 0/0/7/1/9 403 11 - - ---- 2/1/0/0/0 0/0 {example.com|https://example.com/Google-Read-Aloud|${UA}} {} "GET /a HTTP/1.1"`,
  ],
  [
    "aws-alb",
    `https 2026-09-06T12:00:00.186641Z app/lb/1 ${IP}:2817 - -1 -1 -1 403 - 34 366 "GET https://example.com:443/a HTTP/1.1" "${UA}" - -`,
  ],
  ["cloudfront", cloudfront],
  ["iis", iis],
  [
    "iis",
    `2026-09-06 12:00:00 W3SVC1 WEB1 192.0.2.10 GET /a - 443 - ${IP} HTTP/1.1 ${UA.replaceAll(" ", "+")} - - example.com 403 0 0 512 300 15`,
  ],
];

const DOCUMENTS = [
  ["google-cloud", json([gcp], null, 2)],
  ["vercel", `${json([{ message: "build" }, vercel, vercel])}\n`],
  [
    "iis",
    `#Fields: date time c-ip\n2026-09-06 11:00:00 ${IP}\n#Fields: sc-status cs(User-Agent) c-ip cs-uri-stem date time\n403 Googlebot/2.1 ${IP} /a 2026-09-06 12:00:00`,
  ],
  [
    "cloudfront",
    `#Version: 1.0\n#Fields: date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent)\n${cloudfront}`,
  ],
];

const THE_HIT = {
  claims: 1,
  unreadable: 0,
  refused: 1,
  refusals: { paths: [{ name: "/a" }] },
  addresses: [{ ip: IP, crawler: "googlebot", first: ISO }],
};

test.each([...LINES, ...DOCUMENTS])("%s is recognised unaided (case %#)", async (format, log) => {
  expect(await audit(log)).toMatchObject({ format, ...THE_HIT });
});

test.each(LINES)("the verifier reads one %s line (case %#)", (_, text) => {
  const { ip, userAgent, at } = readLogText(text)[0].request;
  expect([ip.includes(IP), userAgent.includes("compatible; Googlebot"), readDate(at).ok]).toEqual([
    true,
    true,
    true,
  ]);
});

test.each([
  [
    "ip=client.address, UA=agent, time=at, status=code, path=url",
    json({ client: { address: IP }, agent: UA, at: SECONDS, code: 403, url: "/a" }),
  ],
  [
    "$time_iso8601|$status|$remote_addr|$http_user_agent|$request_uri",
    `2026-09-06T12:00:00+00:00|403|${IP}|${UA}|/a`,
  ],
  [
    `log_format mine escape=default '$host $upstream_addr [$time_local] '\n  '"$http_user_agent" \${status} $request $remote_addr';`,
    `example.com 10.0.0.1:80, 10.0.0.2:80 [06/Sep/2026:12:00:00 +0000] "${UA}" 403 GET /a HTTP/1.1 ${IP}`,
  ],
  [
    String.raw`LogFormat "%v:%p %{X-Forwarded-For}i %a %u %t %D \"%r\" %>s \"%{User-agent}i\"" mine`,
    `example.com:443 203.0.113.9, 203.0.113.10 ${IP} Jo Smith [06/Sep/2026:12:00:00 +0000] 404 "GET /a HTTP/1.1" 403 "${UA}"`,
  ],
  [
    String.raw`%{%Y-%m-%d %H:%M:%S}t.%{msec_frac}t\t%h\t%m\t%U%q\t%s\t%{User-Agent}i`,
    `2026-09-06 12:00:00.250\t${IP}\tGET\t/a\t403\t${UA}`,
  ],
  ["ip=3", `${ISO}|203.0.113.9|${IP}|403|/a|${UA}`],
])("a user's own format is read: %s", async (format, log) => {
  expect(await audit(log, { format })).toMatchObject({ format: "custom", ...THE_HIT });
});

test.each([
  ["$remote_addr [$time_local]", "$http_user_agent"],
  ['%h %t "%r"', "%{User-Agent}i"],
  ["address=ip", "address=ip"],
])("the description %s is refused, naming %s", (format, cause) => {
  expect(readCustomFormat([format]).error).toContain(cause);
});

test("a format that fits no line is said to be unused", async () => {
  expect(await audit(line(), { format: "$remote_addr|$time_local|$http_user_agent" })).toMatchObject({
    format: "combined",
    notices: [{ code: "format-unused" }],
  });
});

test.each(["57:", "access.log:57:", ""])("grep's prefix %j is no part of an address", (prefix) => {
  for (const ip of ["2001:4860:4801:10::1", "2600:3c00::1", IP])
    expect(readLogText(prefix + line(ip))[0].request.ip).toBe(ip);
});

test.each(["static.example.net", "x.x.x.x"])(
  "a forwarded address does not take the place of %s",
  async (peer) => {
    expect((await audit(`${line(peer, ` "${IP}"`)}\n`)).ok).toBe(false);
  },
);

test("formats may follow each other in one file", async () => {
  const log = LINES.map(([, text]) => text).join("\n");
  expect(await audit(log)).toMatchObject({
    claims: LINES.length,
    refused: LINES.length,
    unreadableLines: [],
  });
});
