import { parsePrefix } from "../net/prefix";
import { bodyOf } from "../registry/bodies";
import { crawlerRows, guides, operatorEntries } from "../registry/catalog";
import { findClaim } from "../registry/crawlers";
import { findByAlias } from "../registry/lookup";
import { nameOtherBot } from "../registry/other-bots";
import { findOperatorByAlias } from "../registry/scope";
import { createCrawlerSearch } from "../registry/search";
import { rangeSources } from "../registry/sources";
import { verifyLink } from "../verify/link";
import { describeChoice, describeDoubt } from "../verify/paste-wording";
import { readPastedRequest } from "../verify/pasted-request";
import { FIXED_PAGES, guidePage, operatorPage, type PageInfo, plainText, rangePage } from "./pages";

export interface SearchHit extends Pick<PageInfo, "path" | "title" | "description"> {
  /** The query is this very thing, so there is no need to choose. */
  exact: boolean;
}

const LONGEST_QUERY = 4096;
const MOST_HITS = 12;
/** The header's field cuts a longer paste, which may so have lost its user agent. */
const CUT_SHORT: SearchHit = {
  path: "/verify",
  title: "Paste it into the verifier",
  description: "This text is too long for the search.",
  exact: false,
};

const searchCrawlers = createCrawlerSearch(crawlerRows);
const PAGES = [
  ...[...FIXED_PAGES.slice(1), ...operatorEntries.map(operatorPage), ...rangeSources.map(rangePage)].map(
    (page) => ({ page, body: "" }),
  ),
  ...guides.map((guide) => ({ page: guidePage(guide), body: bodyOf("guides", guide.id).toLowerCase() })),
].map((entry) => ({ ...entry, lead: `${entry.page.title} ${entry.page.description}`.toLowerCase() }));

/** The verifier's readings of a pasted address, log line or alert. */
async function verifierHits(query: string, now: number): Promise<SearchHit[]> {
  const read = await readPastedRequest({ ip: query, userAgent: "", at: "" }, now);
  const readings = "doubt" in read ? read.choices : read.ok ? [read] : [];
  return readings.map((reading) => ({
    path: verifyLink(reading.fields),
    title: `Verify ${reading.fields.ip}`,
    description: `Check it ${describeChoice(reading)}.${"doubt" in read ? ` ${describeDoubt(read)}` : ""}`,
    exact: read.ok,
  }));
}

/** A pasted range or URL leads to the tool that takes it. */
function toolFor(query: string): SearchHit | undefined {
  if (parsePrefix(query))
    return {
      path: "/firewall#check",
      title: "Check a range",
      description: "Does it hold a crawler's addresses?",
      exact: false,
    };
  if (!/^https?:\/\/\S+$/i.test(query)) return undefined;
  return {
    path: `/site-check?${new URLSearchParams({ url: query })}`,
    title: "Check this page",
    description: "Can crawlers reach and index it?",
    exact: false,
  };
}

async function otherBotHits(query: string): Promise<SearchHit[]> {
  const bot = await nameOtherBot(query);
  if (!bot) return [];
  const description =
    "Not in the registry, can't be verified. You can still check whose address it came from.";
  return [{ path: verifyLink({ userAgent: query }), title: bot.name, description, exact: false }];
}

/** Searches crawlers, tokens, operators, tools, lists and guides. */
export async function searchSite(typed: string, now: number): Promise<SearchHit[]> {
  if (typed.length >= LONGEST_QUERY) return [CUT_SHORT];
  const query = typed.trim();
  if (!/[\p{L}\p{N}]/u.test(query)) return [];
  const readings = await verifierHits(query, now);
  if (readings.length > 0) return readings;
  const tool = toolFor(query);
  const words = query.toLowerCase().split(/\s+/);
  const named = findByAlias(query) ?? (query.includes("/") ? findClaim(query)?.crawler : undefined);
  const crawlers = searchCrawlers({ q: named?.name ?? query })
    .map(({ id, name, tagline }) => ({
      path: `/crawlers/${id}`,
      title: name,
      description: plainText(tagline),
      exact: !tool && id === named?.id,
    }))
    .sort((a, b) => Number(b.exact) - Number(a.exact));
  const pagesWith = (textOf: (entry: (typeof PAGES)[number]) => string): PageInfo[] =>
    PAGES.filter((entry) => words.every((word) => textOf(entry).includes(word))).map(({ page }) => page);
  const pages = [
    ...new Set([...pagesWith(({ lead }) => lead), ...pagesWith(({ lead, body }) => lead + body)]),
  ].map(({ path, title, description }) => ({ path, title, description, exact: false }));
  const operatorId = named ? undefined : findOperatorByAlias(query)?.id;
  const operators = operatorEntries
    .filter(({ id }) => id === operatorId)
    .map((operator) => ({ ...operatorPage(operator), exact: true }));
  const half = MOST_HITS / 2;
  return [
    ...(tool ? [tool] : []),
    ...operators,
    ...(tool || named || operatorId ? [] : await otherBotHits(query)),
    ...crawlers.slice(0, half),
    ...pages.filter(({ path }) => path !== operators[0]?.path),
    ...crawlers.slice(half),
  ].slice(0, MOST_HITS);
}
