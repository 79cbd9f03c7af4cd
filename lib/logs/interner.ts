import { textBetween } from "./byte-search";

/** An interner's contents, as they pass between threads. */
export interface Interned {
  pool: Uint8Array<ArrayBuffer>;
  /** Where each entry starts in the pool. */
  offsets: Int32Array<ArrayBuffer>;
  size: number;
}

export interface InternerLimits {
  entries: number;
  bytes: number;
}

/** An entry is its id, tag and length, and then its bytes, filled up with zeros to a whole word. */
const [TAG, LENGTH, BYTES] = [4, 8, 12];
/** So far into an entry lies the second line of the cache that it is likely to fill. */
const TOUCHED = 48;
const BATCH = 256;
const FULLEST = 0.7;
/** Clients write the bytes, so they must not be able to foresee the hash. */
const SEED = crypto.getRandomValues(new Int32Array(1))[0] as number;

export const NO_ROOM = -1;

/** The last one to three bytes of a range, as a word. */
function tailOf(view: DataView, at: number, end: number): number {
  return view.getInt32(at, true) & ((1 << ((end - at) << 3)) - 1);
}

function hashOf(view: DataView, start: number, end: number, tag: number): number {
  let even = (SEED + tag) | 0;
  let odd = SEED ^ (end - start);
  let at = start;
  for (; at + 8 <= end; at += 8) {
    even = Math.imul((even + view.getInt32(at, true)) | 0, 0x2c1b3c6d);
    odd = Math.imul((odd + view.getInt32(at + 4, true)) | 0, 0x297a2d39);
    even ^= even >>> 15;
    odd ^= odd >>> 15;
  }
  if (at + 4 <= end) {
    even = Math.imul((even + view.getInt32(at, true)) | 0, 0x2c1b3c6d);
    even ^= even >>> 15;
    at += 4;
  }
  odd = Math.imul((odd + tailOf(view, at, end)) | 0, 0x297a2d39);
  const hash = Math.imul((even + (odd ^ (odd >>> 15))) | 0, 0x2c1b3c6d);
  return hash ^ (hash >>> 15);
}

/** Gives each distinct run of bytes a dense id, without making a string of it. */
export class Interner implements Interned {
  pool: Uint8Array<ArrayBuffer>;
  offsets: Int32Array<ArrayBuffer>;
  size = 0;
  /** Keeps the compiler from dropping the reads of `touch`. */
  touched = 0;
  view: DataView;
  /** It starts past 0, which marks a free slot. */
  private used = 4;
  /** Pairs of a hash and an offset in the pool. */
  private slots: Int32Array;

  /** Pages that are never written take no memory, so room for `expected` entries costs little and saves copies. */
  constructor(
    private readonly limits: InternerLimits,
    expected = 1000,
  ) {
    const slots = 2 ** Math.ceil(Math.log2((expected + 1) / FULLEST));
    this.slots = new Int32Array(2 * slots);
    this.offsets = new Int32Array(slots);
    this.pool = new Uint8Array(64 * slots + TOUCHED);
    this.view = new DataView(this.pool.buffer);
  }

  /** The same bytes under another tag are another entry. A new entry gets the id `size`, or `NO_ROOM`. */
  idOf(view: DataView, start: number, end: number, tag: number): number {
    return this.idByHash(view, start, end, tag, hashOf(view, start, end, tag));
  }

  /**
   * Fills `ids` with those of many entries, whose starts and ends are in `bounds`. Their places are
   * read once beforehand, so that the waits for memory overlap.
   */
  idsOf(view: DataView, bounds: Int32Array, tags: Int32Array | undefined, ids: Int32Array): void {
    for (let at = 0; at < ids.length; at++)
      ids[at] = hashOf(
        view,
        bounds[2 * at] as number,
        bounds[2 * at + 1] as number,
        tags ? (tags[at] as number) : 0,
      );
    this.touched += this.touch(ids);
    for (let at = 0; at < ids.length; at++) {
      const tag = tags ? (tags[at] as number) : 0;
      ids[at] = this.idByHash(
        view,
        bounds[2 * at] as number,
        bounds[2 * at + 1] as number,
        tag,
        ids[at] as number,
      );
    }
  }

  tagOf(id: number): number {
    return this.view.getInt32((this.offsets[id] as number) + TAG, true);
  }

  /** Where an entry's bytes start in the pool. */
  startOf(id: number): number {
    return (this.offsets[id] as number) + BYTES;
  }

  endOf(id: number): number {
    return this.startOf(id) + this.lengthOf(id);
  }

  lengthOf(id: number): number {
    return this.view.getInt32((this.offsets[id] as number) + LENGTH, true);
  }

  isAt(id: number, view: DataView, start: number, end: number, tag: number): boolean {
    return this.holds(this.offsets[id] as number, view, start, end, tag);
  }

  textOf(id: number): string {
    return textBetween(this.pool, this.startOf(id), this.endOf(id));
  }

  /** Takes in another's entries, and gives the id here of each of its ids. */
  absorb({ pool, offsets, size }: Interned): Int32Array {
    const view = new DataView(pool.buffer);
    const ids = new Int32Array(size);
    const [bounds, tags] = [new Int32Array(2 * BATCH), new Int32Array(BATCH)];
    for (let first = 0; first < size; first += BATCH) {
      const batch = ids.subarray(first, first + BATCH);
      for (let at = 0; at < batch.length; at++) {
        const offset = offsets[first + at] as number;
        bounds[2 * at] = offset + BYTES;
        bounds[2 * at + 1] = offset + BYTES + view.getInt32(offset + LENGTH, true);
        tags[at] = view.getInt32(offset + TAG, true);
      }
      this.idsOf(view, bounds, tags, batch);
    }
    return ids;
  }

  clear(): void {
    this.slots.fill(0);
    this.size = 0;
    this.used = 4;
  }

  private touch(hashes: Int32Array): number {
    const { slots, pool } = this;
    let sum = 0;
    for (let at = 0; at < hashes.length; at++) {
      const offset = slots[((hashes[at] as number) & (slots.length - 2)) + 1] as number;
      sum ^= (pool[offset] as number) ^ (pool[offset + TOUCHED] as number);
    }
    return sum & 1;
  }

  private idByHash(view: DataView, start: number, end: number, tag: number, hash: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      const offset = slots[slot + 1] as number;
      if (offset === 0) return this.add(view, start, end, tag, hash, slot);
      if (slots[slot] === hash && this.holds(offset, view, start, end, tag))
        return this.view.getInt32(offset, true);
    }
  }

  private holds(offset: number, view: DataView, start: number, end: number, tag: number): boolean {
    const poolView = this.view;
    if (poolView.getInt32(offset + LENGTH, true) !== end - start) return false;
    let own = offset + BYTES;
    let at = start;
    for (; at + 4 <= end; at += 4, own += 4)
      if (view.getInt32(at, true) !== poolView.getInt32(own, true)) return false;
    return (
      tailOf(view, at, end) === poolView.getInt32(own, true) && poolView.getInt32(offset + TAG, true) === tag
    );
  }

  private add(view: DataView, start: number, end: number, tag: number, hash: number, slot: number): number {
    const { size: id, used: offset } = this;
    const next = offset + BYTES + ((end - start) & ~3) + 4;
    if (id >= this.limits.entries || next > this.limits.bytes) return NO_ROOM;
    if (next + TOUCHED > this.pool.length) this.growPool(next);
    const poolView = this.view;
    poolView.setInt32(offset, id, true);
    poolView.setInt32(offset + TAG, tag, true);
    poolView.setInt32(offset + LENGTH, end - start, true);
    let own = offset + BYTES;
    let at = start;
    for (; at + 4 <= end; at += 4, own += 4) poolView.setInt32(own, view.getInt32(at, true), true);
    poolView.setInt32(own, tailOf(view, at, end), true);
    this.offsets[id] = offset;
    this.slots[slot] = hash;
    this.slots[slot + 1] = offset;
    this.used = next;
    if (++this.size > FULLEST * this.offsets.length) this.growSlots();
    return id;
  }

  private growPool(needed: number): void {
    const pool = new Uint8Array(Math.min(8 * needed, this.limits.bytes + TOUCHED));
    pool.set(this.pool.subarray(0, this.used));
    this.pool = pool;
    this.view = new DataView(pool.buffer);
  }

  private growSlots(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * (old.length < 2 ** 21 ? 4 : 2));
    const mask = slots.length - 2;
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] === 0) continue;
      let slot = (old[at] as number) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[at] as number;
      slots[slot + 1] = old[at + 1] as number;
    }
    const offsets = new Int32Array(slots.length / 2);
    offsets.set(this.offsets.subarray(0, this.size));
    this.slots = slots;
    this.offsets = offsets;
  }
}
