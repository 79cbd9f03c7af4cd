/**
 * The ids with the most hits, busiest first. Equals keep the order in which they are given, which is
 * that of the log, so that the result does not depend on how a file was split.
 */
export function busiest(ids: Uint32Array, hits: Uint32Array, most: number): number[] {
  const hitsOf = (id: number): number => hits[id] as number;
  const least = ids.length > most ? leastKept(ids, hits, most) : 0;
  const above: number[] = [];
  const level: number[] = [];
  for (let at = 0; at < ids.length; at++) {
    const id = ids[at] as number;
    if (hitsOf(id) > least) above.push(id);
    else if (hitsOf(id) === least && level.length < most) level.push(id);
  }
  return above.sort((a, b) => hitsOf(b) - hitsOf(a)).concat(level.slice(0, most - above.length));
}

/** Counts above this are few, since they must add up to the log's hits. */
const HIGHEST_RANKED = 2 ** 16;

/** A count that at most `most` ids exceed, and at least as many reach. */
function leastKept(ids: Uint32Array, hits: Uint32Array, most: number): number {
  const idsByHits = new Uint32Array(HIGHEST_RANKED + 1);
  const high: number[] = [];
  for (let at = 0; at < ids.length; at++) {
    const count = hits[ids[at] as number] as number;
    if (count > HIGHEST_RANKED) high.push(count);
    else idsByHits[count] = (idsByHits[count] as number) + 1;
  }
  if (high.length >= most) return high.sort((a, b) => b - a)[most - 1] as number;
  let count = HIGHEST_RANKED;
  for (let kept = high.length + (idsByHits[count] as number); kept < most; )
    kept += idsByHits[--count] as number;
  return count;
}
