import fc from "fast-check";
import { expect, test } from "vitest";
import { inferDateOrder, readDate } from "./dates";

test.each([
  ["2026-09-06", "2026-09-06T00:00:00Z"],
  ["2026/9/6 14:30", "2026-09-06T14:30:00Z"],
  ["2026-09-06T14:30:00.87459", "2026-09-06T14:30:00.874Z"],
  ["2026-09-06T14:30:00-07:00", "2026-09-06T21:30:00Z"],
  ["2026-09-06T14:30-07:00", "2026-09-06T21:30:00Z"],
  ["[06/Sep/2026:14:30:00 +0330]", "2026-09-06T11:00:00Z"],
  ["Sun, 06 Sep 2026 14:30:00 GMT", "2026-09-06T14:30:00Z"],
  ["September 6, 2026 12:30 AM", "2026-09-06T00:30:00Z"],
  ["6-Sep-26", "2026-09-06T00:00:00Z"],
  ["06.09.2026", "2026-09-06T00:00:00Z"],
  ["9/16/2026 2:30:00 PM", "2026-09-16T14:30:00Z"],
  ["16/9/2026", "2026-09-16T00:00:00Z"],
  ["2026-08-21-07-37-05", "2026-08-21T07:37:05Z"],
  ["[Sat Sep 05 03:14:07.123456 2026]", "2026-09-05T03:14:07.123Z"],
  ["Sat Sep  5 03:14:07 UTC 2026", "2026-09-05T03:14:07Z"],
  ["Sat Sep  5 03:14:07 PM CEST 2026", "2026-09-05T13:14:07Z"],
  ["Sat Sep  5 03:14:07 2026 -0300", "2026-09-05T06:14:07Z"],
  ["Sat 05 Sep 2026 03:14:07 AM PDT", "2026-09-05T10:14:07Z"],
  ["Saturday 5th of September 2026 at 03:14:07 AM", "2026-09-05T03:14:07Z"],
  ["Sep 5, 2026 @ 03:14:07.120", "2026-09-05T03:14:07.120Z"],
  ["Sep 5, 2026 3:14:07 AM GMT+2", "2026-09-05T01:14:07Z"],
  ["Sat Sep 05 2026 03:14:07 GMT+0200 (Central European Summer Time)", "2026-09-05T01:14:07Z"],
  ["2026-09-05 03:14:07 +0300 +0300", "2026-09-05T00:14:07Z"],
  ["2026-09-05 03:14:07 +0800 CST", "2026-09-04T19:14:07Z"],
  ["1788705000", "2026-09-06T14:30:00Z"],
  ["1788705000000000000", "2026-09-06T14:30:00Z"],
])("reads %s", (text, iso) => expect(readDate(text).value).toBe(Date.parse(iso)));

test.each([
  ["9/6/2026", "ambiguous"],
  ["2026-02-30", "not a real date"],
  ["2026-09-06 25:00", "not a real date"],
  ["6 Foo 2026", "not a real date"],
  ["2026-09-05 03:14 IST", "zone"],
  ["yesterday", "not a date"],
])("refuses %s", (text, cause) => expect(readDate(text).error).toContain(cause));

test("a column settles the order of day and month, unless it contradicts itself", () => {
  expect(readDate("9/6/2026", inferDateOrder(["9/6/2026", "25/6/2026"])).value).toBe(
    Date.parse("2026-06-09"),
  );
  expect(inferDateOrder(["6/25/2026", "25/6/2026"])).toBeUndefined();
});

test("reads back any ISO time", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 0, max: 4e12 }),
      (time) => readDate(new Date(time).toISOString()).value === time,
    ),
  );
});
