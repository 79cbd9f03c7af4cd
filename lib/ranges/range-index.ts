import type { Address } from "../net/address";
import { knownPrefix, type Span } from "../net/prefix";
import { overlaps, type SpanSet, unite } from "../net/span-set";
import { createSpanTable } from "../net/span-table";
import type { RangeSource } from "../registry/schema";
import { rangeSources } from "../registry/sources";
import { CONFIRMS_FOR, coverageOf, type Period } from "./coverage";
import { type Histories, historyOf, type ListHistory, type Stay } from "./history";

export interface ListEvidence {
  source: string;
  prefix: string;
  /** The dates of the first and last stored versions that hold the prefix. */
  firstSeen: string;
  lastSeen: string;
  /** The last of those versions came with the package, and was not fetched or imported here. */
  builtIn: boolean;
}

export interface Listing extends Span {
  source: RangeSource;
  /** When the list held it, as far as its versions show. */
  from: number;
  until: number;
  /** When that is near enough to a version to confirm an address that may be rented. */
  confirmsFrom: number;
  confirmsUntil: number;
  evidence: ListEvidence;
}

/** Every stored prefix with its dates. Immutable: a refresh builds a new one. */
export interface RangeIndex {
  readonly histories: Histories;
  /** Sources that have never loaded. */
  readonly missing: readonly RangeSource[];
  /** It takes an id, since Next's pages hold their own copies of the sources. */
  isMissing(sourceId: string): boolean;
  listingsAt(address: Address, time: number): readonly Listing[];
  listingsEver(address: Address): readonly Listing[];
  /** When a list's versions show what it held. */
  coverage(sourceId: string): readonly Period[];
  isCurrent(sourceId: string, time: number): boolean;
  /** Whether a list has ever held any address of a span. */
  touches(sourceId: string, span: Span): boolean;
}

const OCTETS = 256;

type LookUp = (address: Address) => readonly Listing[];

/** The lists that are content, and so are always there. */
const FIXED_HISTORIES: Histories = Object.fromEntries(
  rangeSources.flatMap(({ id, fixed }) => {
    const date = Date.parse(fixed?.date ?? "");
    return fixed
      ? [[id, historyOf([{ first: date, last: date, prefixes: fixed.prefixes, builtIn: true }])]]
      : [];
  }),
);

function listingOf(
  source: RangeSource,
  history: ListHistory,
  stay: Stay,
  iso: (time: number) => string,
): Listing {
  const { runs, builtIn } = history;
  const { 0: prefix, 1: firstRun, 2: lastRun } = stay;
  const { first, last } = knownPrefix(prefix);
  const firstSeen = runs[firstRun]?.[0] as number;
  const lastSeen = runs[lastRun]?.[1] as number;
  const margin = source.ownNetwork ? Number.POSITIVE_INFINITY : CONFIRMS_FOR;
  return {
    first,
    last,
    source,
    // A change happened at some unknown moment between two versions, so both sets count there.
    from: runs[firstRun - 1]?.[1] ?? Number.NEGATIVE_INFINITY,
    until: runs[lastRun + 1]?.[0] ?? Number.POSITIVE_INFINITY,
    confirmsFrom: firstSeen - margin,
    confirmsUntil: lastSeen + margin,
    evidence: Object.freeze({
      source: source.id,
      prefix,
      firstSeen: iso(firstSeen),
      lastSeen: iso(lastSeen),
      builtIn: builtIn?.includes(lastRun) ?? false,
    }),
  };
}

type Part = [source: RangeSource, stay: Stay][];

/** The number that a prefix starts with. An IPv6 group is counted from 256, after the first octets. */
function partOf(prefix: string): number {
  return prefix.includes(":") ? OCTETS + Number.parseInt(prefix, 16) : Number.parseInt(prefix, 10);
}

/** No list has a prefix wider than its first octet or group, so the start of its text tells its part. */
function partsOf(histories: Histories): Map<number, Part> {
  const parts = new Map<number, Part>();
  for (const source of rangeSources) {
    histories[source.id]?.stays.forEach((stay) => {
      const number = partOf(stay[0]);
      const part = parts.get(number);
      if (part) part.push([source, stay]);
      else parts.set(number, [[source, stay]]);
    });
  }
  return parts;
}

const NO_LISTINGS: readonly Listing[] = [];

export function createRangeIndex(given: Histories): RangeIndex {
  const histories = { ...given, ...FIXED_HISTORIES };
  // Built as they are needed, so that a command that judges one address reads a few prefixes of many thousands.
  const byFirstOctet = new Array<LookUp | undefined>(OCTETS).fill(undefined);
  // Most visitors are in a /16 that no list touches, and so need no search.
  const usedBlocks = new Uint8Array(2 ** 16);
  let parts: Map<number, Part> | undefined;
  const dates = new Map<number, string>();
  const byFirstGroup = new Map<number, LookUp>();
  const covered = new Map(
    rangeSources.map((source) => [source.id, coverageOf(source, histories[source.id])]),
  );
  const isMissing = (sourceId: string): boolean => !histories[sourceId]?.runs.length;
  const everHeld = new Map<string, SpanSet>();

  function iso(time: number): string {
    return dates.get(time) ?? (dates.set(time, new Date(time).toISOString()).get(time) as string);
  }

  function listingsIn(part: number): Listing[] {
    parts ??= partsOf(histories);
    return (parts.get(part) ?? []).map(([source, stay]) =>
      listingOf(source, histories[source.id] as ListHistory, stay, iso),
    );
  }

  function createOctetLookUp(octet: number): LookUp {
    const listings = listingsIn(octet);
    for (const { first, last } of listings)
      usedBlocks.fill(1, Number(first) >>> 16, (Number(last) >>> 16) + 1);
    return createSpanTable(listings);
  }

  function lookUp(address: Address): readonly Listing[] {
    if (typeof address === "number") {
      const octet = address >>> 24;
      byFirstOctet[octet] ??= createOctetLookUp(octet);
      return usedBlocks[address >>> 16] ? byFirstOctet[octet](address) : NO_LISTINGS;
    }
    const group = Number(address >> 112n);
    parts ??= partsOf(histories);
    if (!parts.has(OCTETS + group)) return NO_LISTINGS;
    const part = byFirstGroup.get(group) ?? createSpanTable(listingsIn(OCTETS + group));
    byFirstGroup.set(group, part);
    return part(address);
  }

  return {
    histories,
    missing: rangeSources.filter(({ id }) => isMissing(id)),
    isMissing,
    listingsAt(address: Address, time: number): readonly Listing[] {
      const ever = lookUp(address);
      for (const listing of ever) {
        if (time < listing.from || time >= listing.until) {
          return ever.filter(({ from, until }) => time >= from && time < until);
        }
      }
      return ever;
    },
    listingsEver: lookUp,
    coverage: (sourceId: string): readonly Period[] => covered.get(sourceId) ?? [],
    isCurrent(sourceId: string, time: number): boolean {
      for (const { from, until } of covered.get(sourceId) ?? [])
        if (time >= from && time <= until) return true;
      return false;
    },
    touches(sourceId: string, span: Span): boolean {
      const held =
        everHeld.get(sourceId) ??
        unite(histories[sourceId]?.stays.map(([prefix]) => knownPrefix(prefix)) ?? []);
      everHeld.set(sourceId, held);
      return overlaps(held, span);
    },
  };
}
