import { isClientWritten, meaningOf, namesServer } from "../logs/labels";
import { mayBeAgent } from "../logs/looks";
import { findClaim } from "../registry/crawlers";
import { blankOut, labelsBefore, type Stretch, stretchOf } from "./clue";

/** A part of a text that the client chose, so that nothing in it tells who sent the request, or when. */
export interface ClientText extends Stretch {
  kind: "userAgent" | "location" | "other";
  label?: string;
}

const PRODUCT = /(?!HTTP\/|TLS)[a-z][\w.!-]{0,60}\/v?\d[\w.+-]{0,60}/.source;
const COMMENT = /\((?:[^()"]|\([^()"]{0,200}\)){0,400}\)/.source;
const WORD = /[a-z][\w.!-]{0,60}/.source;
/** Some logs write a space as a plus, or percent-encoded. */
const SPACE = /(?:[\s+]|%20)/.source;
/** How a user agent goes on after its first word. Mail programs wrap it, so a line may end within it. */
const AGENT_TAIL = `(?:[;,]?${SPACE}{0,12}(?:${COMMENT}|\\+https?://[^\\s"'|,]+)|[;,]?${SPACE}{1,12}(?:${WORD};?(?: ?\\n *| )){0,2}${PRODUCT}){0,30}`;
const AGENT_AT = new RegExp(`(?:(?:${WORD} ){0,3}${PRODUCT}|[^\\s"',;|]+)${AGENT_TAIL}`, "iy");
const AGENT_TAIL_AT = new RegExp(AGENT_TAIL, "iy");
const UNLABELLED_AGENT = new RegExp(
  `(?<![\\w./-])(?:${PRODUCT}|${WORD}(?=;? ?\\(\\+?http))${AGENT_TAIL}`,
  "gi",
);
const LOCATION = /\b[a-z]{2,10}:\/\/[^\s"]+|(?<=^|[\s"'=[,;|])\/[^\s"]+/gi;

/** Where a value may start: after a label's colon or equals sign, a cell's edge or a line's end, or at a quote. */
const VALUE_START = /(?<=\w)(?:\] => |["']?[ \t]*(?:=>|[:=|│])[ \t]*|\t+| *\n *| (?=["'`])|(?<=agent) +)/gi;
const QUOTED = /"(?:[^"\\\n]|\\.)*"?|`[^`'\n]*`|['`](?:[^'\\\n]|\\.)*'/y;
/** A sentence that ends by quoting the name that a client tried to log in with. */
const USER_NAME = /\buser ?name [a-z ]*:? $/i;
const FREE_TEXT = /^(?:cookies?|(?:matched )?data|body|payload|post|args|value|login|origin)$/i;

/** The header within a whole request, or within what a firewall's rule matched. Line ends may be escaped. */
const AGENT_HEADER = /(?<=(?:^|\n|\\n|\\x0a|HEADERS:)User-Agent: ?)\S.*?(?=\\[rn]|\\x0[da]|$)/im;
/** Here "Value" is half of a label, and its value is the address that was banned. */
const SCOPED_VALUE = /scope:value\s*$/i;
/** A browser's name in plain words, above the user agent that it was drawn from. */
const BROWSER_SUMMARY = /[^\n/]*\n(?=Mozilla\/)/y;

export function agentHeaderIn(text: string): RegExpExecArray | null {
  return AGENT_HEADER.exec(text);
}

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

function kindOf(label: string): ClientText["kind"] | undefined {
  const field = meaningOf(label)?.field;
  if (field === "userAgent") return field;
  if (field === "referrer" || field === "path" || field === "query") return "location";
  return isClientWritten(label) || FREE_TEXT.test(label) ? "other" : undefined;
}

/** A quoted value under a label that means nothing here may hold anything. */
function isOpaque(labels: readonly string[], value: string): boolean {
  return !labels.some((label) => meaningOf(label) || namesServer(label)) && /[a-z]{2}[ /=]/i.test(value);
}

function labelledAt(text: string, separator: RegExpExecArray): ClientText | undefined {
  const labels = labelsBefore(text, separator.index);
  const label = labels.findLast((one) => kindOf(one) && !/^agent$/i.test(one)) ?? labels.find(kindOf);
  const kind = label === undefined ? undefined : kindOf(label);
  const { end: next } = stretchOf(separator);
  const start = /browser$/i.test(label ?? "") ? endOf(BROWSER_SUMMARY, text, next) : next;
  const quoteEnd = endOf(QUOTED, text, start);
  if (quoteEnd > start) {
    const inside = {
      start: start + 1,
      end: Math.max(start + 1, quoteEnd - Number(/["'`]/.test(text.charAt(quoteEnd - 1)))),
    };
    if (kind && label) return { ...inside, kind, label };
    if (USER_NAME.test(text.slice(Math.max(0, start - 60), start))) return { ...inside, kind: "other" };
    const isValue =
      /[:=]/.test(separator[0]) || text[separator.index - (labels.at(-1)?.length ?? 0) - 1] === "[";
    return isValue && isOpaque(labels, text.slice(start, quoteEnd))
      ? { ...inside, kind: "other" }
      : undefined;
  }
  if (!kind || !label) return undefined;
  const lead = text.slice(text.lastIndexOf("\n", separator.index - 1) + 1, separator.index);
  if (SCOPED_VALUE.test(lead)) return undefined;
  const ownsLine = text.includes("\n") && /^\W*(?:[\w-]+ ){0,2}[\w-]+\W?$/.test(lead) && !lead.includes("=");
  // A label that stands above its value is all that its line holds.
  if (separator[0].includes("\n") && lead.trim() !== label) return undefined;
  if (!ownsLine) {
    const end = endOf(kind === "userAgent" ? AGENT_AT : /\S*/y, text, start);
    const isProse =
      separator[0].trim() === "" && kind === "userAgent" && !/[/(]/.test(text.slice(start, end));
    return isProse && !findClaim(text.slice(start, end)) ? undefined : { start, end, kind, label };
  }
  const lineEnd = endOf(/\n?(?![\w -]{1,30}: )[^\n│]*|[^\n│]*/y, text, start);
  const wrapped = kind === "userAgent" ? endOf(AGENT_TAIL_AT, text, endOf(/[^\s(]*/y, text, start)) : start;
  return { start, end: Math.max(lineEnd, wrapped), kind, label };
}

function labelledIn(text: string): ClientText[] {
  const found: ClientText[] = [];
  const locations = [...text.matchAll(LOCATION)].map(stretchOf);
  // A URL's own parameters, such as ?ua=Googlebot, label nothing.
  for (const separator of blankOut(text, locations).matchAll(VALUE_START)) {
    if (separator.index < (found.at(-1)?.end ?? 0)) continue;
    const value = labelledAt(text, separator);
    if (value) found.push(value);
  }
  return found;
}

function agentsWithin(text: string, labelled: readonly ClientText[]): ClientText[] {
  if (labelled.some(({ kind }) => kind === "userAgent")) return [];
  return labelled.flatMap((outer): ClientText[] => {
    const header = agentHeaderIn(text.slice(outer.start, outer.end));
    if (!header) return [];
    const start = outer.start + header.index;
    return [{ start, end: start + header[0].length, kind: "userAgent", label: "User-Agent" }];
  });
}

function isAgent(text: string): boolean {
  return /^Mozilla\//i.test(text) || findClaim(text) !== undefined;
}

/** The user agents, URLs, cookies and the like in a text, in order. */
export function findClientText(text: string): ClientText[] {
  const labelled = labelledIn(text);
  const rest = blankOut(text, labelled);
  const locations = [...rest.matchAll(LOCATION)].map(stretchOf);
  const holds = (outer: Stretch, { start }: Stretch): boolean => outer.start <= start && start < outer.end;
  const agents = [...rest.matchAll(UNLABELLED_AGENT)]
    .filter(([agent]) => isAgent(agent))
    .map(stretchOf)
    .filter((agent) => !locations.some((location) => holds(location, agent)));
  return [
    ...labelled,
    ...agentsWithin(text, labelled),
    ...agents.map((agent): ClientText => ({ ...agent, kind: "userAgent" })),
    ...locations
      .filter((location) => !agents.some((agent) => holds(agent, location)))
      .map((location): ClientText => ({ ...location, kind: "location" })),
  ].sort((a, b) => a.start - b.start);
}

/** Whether a text is a user agent and nothing else. A bare word counts only if it names a crawler. */
export function isWholeAgent(text: string): boolean {
  if (endOf(AGENT_AT, text, 0) < text.length || !mayBeAgent(text)) return false;
  return (
    /^(?:[A-Z]\S* (?:\S+ ){0,2})?\S+\/v?\d/.test(text) ||
    (!/^\S+ [a-z]/.test(text) && findClaim(text) !== undefined)
  );
}
