import type { Interner } from "./interner";

/** Browsers differ most at the end, in their versions. */
const TAIL = 32;
const SLOTS = 2 ** 15;
const MOST_PROBES = 8;
/** A slot holds an id plus one, and above it some bits of the hash. */
const ID_BITS = 17;

function hashOfTail(view: DataView, end: number): number {
  let hash = 0;
  for (let at = end - TAIL; at < end; at += 8)
    hash = (Math.imul(hash ^ view.getInt32(at, true), 0x2c1b3c6d) + view.getInt32(at + 4, true)) | 0;
  hash = Math.imul(hash ^ (hash >>> 15), 0x297a2d39);
  return hash ^ (hash >>> 15);
}

/**
 * Finds a known user agent from its end alone, in one pass over it. It may miss one, as when many end
 * alike, so a client can only make it slower.
 */
export class AgentTails {
  /** Where the user agent that was last found starts. */
  start = 0;
  private readonly slots = new Int32Array(SLOTS);

  constructor(private readonly texts: Interner) {}

  /** The id of a user agent that ends at `end` and starts at `earliest` or later, or -1. */
  find(view: DataView, earliest: number, end: number): number {
    if (end - earliest < TAIL) return -1;
    const { slots } = this;
    const hash = hashOfTail(view, end);
    for (let probe = 0; probe < MOST_PROBES; probe++) {
      const entry = slots[(hash + probe) & (SLOTS - 1)] as number;
      if (entry === 0) break;
      const id = (entry & ((1 << ID_BITS) - 1)) - 1;
      if ((entry ^ hash) >>> ID_BITS === 0 && this.endsAt(id, view, earliest, end)) return id;
    }
    return -1;
  }

  add(id: number): void {
    const { texts, slots } = this;
    if (texts.endOf(id) - texts.startOf(id) < TAIL) return;
    const hash = hashOfTail(texts.view, texts.endOf(id));
    for (let probe = 0; probe < MOST_PROBES; probe++) {
      const slot = (hash + probe) & (SLOTS - 1);
      if (slots[slot] !== 0) continue;
      slots[slot] = ((hash >>> ID_BITS) << ID_BITS) | (id + 1);
      return;
    }
  }

  clear(): void {
    this.slots.fill(0);
  }

  /** Floats compare eight bytes at once. The few that are no number only cause a miss. */
  private endsAt(id: number, view: DataView, earliest: number, end: number): boolean {
    const { texts } = this;
    const known = texts.view;
    const knownEnd = texts.endOf(id);
    let own = texts.startOf(id);
    const start = end - (knownEnd - own);
    if (start < earliest) return false;
    for (let at = start; at < end - 8; at += 8, own += 8)
      if (view.getFloat64(at, true) !== known.getFloat64(own, true)) return false;
    this.start = start;
    return view.getFloat64(end - 8, true) === known.getFloat64(knownEnd - 8, true);
  }
}
