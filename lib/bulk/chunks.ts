import type { BulkRow } from "./row";

const REQUESTS_PER_CALL = 10_000;
const BYTES_PER_CALL = 15_000_000;
/** Room for the keys, the address and the date. */
const ROW_OVERHEAD = 144;

/** Splits rows into runs that each fit one call to the API. */
export function* chunksOf(rows: readonly BulkRow[]): Generator<BulkRow[]> {
  const encoder = new TextEncoder();
  let chunk: BulkRow[] = [];
  let requests = 0;
  let bytes = 0;
  for (const row of rows) {
    const count = row.possibleDates?.length ?? 1;
    const size =
      count *
      (ROW_OVERHEAD + (row.forwarded?.length ?? 0) + encoder.encode(JSON.stringify(row.userAgent)).length);
    if (requests + count > REQUESTS_PER_CALL || bytes + size > BYTES_PER_CALL) {
      yield chunk;
      chunk = [];
      requests = 0;
      bytes = 0;
    }
    chunk.push(row);
    requests += count;
    bytes += size;
  }
  if (chunk.length > 0) yield chunk;
}
