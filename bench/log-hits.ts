import { formatAddress } from "@/lib/net/address";
import type { RangeIndex } from "@/lib/ranges/range-index";
import { crawlers } from "@/lib/registry/catalog";
import { anyAddress, below, crawlerAddresses, pick, restartRandom, visitorAgent } from "./data";

export interface Hit {
  ip: string;
  agent: string;
  method: string;
  url: string;
  status: number;
  size: number;
  referrer: string;
  milliseconds: number;
}

/** Each crawler's share of the crawlers' hits, in percent. The rest goes to all crawlers alike. */
const SHARES: Record<string, number> = {
  googlebot: 32,
  "googlebot-image": 5,
  googleother: 3,
  bingbot: 14,
  gptbot: 7,
  "chatgpt-user": 2,
  claudebot: 6,
  "meta-externalagent": 6,
  amazonbot: 4,
  applebot: 3,
  ahrefsbot: 5,
  semrushbot: 3,
  yandexbot: 2,
  bytespider: 3,
  perplexitybot: 1,
};
const SECTIONS = ["products", "products", "blog", "images", "static/js", "category", "search", "help"];
const WORDS = [
  "oak",
  "chair",
  "garden",
  "lamp",
  "winter",
  "guide",
  "linen",
  "sofa",
  "classic",
  "shelf",
  "red",
];
const STATUSES = [...Array<number>(48).fill(200), 301, 301, 302, 304, 304, 304, 403, 404, 404, 429, 500, 503];
/** The crawlers of 1 GB reach about 330,000 of these. */
const URLS = 390_000;

/** Low numbers come far more often than high ones, which gives a long tail. */
function skewedBelow(limit: number): number {
  return Math.floor(limit * (below(2 ** 30) / 2 ** 30) ** 3);
}

function pickSkewed<Item>(items: readonly Item[]): Item {
  return items[skewedBelow(items.length)] as Item;
}

function urlOf(page: number): string {
  const slug = [11, 121, 1331].map((step) => WORDS[Math.floor((page * 7) / step) % WORDS.length]).join("-");
  return `/${SECTIONS[page % SECTIONS.length]}/${slug}-${page}${page % 9 === 4 ? `?page=${page % 20}` : ""}`;
}

type Sender = () => [ip: string, agent: string];

/** One claim in twelve is fake, and comes from one of 6,000 addresses. */
function crawlerSender(index: RangeIndex): Sender {
  const fakes = Array.from({ length: 6000 }, anyAddress);
  const senders = crawlers
    .filter(({ userAgents }) => userAgents.length > 0)
    .map(({ id, userAgents, rangeLists }) => {
      const list = rangeLists.find((name) => index.histories[name]);
      const addresses = Array.from(
        { length: SHARES[id] ? 600 : 20 },
        list ? crawlerAddresses(index, list) : anyAddress,
      );
      const agents = userAgents.flatMap(({ value }) =>
        [140, 141, 142].map((version) => value.replace("W.X.Y.Z", `${version}.0.7339.207`)),
      );
      return { id, addresses, agents };
    });
  const byShare = senders.flatMap((sender) => Array<typeof sender>(SHARES[sender.id] ?? 0).fill(sender));
  return (): [string, string] => {
    const { addresses, agents } = byShare[below(100)] ?? pick(senders);
    return [pickSkewed(below(12) > 0 ? addresses : fakes), pickSkewed(agents)];
  };
}

/** 200,000 visitors share 4,000 user agents, and one in a hundred sends none. */
function visitorSender(): Sender {
  const distinct = new Set<string>();
  while (distinct.size < 4000) distinct.add(visitorAgent());
  const agents = [...distinct].sort((a, b) => b.length - a.length);
  const visitors = Array.from({ length: 200_000 }, (): [string, string] => [
    anyAddress(),
    below(100) > 0 ? pickSkewed(agents) : "-",
  ]);
  return (): [string, string] => pick(visitors);
}

/** What a hostile client makes new in every line. */
export type Flood = "urls" | "addresses" | "agents";

/** Multiplying by a prime scatters the lines over the addresses, and repeats none. */
function newAddress(line: number): string {
  if (line % 10 > 0) return formatAddress(2 ** 24 + ((line * 1_000_003) % (222 * 2 ** 24)));
  return `2a01:4f8:${(line >>> 16).toString(16)}:${(line & 0xffff).toString(16)}::1`;
}

/** Gives the same hits on every call. A third are crawlers', or all in a flood but that of user agents. */
export function hitSource(index: RangeIndex, flood?: Flood): (line: number) => Hit {
  restartRandom();
  const [crawler, visitor] = [crawlerSender(index), visitorSender()];
  const isAllCrawlers = flood === "urls" || flood === "addresses";
  return (line: number): Hit => {
    const isCrawler = isAllCrawlers || below(3) === 0;
    const [ip, agent] = isCrawler ? crawler() : visitor();
    const hasReferrer = !isCrawler && below(5) > 1;
    const origin =
      below(8) > 0 ? `https://example.com${urlOf(skewedBelow(5000))}` : "https://www.google.com/";
    return {
      ip: flood === "addresses" ? newAddress(line) : ip,
      agent: flood === "agents" ? `${agent} build/${line.toString(36)}` : agent,
      method: isCrawler || below(30) > 0 ? "GET" : "POST",
      url: urlOf(flood === "urls" ? line : skewedBelow(URLS)),
      status: pick(STATUSES),
      size: below(90_000),
      referrer: hasReferrer ? origin : "-",
      milliseconds: 2 + skewedBelow(2000),
    };
  };
}
