import type { LayoutQuestion } from "../logs/find-layout";
import type { LayoutView } from "../logs/layout-view";
import type { LineFault } from "../logs/line-reader";
import type { LogReading } from "../logs/log-reading";
import { quote } from "../text/escape";
import { formatList, plural } from "../text/format";

const DESCRIBE_IT = "If it is one, give its nginx log_format or Apache LogFormat, or name its columns.";

const HOW_TO_LOG_AGENTS: Record<string, string> = {
  combined: "Log in the combined format rather than the common one. In Traefik, keep the User-Agent header.",
  caddy: "Only access entries count, so turn on the `log` directive, and keep the User-Agent header.",
  traefik: "Set accessLog.fields.headers.names.User-Agent to keep.",
  haproxy: "Add `capture request header User-Agent len 512` to the frontend.",
  iis: "Select the User Agent field in the site's logging settings.",
  cloudflare: "Add ClientRequestUserAgent to the Logpush job's fields.",
};

export function describeFault({ cause, value }: LineFault): string {
  switch (cause) {
    case "no-layout":
      return "It fits no format that we know or could infer.";
    case "no-address":
      return value ? `${quote(value)} is no IP address.` : "It has no IP address.";
    case "host-name":
      return `${quote(value ?? "")} is a host name, which anyone can forge, in place of the IP address. In Apache, set HostnameLookups Off, or log %a in place of %h.`;
    case "no-time":
      return value ? `${quote(value)} is no date.` : "It has no date.";
    case "stray-name":
      return "It names a crawler outside the field that was read as its user agent.";
    case "cut-agent":
      return "It may be a refusal, and its user agent is cut short, where a smartphone crawler gives its name. Log 256 characters or more.";
    case "moved-cells":
      return "It has more cells than the other lines, as when a URL holds the separator. Quote the URL in the log's format.";
    case "ambiguous":
      return "It can be read in two ways.";
    case "binary":
      return "It is binary data.";
    case "too-long":
      return "It is over 1 MB long.";
    case "cut":
      return "It is cut off.";
  }
}

function describeQuestion({ about, answers, view }: LayoutQuestion): string {
  const exampleOf = (name: string | undefined): string =>
    quote(view.columns.find((column) => column.name === name)?.examples[0] ?? "");
  const choices = formatList(
    answers.map((answer) => `${about}=${answer}`),
    "or",
  );
  const doubt =
    about === "dates"
      ? `Its dates, such as ${exampleOf(view.fields.date ?? view.fields.time)}, may have the day or the month first.`
      : `The visitor's IP address may be in ${formatList(
          answers.map((name) => `column ${name} (${exampleOf(name)})`),
          "or",
        )}.`;
  return `${doubt} Give ${choices} as the log's format.`;
}

export function describeSwap({ fields: { ip, forwarded } }: LayoutView): string {
  return `Column ${forwarded} mostly holds proxies' addresses, so it may be the peer, and column ${ip} what a client can forge. If so, give ip=${forwarded},forwarded=${ip} as the log's format, and else ip=${ip},forwarded=none.`;
}

/** Whether the reader's question stands between the user and some of the log's hits. */
export function openQuestionIn({
  question,
  layouts,
  unreadableLines,
}: LogReading): LayoutQuestion | undefined {
  const isInTheWay = layouts.length === 0 || unreadableLines.some(({ cause }) => cause === "ambiguous");
  return isInTheWay ? question : undefined;
}

/** Why a file's silence says nothing about fakes, if that is so. */
export function problemWith(reading: LogReading, failure: string | undefined): string | undefined {
  const { lines, layouts, hasAgents, unreadable, unreadableLines, binaryLine, hasHeader } = reading;
  if (failure)
    return lines > 0 ? `${failure} Only its first ${plural(lines, "line")} could be read.` : failure;
  if (lines === 0 || (hasHeader && layouts.length === 0 && reading.misses === 0)) return undefined;
  const question = openQuestionIn(reading);
  if (question) return describeQuestion(question);
  const [first] = unreadableLines.filter(({ text }) => text !== "");
  const [main] = layouts;
  if (!main && (!first || first.cause === "no-layout"))
    return `It is not an access log in any format that we know or could infer. ${DESCRIBE_IT}`;
  if (binaryLine !== undefined)
    return `Line ${binaryLine} is binary data, as when compressed logs are joined to plain ones. Give each log as its own file.`;
  if (
    first &&
    !layouts.some(({ claims }) => claims > 0) &&
    first.cause !== "cut" &&
    first.cause !== "cut-agent"
  )
    return `No claim could be read, though ${plural(unreadable, "line")} may hold one. Line ${first.line}: ${describeFault(first)}`;
  if (hasAgents) return undefined;
  return `Its hits have no user agents, so no claim can be seen. ${HOW_TO_LOG_AGENTS[main?.format ?? ""] ?? "Log the User-Agent header. If the log has it, name its column."}`;
}

/** Whether a file that lay among logs is plainly something else. A file with addresses may be a log that we can't read. */
export function isOtherFile(
  name: string,
  { layouts, lines, hasAddresses, unreadable, binaryLine }: LogReading,
): boolean {
  const isOtherLog = /(?:^|[^a-z])(?:err(?:ors?)?|ftp|xferlog|stream|mail|slow)(?:[^a-z/\\][^/\\]*)?$/i.test(
    name,
  );
  if (lines === 0 || layouts.some(({ hasAgentField }) => hasAgentField)) return false;
  return (
    isOtherLog || (layouts.length === 0 && !hasAddresses && unreadable === 0 && binaryLine === undefined)
  );
}
