import { groupsOf, type JudgedHits } from "../judged-hits";
import { type AddressRow, AddressTotals } from "./address-rows";

export interface OpenAddresses {
  /** The undecided before the fakes, and the busiest first. */
  rows: AddressRow[];
  distinct: number;
}

/** The addresses whose claims DNS could still judge otherwise, or up to twice `most` of them. */
export function openAddresses(judged: JudgedHits, most: number): OpenAddresses {
  const groups = groupsOf(judged, ({ isOpen, verdict, response }) =>
    isOpen && response !== "error-entry" ? Number(verdict === "spoofed") : -1,
  );
  const totals = new AddressTotals(judged, groups);
  const [undecided, fakes] = [totals.top(0, most), totals.top(1, most)];
  let inBoth = 0;
  for (let id = 0; id < judged.addresses.size; id++)
    if (totals.hitsOf(id, 0) && totals.hitsOf(id, 1)) inBoth++;
  return {
    rows: [...undecided.rows, ...fakes.rows.filter(({ id }) => totals.hitsOf(id, 0) === 0)],
    distinct: undecided.distinct + fakes.distinct - inBoth,
  };
}
