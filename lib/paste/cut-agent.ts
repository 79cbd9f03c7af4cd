import { isUnfinishedAgent } from "../logs/looks";
import { findClaim } from "../registry/crawlers";

/** A line in the combined format that ends within its referrer or its user agent. */
const CUT_LOG_LINE = /" \d{3} \S+ "[^"]*(?:" "[^"]*)?$/;
/** The rest of a user agent that could not be read: a comment that never closes, or a piece of a word. */
const CUT_REST = /^ ?\([^)]*$|^ ?[\w/.]{0,20}(?:\.{3}|…)/;

function endsEarly(text: string, userAgent: string): boolean {
  if (CUT_LOG_LINE.test(text)) return true;
  if (userAgent === "") return false;
  if (isUnfinishedAgent(userAgent) || /(?:\.{3}|…)$/.test(userAgent)) return true;
  const start = text.lastIndexOf(userAgent);
  if (start < 0) return false;
  const rest = text.slice(start + userAgent.length);
  return CUT_REST.test(rest) || (text[start - 1] === '"' && !rest.includes('"'));
}

/** Whether a crawler's name may have been cut off a text's user agent, at whose end it often stands. */
export function mayHaveLostClaim(text: string, userAgent: string): boolean {
  return endsEarly(text.replace(/\s+/g, " "), userAgent) && !findClaim(userAgent);
}
