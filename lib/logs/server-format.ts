import { failure, type Outcome, success } from "../outcome";
import { toByteString } from "../text/bytes";
import type { LogField } from "./fields";
import type { Cell, Template } from "./template";

/** A server's own description of its log. Each cell is labelled with an nginx variable. */
export interface DescribedFormat {
  template: Template;
  positions: Partial<Record<LogField, number[]>>;
}

/** For each field, nginx's variables, best first. */
const VARIABLES: Partial<Record<LogField, string[]>> = {
  ip: [
    "remote_addr",
    "remote_host",
    "realip_remote_addr",
    "proxy_protocol_addr",
    "http_x_forwarded_for",
    "http_cf_connecting_ip",
    "http_x_real_ip",
  ],
  forwarded: ["http_x_forwarded_for", "proxy_add_x_forwarded_for", "http_cf_connecting_ip", "http_x_real_ip"],
  userAgent: ["http_user_agent"],
  time: ["time_local", "time_iso8601", "msec", "time"],
  status: ["status", "first_status"],
  path: ["request_uri", "request", "uri"],
  method: ["request_method"],
  referrer: ["http_referer"],
};
const NEEDED = { ip: "%h", userAgent: "%{User-Agent}i", time: "%t" } as const;
const WORDS: Record<string, number> = { time_local: 2, request: 3 };

const APACHE_LETTERS: Record<string, string> = {
  a: "remote_addr",
  h: "remote_host",
  u: "remote_user",
  r: "request",
  m: "request_method",
  U: "uri",
  q: "query",
  s: "first_status",
};
const APACHE_DIRECTIVE = /%([<>]?)!?[\d,]*(?:\{([^}]*)\})?(\^?[a-zA-Z%])/g;

export function isServerFormat(text: string): boolean {
  return text.includes("$") || /%[<>{a-zA-Z]/.test(text);
}

/** The format string in a whole directive, or the text itself. */
function formatIn(text: string): string {
  const parts = [...text.matchAll(/'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/g)].map(
    (part) => part[1] ?? part[2],
  );
  let format = text;
  if (/^(?:log_format\s|'.*';?$)/s.test(text)) format = parts.join("");
  else if (/^(?:LogFormat|CustomLog)\s|^"[^"]*\\".*"(?: \w+)?$/is.test(text))
    format = parts.findLast((part) => part?.includes("%")) ?? "";
  return format.replace(/\\(["'t])/g, (_, letter) => (letter === "t" ? "\t" : letter)).trim();
}

/** An Apache directive as nginx would write it. A time of the user's own says how many words it has. */
function translate(_: string, which: string, argument: string | undefined, letter: string): string {
  const variable = (name: string): string => `\${${name}}`;
  if (letter === "%") return "%";
  if (letter === "i") return variable(`http_${argument?.toLowerCase().replace(/\W/g, "_")}`);
  if (letter === "s" && which === ">") return variable("status");
  if (letter === "a" && argument === "c") return variable("realip_remote_addr");
  if (letter !== "t") return variable(APACHE_LETTERS[letter] ?? "other");
  return argument ? variable(`time_words_${argument.split(" ").length}`) : `[${variable("time_local")}]`;
}

function fromApache(format: string): string {
  // Apache writes a time with a fraction as several directives, which stand for one value.
  const joined = format.replace(
    /%\{[^}]*\}t(?:[. ]?%\{[^}]*\}t)+/g,
    (run) => `%{${run.replace(/%\{|\}t/g, "")}}t`,
  );
  return joined.replace(APACHE_DIRECTIVE, translate);
}

function templateOf(format: string): Template {
  const pieces = toByteString(new TextEncoder().encode(format)).split(
    /\$(?:\{(?=\w+\}))?(\w+)(?:(?<=\$\{\w+)\})?/,
  );
  const cells: Cell[] = [];
  for (let at = 1; at < pieces.length; at += 2) {
    const [before = "", variable = ""] = [pieces[at - 1], pieces[at]];
    const [, timeWords] = /^time_words_(\d+)$/.exec(variable) ?? [];
    const label = timeWords ? "time" : variable;
    const isFree = label === "http_user_agent" || label === "remote_user";
    const cell = { before, label, isFree, words: Number(timeWords ?? WORDS[label] ?? 1) };
    const previous = cells.at(-1);
    // Variables that touch, such as $host$request_uri or $uri$is_args$args, are one cell.
    if (before !== "" || !previous) cells.push(cell);
    else if (VARIABLES.path?.includes(label)) Object.assign(previous, { ...cell, before: previous.before });
  }
  const separator = ["\t", "|", " "].find((character) => format.includes(character)) ?? ",";
  return { cells, after: pieces.at(-1) ?? "", separator };
}

/** Reads an nginx `log_format` or an Apache `LogFormat`, with or without the directive around it. */
export function readServerFormat(text: string): Outcome<DescribedFormat> {
  const format = formatIn(text);
  const isNginx = format.includes("$");
  const template = templateOf(isNginx ? format : fromApache(format));
  const labels = template.cells.map(({ label }) => label);
  const positions: DescribedFormat["positions"] = {};
  for (const [field, variables] of Object.entries(VARIABLES) as [LogField, string[]][]) {
    const found = variables
      .map((name) => labels.indexOf(name))
      .filter((at) => at >= 0 && at !== positions.ip?.[0]);
    positions[field] = field === "forwarded" ? found : found.slice(0, 1);
  }
  if (labels[positions.path?.[0] ?? -1] === "uri")
    positions.query = ["args", "query_string", "query"]
      .map((name) => labels.indexOf(name))
      .filter((at) => at >= 0);
  for (const [field, directive] of Object.entries(NEEDED) as [LogField, string][]) {
    if (positions[field]?.length === 0)
      return failure(
        `The format has no ${isNginx ? `$${VARIABLES[field]?.[0]}` : directive}, which the audit needs.`,
      );
  }
  return success({ template, positions });
}
