// XXH64 with seed 0, which is zstd's checksum. The fast libraries for it are WebAssembly, which the pages' content
// security policy forbids.
const PRIME_1 = 0x9e3779b185ebca87n;
const PRIME_2 = 0xc2b2ae3d27d4eb4fn;
const PRIME_3 = 0x165667b19e3779f9n;
const PRIME_4 = 0x85ebca77c2b2ae63n;
const PRIME_5 = 0x27d4eb2f165667c5n;
const STRIPE = 32;

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
const rotate = (value: bigint, bits: bigint): bigint =>
  wrap((wrap(value) << bits) | (wrap(value) >> (64n - bits)));

function round(lane: bigint, word: bigint): bigint {
  // V8 keeps this in machine words only if it is written out, with the shifts as constants.
  const sum = BigInt.asUintN(64, lane + BigInt.asUintN(64, word * PRIME_2));
  return BigInt.asUintN(64, BigInt.asUintN(64, (sum << 31n) | (sum >> 33n)) * PRIME_1);
}

export class Xxh64 {
  readonly #lanes = BigUint64Array.of(PRIME_1 + PRIME_2, PRIME_2, 0n, -PRIME_1);
  #tail: Uint8Array = new Uint8Array();
  #size = 0;

  add(bytes: Uint8Array): void {
    const all = new Uint8Array(this.#tail.length + bytes.length);
    all.set(this.#tail);
    all.set(bytes, this.#tail.length);
    const end = all.length - (all.length % STRIPE);
    const [lanes, words] = [this.#lanes, new BigUint64Array(all.buffer, 0, end / 8)];
    for (let at = 0; at < words.length; at++)
      lanes[at & 3] = round(lanes[at & 3] as bigint, words[at] as bigint);
    this.#tail = all.slice(end);
    this.#size += bytes.length;
  }

  /** zstd stores only the low 32 bits. */
  lowBits(): number {
    let hash = PRIME_5;
    if (this.#size >= STRIPE) {
      hash = [1n, 7n, 12n, 18n].reduce(
        (sum, bits, lane) => sum + rotate(this.#lanes[lane] as bigint, bits),
        0n,
      );
      for (const lane of this.#lanes) hash = (hash ^ round(0n, lane)) * PRIME_1 + PRIME_4;
    }
    hash += BigInt(this.#size);
    const tail = new DataView(this.#tail.buffer);
    let at = 0;
    for (; at + 8 <= tail.byteLength; at += 8) {
      hash = rotate(hash ^ round(0n, tail.getBigUint64(at, true)), 27n) * PRIME_1 + PRIME_4;
    }
    for (; at + 4 <= tail.byteLength; at += 4) {
      hash = rotate(hash ^ (BigInt(tail.getUint32(at, true)) * PRIME_1), 23n) * PRIME_2 + PRIME_3;
    }
    for (const byte of this.#tail.subarray(at)) hash = rotate(hash ^ (BigInt(byte) * PRIME_5), 11n) * PRIME_1;
    hash = wrap(hash);
    hash = wrap((hash ^ (hash >> 33n)) * PRIME_2);
    hash = wrap((hash ^ (hash >> 29n)) * PRIME_3);
    return Number(BigInt.asUintN(32, hash ^ (hash >> 32n)));
  }
}
