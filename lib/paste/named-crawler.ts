import { claimFinderFor } from "../registry/crawlers";
import type { CrawlerRules } from "../registry/schema";
import { findClientText } from "./client-written";
import { blankOut } from "./clue";

/**
 * The crawler that a text names although the user agent taken from it names none. Beside a user
 * agent that was read, a name in a URL is only the page that was asked for.
 */
export function crawlerNamedApart(
  text: string,
  userAgent: string,
  operators: readonly string[] | undefined,
): CrawlerRules | undefined {
  const findClaim = claimFinderFor(operators);
  if (findClaim(userAgent)) return undefined;
  const named = findClaim(text);
  if (!named || !userAgent) return named?.crawler;
  const locations = findClientText(text).filter(({ kind }) => kind === "location");
  return findClaim(blankOut(text, locations))?.crawler;
}
