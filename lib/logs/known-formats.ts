import type { LogField } from "./fields";

/** A format whose fields have labels, in JSON or in a header. Fields that it leaves out go by their labels. */
export interface LabelledFormat {
  id: string;
  /** Labels, one of which this format has and no later one. By default, those of `ip`. */
  sign?: RegExp;
  /** For each field, the labels to try in each line, separated by spaces. */
  fields: Partial<Record<LogField, string>>;
  /** A label that is never read. */
  ignores?: string;
  /** Its labels are so usual that in a header they could mean something else, and a sign needs the address too. */
  isJsonOnly?: boolean;
}

/** A record may leave a key out, so these are looked for even where the sample lacks them. */
const USUAL = {
  forwarded: "http_x_forwarded_for x_forwarded_for forwarded_for xff",
  userAgent: "http_user_agent request_user_agent user_agent userAgent user-agent agent ua",
  status: "final_status edge_status status response_status status_code statusCode response",
};

const W3C = { ip: "c-ip", userAgent: "cs(User-Agent)", status: "sc-status" };

export const LABELLED_FORMATS: readonly LabelledFormat[] = [
  {
    // Behind a proxy that Caddy trusts, client_ip is by default what the client wrote.
    id: "caddy",
    ignores: "request.client_ip",
    sign: /^request\.(?:remote_ip|remote_addr|client_ip)$/,
    fields: {
      ip: "request.remote_ip request.remote_addr",
      forwarded: "request.headers.X-Forwarded-For",
      userAgent: "request.headers.User-Agent",
      time: "ts",
      status: "status",
      path: "request.uri",
      method: "request.method",
      logger: "logger",
    },
  },
  {
    // ClientHost becomes whatever X-Forwarded-For says, so the peer comes from ClientAddr.
    id: "traefik",
    fields: {
      ip: "ClientAddr ClientHost",
      forwarded: "request_X-Forwarded-For ClientHost",
      userAgent: "request_User-Agent",
      time: "StartUTC StartLocal time",
      status: "DownstreamStatus",
      path: "RequestPath",
    },
  },
  {
    id: "cloudflare",
    sign: /^(?:ClientIP|ClientRequestUserAgent)$/,
    fields: {
      ip: "ClientIP",
      userAgent: "ClientRequestUserAgent",
      time: "EdgeStartTimestamp EdgeEndTimestamp",
      status: "EdgeResponseStatus",
      path: "ClientRequestURI ClientRequestPath",
    },
  },
  {
    id: "google-cloud",
    fields: {
      ip: "httpRequest.remoteIp",
      userAgent: "httpRequest.userAgent",
      time: "timestamp",
      status: "httpRequest.status",
      path: "httpRequest.requestUrl",
    },
  },
  {
    id: "vercel",
    sign: /^proxy\.(?:path|clientIp)$/,
    fields: {
      ip: "proxy.clientIp",
      userAgent: "proxy.userAgent",
      time: "proxy.timestamp timestamp",
      status: "proxy.statusCode statusCode",
      path: "proxy.path",
      method: "proxy.method",
      requestId: "requestId",
    },
  },
  { id: "cloudfront", sign: /^x-edge-|^DistributionId$|^timestamp\(ms\)$/i, fields: W3C },
  { id: "iis", fields: W3C },
  { id: "nginx-json", isJsonOnly: true, fields: { ip: "remote_addr", ...USUAL } },
  {
    id: "fastly",
    sign: /^(?:request_user_agent|response_status|fastly_\w+)$/,
    isJsonOnly: true,
    fields: { ip: "client_ip", ...USUAL },
  },
  { id: "json", isJsonOnly: true, fields: { ip: "remote_ip client_ip clientip ip", ...USUAL } },
];

/** A format with no labels. Each named group of its pattern lies in that field's cell. */
export interface TextFormat {
  id: string;
  pattern: RegExp;
  /** IPv6 has no brackets in these logs, so the port is whatever follows the last colon. */
  peerHasPort?: boolean;
  mayHaveTabs?: boolean;
}

const QUOTED = String.raw`[^"\\]*(?:\\.[^"\\]*)*`;

function patternOf(...parts: string[]): RegExp {
  return new RegExp(parts.join(""), "ds");
}

export const TEXT_FORMATS: readonly TextFormat[] = [
  {
    // Apache, nginx and Traefik, with or without the referrer and user agent. The peer is among the cells before the time.
    id: "combined",
    pattern: patternOf(
      String.raw` \[(?<time>[^\]]{10,40})\] "(?<path>${QUOTED})" (?<status>\d{3}|-) (?<size>\S+)`,
      String.raw`(?:(?: [^\s"]+){0,4} "(?<referrer>${QUOTED})" "(?<userAgent>${QUOTED})|[^"(]*$)`,
    ),
  },
  {
    id: "haproxy",
    pattern: patternOf(
      String.raw`(?:^| )(?<ip>\S+:\d+) \[(?<time>[^\]]{20,32})\] \S+ \S+ [\d/+-]+ (?<status>-?\d+) (?:\S+ ){6}`,
      String.raw`(?:\{[^}]*\} ){0,2}"(?<path>[^"]*)`,
    ),
    peerHasPort: true,
  },
  {
    id: "aws-alb",
    pattern: patternOf(
      String.raw`^(?:\w+ )?(?<time>\d{4}-\S+Z) \S+ (?<ip>\S+:\d+) (?:\S+ ){4}(?<status>\d+|-) (?:\S+ ){3}`,
      String.raw`"(?<path>${QUOTED})" "(?<userAgent>${QUOTED})(?:" (?:\S+ ){8}"(?<action>[^"]*)")?`,
    ),
    peerHasPort: true,
  },
  {
    // The first status is the upstream's.
    id: "nginx-proxy-manager",
    pattern: patternOf(
      String.raw`^\[(?<time>[^\]]{26})\] \S+ [-\d,: ]{1,40} (?<status>\d{3}) - (?<method>\S+) \S+ \S+ "(?<path>${QUOTED})" `,
      String.raw`\[Client (?<ip>[^\]]+)\] (?:\[[^\]]*\] ){2,3}"(?<userAgent>${QUOTED})" "(?<referrer>${QUOTED})`,
    ),
  },
  // These two are the usual layouts, for lines that have lost their #Fields header.
  {
    id: "cloudfront",
    mayHaveTabs: true,
    pattern: patternOf(
      String.raw`^\d{4}-\d\d-\d\d\s+[\d:]{8}\s+[A-Z]{3}\S*\s+\d+\s+(?<ip>\S+)\s+(?<method>\S+)\s+\S+\s+(?<path>\S+)\s+`,
      String.raw`(?<status>\d{3})\s+(?<referrer>\S+)\s+(?<userAgent>\S+)(?:\s+(?<query>\S+)(?:(?:\s+\S+){7}\s+(?<forwarded>\S+))?)?`,
    ),
  },
  {
    id: "iis",
    pattern: patternOf(
      String.raw`^\d{4}-\d\d-\d\d [\d:]{8} (?:\S+ ){1,3}(?<method>[A-Z]+) (?<path>\S+) (?<query>\S+) \d+ \S+ (?<ip>\S+) `,
      String.raw`(?:HTTP/\S+ )?(?<userAgent>\S+) (?:\S+ )??(?:(?<referrer>-|\S+://\S*) )?(?:(?!\d+ )\S+ )?(?<status>\d{3}) \d+ \d+`,
    ),
  },
];

/** What syslog and Docker Compose put in front of a line. An address there is the server's. */
export const LINE_PREFIX = /^(?:<\d+>1 (?:\S+ ){6}|(?:[^\s-]\S* +){0,5}?(?:[\w./-]+(?:\[\d+\])?:|\|) )/;
