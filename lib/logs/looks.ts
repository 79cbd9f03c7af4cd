import { type Address, parseAddress } from "../net/address";
import { parseEndpoint } from "../net/pasted-address";
import { findClaim } from "../registry/crawlers";
import { looksLikeSerialDate, readLogTime } from "./log-time";

/** Logs write an absent value in several ways. */
export function isPresent(value: string): boolean {
  return value !== "" && value !== "-" && value !== "REDACTED";
}

/** An address, or the last of a list of them, which is the one that a proxy wrote. */
export function lastAddressIn(value: string): Address | undefined {
  const plain = parseAddress(value);
  if (plain !== undefined) return plain;
  const last = value.slice(-100).replace(/%2c/gi, ",").split(",").at(-1) as string;
  return parseEndpoint(last.replace(/^(?:%20|[+\s])+|\s+$/g, ""));
}

const METHOD = "(?:GET|HEAD|POST|PUT|DELETE|OPTIONS|PATCH|CONNECT|TRACE|PROPFIND|PURGE)";
const METHOD_ALONE = new RegExp(`^${METHOD}$`, "i");
const REQUEST_LINE = new RegExp(String.raw`^${METHOD} (?:[/*]|\w+:)`);

export function looksLikeMethod(value: string): boolean {
  return METHOD_ALONE.test(value);
}

export function looksLikeRequest(value: string): boolean {
  return REQUEST_LINE.test(value);
}

/** A path or a URL. */
export function looksLikeLocation(value: string): boolean {
  return /^(?:\/|[a-z][\w+-]{1,20}(?::\/\/|%3a%2f))/i.test(value);
}

export function looksLikeHostName(value: string): boolean {
  return value.length < 260 && /^(?:[\w-]+\.)+[a-z]{2,}\.?(?::\d+)?$/i.test(value);
}

export function looksLikeClock(value: string): boolean {
  return /^\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[ap]m)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?$/i.test(value);
}

/** Unix time from 2001 to 2039, in seconds or finer. */
export function looksLikeUnixTime(value: string): boolean {
  return /^(?:1\d|2[01])\d{8}(?:\d{3}){0,3}(?:\.\d+)?$|^1\.\d+e\+?\d+$/i.test(value);
}

/** A date, with or without a time of day, whichever of the day and the month comes first. */
export function looksLikeDate(value: string): boolean {
  if (/^[\d.e+]+$/i.test(value) && !/\..*\./.test(value))
    return looksLikeUnixTime(value) || looksLikeSerialDate(value);
  return readLogTime(value, "day-first") !== undefined;
}

/** A date with a time of day. */
export function looksLikeTime(value: string): boolean {
  return (/\d:\d\d/.test(value) || looksLikeUnixTime(value)) && looksLikeDate(value);
}

/** The codes that servers and CDNs send or log. Any number would let a size or a port pass for one. */
export function looksLikeStatus(value: string): boolean {
  return /^(?:(?:TCP|NONE)\w*\/)?(?:10[0-3]|20[0-8]|226|30[0-8]|4[0-2]\d|431|44[049]|451|46[0-4]|49[4-9]|5[0-2]\d|530|561)(?:$|,| [:A-Z]|\.\d\d?$)/.test(
    value,
  );
}

/** A name with a version, as nearly every user agent starts. */
export function looksLikeProduct(value: string): boolean {
  return /^(?!HTTP\/|TLS|SSL)[a-z][\w .+!-]{0,60}(?:\/|%2f)v?\d/i.test(value);
}

/** A crawler's name in a URL, a host name or a cookie is no user agent. */
export function mayBeAgent(value: string): boolean {
  return !(
    looksLikeLocation(value) ||
    looksLikeRequest(value) ||
    looksLikeHostName(value) ||
    /^[^\s(]*=|^\S+(?:@|\(at\))[\w.]+$/.test(value)
  );
}

/** The header in a whole request whose line ends are escaped. */
export const AGENT_HEADER = /\\r\\nUser-Agent: ?(.*?)(?:\\r\\n|$)/di;

/** From 0 for no user agent to 3 for a sure one. */
export function agentLikeness(value: string): number {
  if (/^["']?Mozilla(?:\/|%2f)\d/i.test(value)) return 3;
  if (!mayBeAgent(value) || looksLikeLogLine(value)) return 0;
  if (findClaim(value) || /^(?:curl|wget|python|okhttp|go-http|java|axios|dalvik|opera)\S*\/\d/i.test(value))
    return 2;
  return Number(looksLikeProduct(value));
}

export function looksLikeAgent(value: string): boolean {
  return agentLikeness(value) >= 2;
}

/** Whether an address stands as a word of its own. */
export function holdsAddress(text: string): boolean {
  return (
    /\d\.\d+\.\d+\.\d|:[\da-f]*:/i.test(text) &&
    text.split(/[\s,;|"'=[\]()]+/).some((word) => word.length > 6 && parseEndpoint(word) !== undefined)
  );
}

/** A whole line of a log, as it stands in a cell of another. */
export function looksLikeLogLine(value: string): boolean {
  return (
    value.length > 50 && /\d\d:\d\d:\d\d|\d{10}/.test(value) && /[\s|"]/.test(value) && holdsAddress(value)
  );
}

/** Compressed bytes hold control characters among much that is not UTF-8. Text has only tabs and colours. */
export function looksBinary(line: string): boolean {
  if (!line.includes("\ufffd")) return false;
  const hasGzipStart = line.includes("\x1f\ufffd\x08");
  return (
    hasGzipStart ||
    (/\p{Cc}/u.test(line.replaceAll("\x1b", "").replaceAll("\t", "")) && line.split("\ufffd", 17).length > 16)
  );
}

/** Whether text ends within a bracket, a quote or a record. */
export function isCutShort(text: string): boolean {
  const isOpen = (opener: string, closer: string): boolean =>
    text.lastIndexOf(opener) > text.lastIndexOf(closer);
  const quotes = text.replaceAll('\\"', "").split('"').length - 1;
  return (
    quotes % 2 === 1 || isOpen("(", ")") || isOpen("[", "]") || (text.startsWith("{") && !text.endsWith("}"))
  );
}

/** Whether a user agent stops before a browser's does, which is where a crawler that renders pages gives its name. */
export function isUnfinishedAgent(text: string): boolean {
  if (text.includes("Chrome/")) return !/Safari\/(?!537\.3?$)\d+\.\d/.test(text) || isCutShort(text);
  return (
    isCutShort(text) || (text.includes(" Appl") && !/Gecko\)(?:$|.*[/)])/.test(text)) || text.endsWith(" ")
  );
}

/** Whether text shows an error that may be a refusal, or no status at all. */
export function mayBeRefusal(text: string): boolean {
  const statuses = text
    .split(/[\s"|,;=]+|:(?=\d{3}\b)/)
    .filter((word) => word.length === 3 && looksLikeStatus(word));
  return statuses.length === 0 || statuses.some((status) => status > "400" && status !== "404");
}
