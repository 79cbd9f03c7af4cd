/** A chunk is valid only until the next is asked for. */
export type Chunks = AsyncIterable<Uint8Array>;

export interface Peeked {
  head: Uint8Array;
  /** All the bytes, the head included. A failure while peeking is met where it happened. */
  chunks: Chunks;
  /** Releases the source, however much of it was read. */
  close(): Promise<void>;
}

export function joined(pieces: readonly Uint8Array[]): Uint8Array {
  if (pieces.length === 1) return pieces[0] as Uint8Array;
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

export function isAllZeros(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte === 0);
}

export async function* inSteps(chunks: Chunks, size: number): Chunks {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += size) yield chunk.subarray(start, start + size);
  }
}

/** Chunks that throw as soon as they are read. */
export function failing(error: unknown): Chunks {
  return { [Symbol.asyncIterator]: (): AsyncIterator<Uint8Array> => ({ next: () => Promise.reject(error) }) };
}

export async function peek(source: Chunks, headSize: number): Promise<Peeked> {
  const iterator = source[Symbol.asyncIterator]();
  const taken: Uint8Array[] = [];
  let rest: Chunks | Uint8Array[] = { [Symbol.asyncIterator]: (): AsyncIterator<Uint8Array> => iterator };
  try {
    for (let size = 0; size < headSize; ) {
      const { done, value } = await iterator.next();
      if (done) {
        rest = [];
        break;
      }
      size += value.length;
      // Only a chunk that has to outlive the next is copied.
      taken.push(size < headSize ? new Uint8Array(value) : value);
    }
  } catch (error) {
    rest = failing(error);
  }
  const head = joined(taken).subarray(0, headSize);
  async function* chunks(): Chunks {
    yield* taken.splice(0);
    yield* rest;
  }
  return { head, chunks: chunks(), close: async (): Promise<void> => void (await iterator.return?.()) };
}
