import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { formatAddress } from "@/lib/net/address";
import { knownPrefix } from "@/lib/net/prefix";
import { currentPrefixes } from "@/lib/ranges/history";
import type { RangeIndex } from "@/lib/ranges/range-index";
import { crawlers } from "@/lib/registry/catalog";
import { loadSnapshot } from "@/server/ranges/snapshot";
import { Store } from "@/server/store/store";
import { hasShared, shared } from "@/test/support/files";
import { type Env, offlineEnv } from "@/test/support/site";
import { CRAWLERS, shell } from "./measure";

export const WORK = "bench/.work";

const SEED = 2027;
let generator = xoroshiro128plus(SEED);

export function restartRandom(): void {
  generator = xoroshiro128plus(SEED);
}

export function below(limit: number): number {
  return uniformInt(generator, 0, limit - 1);
}

export function pick<Item>(items: readonly Item[]): Item {
  return items[below(items.length)] as Item;
}

/** A warm database: the real lists over the baseline where they lie beside the checkout, and sample lists elsewhere. */
export async function warmDatabase(): Promise<{ env: Env; index: RangeIndex }> {
  if (!hasShared) console.log("The real lists are absent, so these figures rest on the small sample lists.");
  const env = offlineEnv(
    hasShared ? { CRAWLERS_MIRROR: shared("ranges/latest"), CRAWLERS_BASELINE: "on" } : {},
  );
  shell(`${CRAWLERS} ranges refresh`, env);
  const store = await Store.open({ dataDir: env.CRAWLERS_DATA_DIR as string });
  const { index } = await loadSnapshot(store, { baseline: hasShared });
  await store.close();
  return { env, index };
}

/** One in ten is IPv6. */
export function anyAddress(): string {
  if (below(10) > 0) return formatAddress(2 ** 24 + below(222 * 2 ** 24));
  return `2a0${below(9)}:${Array.from({ length: 7 }, () => below(65_536).toString(16)).join(":")}`;
}

export function crawlerAddresses(index: RangeIndex, list = "common-crawlers"): () => string {
  const prefixes = currentPrefixes(index.histories[list]).map(knownPrefix);
  const ipv4 = prefixes.filter(({ first }) => typeof first === "number");
  return (): string => {
    const { first, last } = pick(ipv4.length > 0 && below(10) > 0 ? ipv4 : prefixes);
    return formatAddress(
      typeof first === "number" ? Math.min(first + below(8), Number(last)) : first + BigInt(below(256)),
    );
  };
}

const CRAWLER_AGENTS = crawlers.flatMap(({ userAgents }) => userAgents.map(({ value }) => value));
const GOOGLEBOT_AGENTS = CRAWLER_AGENTS.filter((agent) => agent.includes("Googlebot"));
const SYSTEMS = [
  "Windows NT 10.0; Win64; x64",
  "Macintosh; Intel Mac OS X 10_15_7",
  "Linux; Android 14; K",
  "X11; Linux x86_64",
];

function crawlerAgent(): string {
  return pick(below(4) > 0 ? GOOGLEBOT_AGENTS : CRAWLER_AGENTS).replace(
    "W.X.Y.Z",
    `${138 + below(6)}.0.${7300 + below(8)}.0`,
  );
}

export function visitorAgent(): string {
  const version = 100 + below(45);
  const kind = below(10);
  if (kind === 0)
    return pick(["curl/8.5.0", "python-requests/2.32.3", "Mozilla/5.0+(compatible; UptimeRobot/2.0)"]);
  if (kind < 3) return `Mozilla/5.0 (${pick(SYSTEMS)}; rv:${version}.0) Gecko/20100101 Firefox/${version}.0`;
  return `Mozilla/5.0 (${pick(SYSTEMS)}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version}.0.${below(7000)}.${below(200)} Safari/537.36`;
}

/** A quarter are real crawlers, a quarter fakes, and half visitors. */
export function mixedRequests(index: RangeIndex, count: number): { ip: string; userAgent: string }[] {
  const crawlerAddress = crawlerAddresses(index);
  const requests = Array.from({ length: count }, (_, position) => ({
    ip: position % 4 === 0 ? crawlerAddress() : anyAddress(),
    userAgent: position % 2 === 0 ? crawlerAgent() : visitorAgent(),
  }));
  // Through JSON, so that the strings are flat and distinct, as they are off the wire.
  return JSON.parse(JSON.stringify(requests));
}

/** The same mix, but with every crawler that has a list as likely as any other. */
export function requestsOfAnyOperator(index: RangeIndex, count: number): { ip: string; userAgent: string }[] {
  const senders = crawlers.flatMap(({ userAgents, rangeLists: [list] }) =>
    list && userAgents.length > 0 ? { userAgents, address: crawlerAddresses(index, list) } : [],
  );
  const requests = Array.from({ length: count }, (_, position) => {
    const { userAgents, address } = pick(senders);
    return {
      ip: position % 4 === 0 ? address() : anyAddress(),
      userAgent: position % 2 === 0 ? pick(userAgents).value : visitorAgent(),
    };
  });
  return JSON.parse(JSON.stringify(requests));
}
