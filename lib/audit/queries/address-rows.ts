import type { Address } from "../../net/address";
import type { HitKind, JudgedHits } from "../judged-hits";
import { busiest } from "./busiest";

/** An address's hits in one group. The kind is that of the earliest. Times are in seconds. */
export interface AddressRow {
  id: number;
  address: Address;
  kind: HitKind;
  hits: number;
  first: number;
  last: number;
}

/** For each group, the hits of each address. */
export class AddressTotals {
  /** All three hold one group after another, so that a group with no hits takes no memory. */
  private readonly hits: Uint32Array;
  private readonly firstRows: Uint32Array;
  private readonly lasts: Uint32Array;
  private readonly size: number;

  constructor(
    private readonly judged: JudgedHits,
    groups: Int8Array,
  ) {
    this.size = judged.addresses.size;
    const cells = this.size * (groups.reduce((most, group) => Math.max(most, group), -1) + 1);
    this.hits = new Uint32Array(cells);
    this.firstRows = new Uint32Array(cells);
    this.lasts = new Uint32Array(cells);
    if (groups.some((group, kind) => group >= 0 && judged.kinds[kind]?.hits)) this.addRows(groups);
  }

  hitsOf(id: number, group: number): number {
    return this.hits[group * this.size + id] ?? 0;
  }

  /** A group's busiest addresses, and how many it has in all. */
  top(group: number, most: number): { rows: AddressRow[]; distinct: number } {
    const { judged, size } = this;
    const hits = this.hits.subarray(group * size, (group + 1) * size);
    const ids = new Uint32Array(size);
    let distinct = 0;
    for (let id = 0; id < hits.length; id++) if (hits[id] !== 0) ids[distinct++] = id;
    const rows = busiest(ids.subarray(0, distinct), hits, most).map((id) => {
      const row = this.firstRows[group * size + id] as number;
      return {
        id,
        address: judged.addresses.addressOf(id),
        kind: judged.kinds[judged.kind[row] as number] as HitKind,
        hits: hits[id] as number,
        first: judged.table.hits.time[row] as number,
        last: this.lasts[group * size + id] as number,
      };
    });
    return { rows, distinct };
  }

  private addRows(groups: Int8Array): void {
    const { hits, firstRows, lasts, size } = this;
    const { kind, address, table } = this.judged;
    const { time } = table.hits;
    for (let row = 0; row < kind.length; row++) {
      const group = groups[kind[row] as number] as number;
      if (group < 0) continue;
      const cell = group * size + (address[row] as number);
      const second = time[row] as number;
      const isFirst = (hits[cell] as number)++ === 0;
      if (isFirst || second > (lasts[cell] as number)) lasts[cell] = second;
      else if (second < (time[firstRows[cell] as number] as number)) firstRows[cell] = row;
      if (isFirst) firstRows[cell] = row;
    }
  }
}
