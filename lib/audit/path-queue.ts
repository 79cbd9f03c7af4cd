import { PADDING } from "../logs/byte-search";
import { LONGEST_PATH } from "../logs/hit-fields";
import type { Interner } from "../logs/interner";

const BATCH = 256;

/** Holds paths until there are enough to look up together. Their dictionary is far larger than a processor's cache. */
export class PathQueue {
  private readonly view = new DataView(new ArrayBuffer(BATCH * LONGEST_PATH + PADDING));
  private readonly bounds = new Int32Array(2 * BATCH);
  private readonly ids = new Int32Array(BATCH);
  private count = 0;
  private used = 0;

  constructor(private readonly paths: Interner) {}

  /** Says whether the queue is now full. */
  add(view: DataView, start: number, end: number): boolean {
    const { used } = this;
    const own = this.view;
    for (let at = 0; at < end - start; at += 4)
      own.setInt32(used + at, view.getInt32(start + at, true), true);
    this.used = used + end - start;
    this.bounds[2 * this.count] = used;
    this.bounds[2 * this.count + 1] = this.used;
    return ++this.count === BATCH;
  }

  /** The ids of the paths that were added since the last call. */
  take(): Int32Array {
    const ids = this.ids.subarray(0, this.count);
    this.paths.idsOf(this.view, this.bounds, undefined, ids);
    this.count = 0;
    this.used = 0;
    return ids;
  }
}
