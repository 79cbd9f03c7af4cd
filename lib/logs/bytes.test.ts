import fc from "fast-check";
import { expect, test } from "vitest";
import { readDate } from "../text/dates";
import { blockOf } from "./byte-search";
import { Interner, NO_ROOM } from "./interner";
import { labelledValuesIn } from "./json-scanner";
import { TimeReader } from "./log-time";

const idOf = (interner, text, tag = 0) => {
  const { view, end } = blockOf(text);
  return interner.idOf(view, 0, end - 1, tag);
};

test("an interner agrees with a Map, also after it has taken in another", () => {
  const entries = fc.array(fc.tuple(fc.string({ unit: fc.constantFrom("a", "b", "\0", "é") }), fc.nat(1)), {
    size: "large",
  });
  fc.assert(
    fc.property(entries, (texts) => {
      const [one, other] = [0, 1].map(() => new Interner({ entries: 1e4, bytes: 1e6 }));
      const keys = [...new Set(texts.map(String))];
      for (const entry of texts) expect(idOf(one, ...entry)).toBe(keys.indexOf(String(entry)));
      idOf(other, "first");
      const ids = other.absorb(one);
      expect([...ids].map((id) => `${other.textOf(id)},${other.tagOf(id)}`)).toEqual(keys);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a full interner still finds what it holds", () => {
  const interner = new Interner({ entries: 5000, bytes: 1e6 });
  for (let n = 0; n < 5000; n++) idOf(interner, `/${n}`);
  expect([idOf(interner, "/new"), idOf(interner, "/17")]).toEqual([NO_ROOM, 17]);
});

test("the JSON scanner finds the leaves that JSON.parse does", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", " ", '"', "\\", "{", "}", ",", ":", "]", "é"),
    minLength: 1,
  });
  const key = fc.constantFrom("a", "b", "c-d", "name");
  const { record } = fc.letrec((tie) => ({
    record: fc.dictionary(
      key,
      fc.oneof({ maxDepth: 3 }, text, fc.integer(), fc.constant(null), tie("record")),
    ),
  }));
  const leavesOf = (value, path = []) =>
    typeof value === "object"
      ? Object.entries(value ?? {}).flatMap(([name, inner]) => leavesOf(inner, [...path, name]))
      : [{ label: path.join("."), value: String(value) }];
  fc.assert(
    fc.property(record, fc.nat(2), (value, indent) => {
      expect(labelledValuesIn(JSON.stringify(value, null, indent))).toEqual(leavesOf(value));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("the quick time reader agrees with the general one", () => {
  const reader = new TimeReader(undefined);
  const day = fc.constantFrom(0, 0, 1, 400, 20_000).map((days) => Date.UTC(2002, 0, 1 + days));
  const spellings = fc.constantFrom(
    (iso, zone) => `${iso.slice(0, 19)}${zone}`,
    (iso) => iso,
    (iso) => iso.slice(0, 19).replace("T", " "),
    (iso, zone) =>
      `${new Date(iso)
        .toUTCString()
        .slice(5, 25)
        .replace(/ (\w+) (\d+) /, "/$1/$2:")} ${zone}`,
    (iso) =>
      new Date(iso).toLocaleString("en-US", { timeZone: "UTC", dateStyle: "medium", timeStyle: "medium" }),
    (iso) => String(Date.parse(iso)),
  );
  fc.assert(
    fc.property(
      day,
      fc.array(fc.nat(86_399_999)),
      spellings,
      fc.constantFrom("+0000", "-0730"),
      (midnight, clocks, spell, zone) => {
        for (const clock of clocks) {
          const text = spell(new Date(midnight + clock).toISOString(), zone);
          const { view, end } = blockOf(text);
          expect(reader.read(view, 0, end - 1), text).toBe(Math.floor(readDate(text).value / 1000));
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
