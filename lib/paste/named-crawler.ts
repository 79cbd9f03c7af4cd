import { claimFinderFor } from "../registry/crawlers";
import type { CrawlerRules } from "../registry/schema";
import { findClientText } from "./client-written";
import { blankOut } from "./clue";

const SPOKEN_NAME = /(?<![a-z]|like )([a-z]{3,30}?)[ _-]?(?:bot|crawler|spider)s?(?![a-z])/gi;
/** A one-line field leaves a space where a mail program broke a name. */
const BROKEN_PRODUCT = /(?<![a-z])([a-z]{1,30})=? ([a-z]{1,30}\/)(?=\d)/gi;

/** The names that loose words may stand for, as "fakegooglebot" and "Google crawler" do for Googlebot. */
function looseNamesIn(text: string, userAgent: string): string {
  const outside = userAgent ? text.replaceAll(userAgent, " ") : text;
  const endings = [...outside.matchAll(SPOKEN_NAME)].flatMap(([, word = ""]) =>
    [...word].map((_, from) => word.slice(from)),
  );
  return [
    ...endings.map((ending) => `${ending}bot ${ending}spider`),
    ...[...text.matchAll(BROKEN_PRODUCT)].map(([, head, tail]) => `${head}${tail}`),
  ].join(" ");
}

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
  const namedIn = (part: string): CrawlerRules | undefined =>
    (findClaim(part) ?? findClaim(looseNamesIn(part, userAgent)))?.crawler;
  const named = namedIn(text);
  if (!named || !userAgent) return named;
  const locations = findClientText(text).filter(({ kind }) => kind === "location");
  return namedIn(blankOut(text, locations));
}
