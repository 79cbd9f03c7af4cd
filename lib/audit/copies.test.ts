import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { audit, hit } from "@/test/support/audit";

const hits = (from, to, ip = undefined) =>
  Array.from({ length: to - from }, (_, n) => hit(ip, { time: `06/Sep/2026:12:${10 + from + n}:00` })).join(
    "",
  );

test.each([
  ["the same file, gzipped", gzipSync(hits(0, 40)), 40],
  ["the same file with other line ends", hits(0, 40).replaceAll("\n", "\r\n"), 40],
  ["an older copy of it", hits(0, 30), 40],
  ["another server's log that starts alike", hits(0, 1) + hits(1, 40, "66.249.66.2"), 80],
  ["a part of it", hits(5, 30), 40],
  ["the next log", hits(40, 45), 45],
])("beside a log, %s leaves the right total", async (_, other, claims) => {
  for (const threads of [1, 3]) {
    const report = await audit({ other, log: hits(0, 40) }, { threads });
    expect([report.claims, report.lines, report.notices.length]).toEqual([
      claims,
      claims,
      Number(claims === 40),
    ]);
  }
});

test("exports whose periods overlap count each hit once", async () => {
  const report = await audit({ c: hits(20, 45), a: hits(0, 25), b: hits(10, 35) });
  expect([report.claims, report.files.map(({ overlap }) => overlap?.hits)]).toEqual([
    45,
    [15, undefined, 15],
  ]);
});

test("the hits that both a proxy and its server logged count once", async () => {
  const behind = hits(0, 45)
    .split(/(?<=\n)/)
    .filter((_, n) => n % 3 > 0)
    .join("")
    .replaceAll(":00 +", ":01 +");
  expect((await audit({ proxy: hits(0, 45), server: behind + hits(46, 47) })).claims).toBe(46);
});

test("each file is listed with its lines and dates, also where its last hit is a visitor's", async () => {
  const visits = hit("203.0.113.9", { agent: "Firefox/1", time: "07/Sep/2026:08:00:00" }).repeat(2000);
  const last = hit("203.0.113.9", { agent: "Firefox/1", time: "08/Sep/2026:09:00:00" });
  expect((await audit({ "a.log": hits(0, 2) + visits + last, "b.log": "" })).files).toEqual([
    {
      name: "a.log",
      lines: 2003,
      format: "combined",
      first: "2026-09-06T12:10:00Z",
      last: "2026-09-08T09:00:00Z",
    },
    { name: "b.log", lines: 0, format: null, first: null, last: null },
  ]);
});

test("a file among logs that holds addresses is not passed over", async () => {
  const report = await audit(
    { "a.log": hit(), notes: "Hello\n", odd: "66.249.66.1 was refused\n" },
    { isFound: true },
  );
  expect([report.answer, report.files.map(({ skipped }) => skipped)]).toEqual([
    "unknown",
    [undefined, "not-an-access-log", undefined],
  ]);
});
