import { Interner } from "../logs/interner";
import type { Address } from "../net/address";

/** Gives each address a dense id, in the order in which they are met, in far less memory than a Map. */
export class AddressBook {
  private readonly ids: Interner;
  private readonly scratch = new DataView(new ArrayBuffer(24));

  constructor(expected: number) {
    this.ids = new Interner({ entries: 2 ** 26, bytes: 2 ** 30 }, expected);
  }

  get size(): number {
    return this.ids.size;
  }

  idOf(address: Address): number {
    const { scratch } = this;
    if (typeof address === "number") {
      scratch.setUint32(0, address);
      return this.ids.idOf(scratch, 0, 4, 0);
    }
    scratch.setBigUint64(0, address >> 64n);
    scratch.setBigUint64(8, address);
    return this.ids.idOf(scratch, 0, 16, 0);
  }

  addressOf(id: number): Address {
    const { ids } = this;
    const start = ids.startOf(id);
    return ids.endOf(id) - start === 4
      ? ids.view.getUint32(start)
      : (ids.view.getBigUint64(start) << 64n) | ids.view.getBigUint64(start + 8);
  }
}
