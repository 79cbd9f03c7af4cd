/** What a log can say of a hit. */
export const LOG_FIELDS = [
  "ip",
  "forwarded",
  "userAgent",
  "time",
  /** The day, where `time` holds only the time of day. */
  "date",
  "status",
  "method",
  /** A path, a URL or a whole request line. */
  "path",
  "query",
  "referrer",
  "size",
  "duration",
  /** What a firewall did with the request. */
  "action",
  /** How many hits the line stands for, in an export that adds them up. */
  "count",
  /** Which of a server's logs wrote the line. */
  "logger",
  /** Set where one request can give several lines. */
  "requestId",
  /** A whole line of another log, as Docker and log shippers wrap it. */
  "line",
] as const;
export type LogField = (typeof LOG_FIELDS)[number];

/** The formats that stand beside the known ones' ids. */
export const [INFERRED, CUSTOM] = ["inferred", "custom"];

export const FIELD_TITLES: Record<LogField, string> = {
  ip: "IP address",
  forwarded: "Forwarded for",
  userAgent: "User agent",
  time: "Time",
  date: "Date",
  status: "Status",
  method: "Method",
  path: "Request",
  query: "Query",
  referrer: "Referrer",
  size: "Size",
  duration: "Duration",
  action: "Firewall action",
  count: "Number of hits",
  logger: "Logger",
  requestId: "Request id",
  line: "Log line",
};
