import type { Address } from "../net/address";
import { type AddressKey, keyOf } from "../net/address-key";
import type { RangeIndex } from "../ranges/range-index";
import { isCrawlerList } from "../registry/sources";
import { verdictOf } from "../verify/verdicts";
import type { Columns } from "./hit-table";
import { type SenderJudge, type Standing, TRUSTED_PROXY } from "./sender-judge";

const MANY_FORWARDED = 2;
const MANY_AGENTS = 5;
const LARGE_SHARE = 0.05;

/** What a log shows of proxies that the user has not named. */
export class ProxySigns {
  /** The names to trust: `private`, or a CDN's id. */
  readonly known = new Set<string>();
  /** Whether any claim through them carries a forwarded address. */
  hasForwarded = false;
  /** The senders with forwarded addresses, and those among them whose last hop is a proxy although they are none. */
  private forwarding = 0;
  private reversed = 0;
  /** By peer: the crawler addresses that it says it forwards. */
  private readonly forwarders = new Map<AddressKey, Set<AddressKey>>();
  private busyVisitors: Set<AddressKey> | undefined;

  constructor(
    private readonly visits: Columns,
    private readonly judge: SenderJudge,
    private readonly index: RangeIndex,
  ) {}

  /** Whether the column that was read as the forwarded addresses holds the peer. */
  get areColumnsSwapped(): boolean {
    return 2 * this.reversed > this.forwarding;
  }

  note({ address, reason, sourceId, hops, isReversed }: Standing, time: number): void {
    this.forwarding += Number(hops.length > 0);
    this.reversed += Number(isReversed);
    if (reason === "private-address" || reason === "cdn-address") {
      this.known.add(sourceId ?? "private");
      this.hasForwarded ||= hops.length > 0;
    }
    if (hops.length === 0 || reason === TRUSTED_PROXY || verdictOf(reason) !== "spoofed") return;
    const isListed = (hop: Address): boolean =>
      this.index.listingsAt(hop, time).some(({ source }) => isCrawlerList(source));
    const crawler = hops.findLast(isListed);
    if (crawler === undefined) return;
    const forwarded = this.forwarders.get(keyOf(address)) ?? new Set();
    if (forwarded.size < MANY_FORWARDED) this.forwarders.set(keyOf(address), forwarded.add(keyOf(crawler)));
  }

  /** Why an address looks like the site's own proxy, if it does. */
  signOf(address: Address): "forwards-crawlers" | "many-browsers" | undefined {
    const key = keyOf(address);
    if ((this.forwarders.get(key)?.size ?? 0) >= MANY_FORWARDED) return "forwards-crawlers";
    this.busyVisitors ??= this.findBusyVisitors();
    return this.busyVisitors.has(key) ? "many-browsers" : undefined;
  }

  private findBusyVisitors(): Set<AddressKey> {
    const { sender, path: agent, time, outcome: weight } = this.visits;
    const rowsOf = new Map<AddressKey, number[]>();
    sender.forEach((id, row) => {
      const key = keyOf(this.judge.addressAt(id, 1000 * (time[row] as number)));
      const rows = rowsOf.get(key) ?? [];
      if (rows.push(row) === 1) rowsOf.set(key, rows);
    });
    const total = weight.reduce((sum, lines) => sum + lines, 0);
    const isBusy = (rows: number[]): boolean =>
      new Set(rows.map((row) => agent[row])).size >= MANY_AGENTS &&
      rows.reduce((sum, row) => sum + (weight[row] as number), 0) >= LARGE_SHARE * total;
    return new Set(
      [...rowsOf].flatMap(([key, rows]) => (rows.length >= MANY_AGENTS && isBusy(rows) ? [key] : [])),
    );
  }
}
