import fc from "fast-check";
import { expect, test } from "vitest";
import { unpacked } from "@/test/support/packing";
import { isPlain } from "./unpack";

const HITS = [
  { ip: "66.249.66.1", agent: 'Googlebot "}]\\', headers: [{ name: "a" }, { name: "b" }] },
  { ip: "203.0.113.7", agent: "é", data: [{ nested: [] }] },
];
const WRAPPERS = {
  "an array": (records) => records,
  Records: (records) => ({ Records: records }),
  "data, among other keys": (records) => ({
    skip: 0,
    note: '{"[',
    links: [{ a: 1 }],
    data: records,
    next: {},
  }),
  "Elasticsearch's hits": (records) => ({ took: 3, hits: { total: { value: 2 }, hits: records } }),
};

const linesOf = ({ logs }) => logs.in.split("\n").filter(Boolean);
const recordsOf = (result) => linesOf(result).map((line) => JSON.parse(line));

test.each(Object.entries(WRAPPERS))(
  "records in %s come one a line, however they are saved",
  async (_, wrap) => {
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 })), { minLength: 1, maxLength: 4 }),
        fc.constantFrom(0, 2, "\t"),
        fc.constantFrom("\n", "\r\n"),
        fc.constantFrom(["", "utf8"], ["\ufeff", "utf8"], ["\ufeff", "utf16le"]),
        fc.integer({ min: 1, max: 200 }),
        async (records, indent, lineEnd, [mark, encoding], chunk) => {
          const document = JSON.stringify(wrap(records), null, indent).replaceAll("\n", lineEnd);
          const result = await unpacked(Buffer.from(mark + document + lineEnd + document, encoding), {
            chunk,
          });
          expect(result.errors).toEqual([]);
          expect(recordsOf(result)).toEqual(JSON.parse(JSON.stringify([...records, ...records])));
        },
      ),
    );
  },
);

test.each(Object.entries(WRAPPERS))("%s that is cut off throws, after its whole records", async (_, wrap) => {
  const document = JSON.stringify(wrap(HITS));
  const first = JSON.stringify(HITS[0]);
  for (let end = document.indexOf(first) + first.length; end < document.length; end++) {
    const result = await unpacked(document.slice(0, end));
    expect([linesOf(result)[0], result.errors]).toEqual([first, [["in", "cut", "JSON"]]]);
  }
});

test.each([
  { ruleGroupList: [{ id: "a" }], httpRequest: { clientIp: "66.249.66.1", headers: [{ name: "Host" }] } },
  { clientIp: "66.249.66.1", events: [{ name: "a" }, { name: "b" }] },
  { data: [{ name: "a" }], request: { user_agent: "Googlebot" } },
  { message: '{"data":[{"a":1}]}' },
])("a record with an array of its own stays whole: %j", async (record) => {
  expect(isPlain(Buffer.from(`${JSON.stringify(record)}\n{"data":[{}]}\n`))).toBe(true);
  expect(recordsOf(await unpacked(JSON.stringify(record, null, 2)))).toEqual([record]);
});

test("a record keeps the number of the line where it starts", async () => {
  const { logs } = await unpacked('[\n  {\n    "a": 1\n  },\n  {\n    "a": 2\n  }\n]\n');
  expect(logs.in).toBe('\n{"a": 1}\n\n\n{"a": 2}\n');
});

test("a broken record does not swallow the next", async () => {
  const result = await unpacked('[\n  {\n    "a": "x\n  {\n    "a": 2\n  }\n]\n');
  expect([linesOf(result), result.errors]).toEqual([['{"a": "x', '{"a": 2}'], []]);
});

test("what is joined to a document is not lost in silence", async () => {
  const line = '66.249.66.1 - - [06/Sep/2026:10:00:00 +0000] "GET / HTTP/1.1" 403';
  for (const wrap of Object.values(WRAPPERS)) {
    const result = await unpacked(`${JSON.stringify(wrap([{ a: 1 }, null]))}\n${line}\n`);
    expect([linesOf(result), result.errors]).toEqual([['{"a":1}', "null", line], []]);
  }
  expect(await unpacked('{"data":[{"a":1}]}\n{"data":[]}\n{"ip":"66.249.66.1"}\n')).toEqual({
    logs: { in: '{"a":1}\n' },
    errors: [["in", "broken", "JSON"]],
  });
});
