import { type Interned, Interner, NO_ROOM } from "../logs/interner";
import { formatCount } from "../text/format";

/** The texts that rows refer to. Each thread has its own. */
export interface Dictionaries<Texts = Interner> {
  /** A peer and any forwarded addresses, tagged with the code of their claim. */
  senders: Texts;
  paths: Texts;
  /** The user agents of the sampled visitors. */
  agents: Texts;
}

/** As it is recorded, a hit is its sender, path, time in seconds and outcome. A visit has its user agent for a path, and its weight for an outcome. */
export const ROW_LENGTH = 4;
/** An outcome is a status, and in these low bits a place in `RESPONSES`. */
export const RESPONSE_BITS = 3;

export const MOST_PATHS = 2_000_000;
const MOST_SENDERS = 8_000_000;
export const MOST_HITS = 200_000_000;

export class TooLargeError extends Error {
  constructor() {
    super(
      `The logs have over ${formatCount(MOST_HITS)} crawler hits, or over ${formatCount(MOST_SENDERS)} senders of them. Audit a shorter period, or fewer operators.`,
    );
  }
}

export function createDictionaries(): Dictionaries {
  return {
    senders: new Interner({ entries: MOST_SENDERS, bytes: 2 ** 29 }, 80_000),
    paths: new Interner({ entries: MOST_PATHS, bytes: 192 * 2 ** 20 }, 350_000),
    agents: new Interner({ entries: 10_000, bytes: 2 ** 22 }),
  };
}

export interface Columns {
  sender: Uint32Array;
  /** For a visit, its user agent. */
  path: Uint32Array;
  time: Uint32Array;
  outcome: Uint16Array;
}

/** Every crawler hit of some logs, in their order, and a sample of the other hits. */
export interface HitTable extends Dictionaries {
  hits: Columns;
  visits: Columns;
}

/** Rows as one thread recorded them. */
export interface RowRun {
  thread: number;
  rows: Uint32Array;
}

/** For each of a thread's ids, the id in the joined dictionary. The first thread's ids stay as they are. */
export type IdMaps = (Dictionaries<Int32Array> | undefined)[];

export function joinDictionaries(own: Dictionaries, others: readonly Dictionaries<Interned>[]): IdMaps {
  const maps = others.map(({ senders, paths, agents }) => ({
    senders: own.senders.absorb(senders),
    paths: own.paths.absorb(paths),
    agents: own.agents.absorb(agents),
  }));
  if (maps.some(({ senders }) => senders.includes(NO_ROOM))) throw new TooLargeError();
  return [undefined, ...maps];
}

function copyRun(
  { sender, path, time, outcome }: Columns,
  first: number,
  rows: Uint32Array,
  senders?: Int32Array,
  texts?: Int32Array,
): void {
  for (let at = 0, row = first; at < rows.length; at += ROW_LENGTH, row++) {
    const senderId = rows[at] as number;
    const textId = rows[at + 1] as number;
    sender[row] = senders ? (senders[senderId] as number) : senderId;
    path[row] = texts && textId < texts.length ? (texts[textId] as number) : textId;
    time[row] = rows[at + 2] as number;
    outcome[row] = rows[at + 3] as number;
  }
}

function rowCountOf(runs: readonly RowRun[]): number {
  return runs.reduce((sum, { rows }) => sum + rows.length / ROW_LENGTH, 0);
}

export function columnsOfRuns(runs: readonly RowRun[], maps: IdMaps, texts: "paths" | "agents"): Columns {
  const size = rowCountOf(runs);
  if (size > MOST_HITS) throw new TooLargeError();
  const columns = {
    sender: new Uint32Array(size),
    path: new Uint32Array(size),
    time: new Uint32Array(size),
    outcome: new Uint16Array(size),
  };
  let first = 0;
  for (const { thread, rows } of runs) {
    copyRun(columns, first, rows, maps[thread]?.senders, maps[thread]?.[texts]);
    first += rows.length / ROW_LENGTH;
  }
  return columns;
}
