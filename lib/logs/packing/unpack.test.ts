import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { nodeCodecs } from "@/cli/audit/codecs";
import { fileOf, madeBy, unpacked } from "@/test/support/packing";
import { lacks } from "@/test/support/programs";
import { portableCodecs } from "./portable-codecs";
import { HEAD_SIZE, isPlain, logsIn } from "./unpack";
import { MOST_LAYERS, MOST_STREAMED_ZIP_MB } from "./unpack-error";

const lacksPrograms = lacks("tar", "gzip", "zip", "zstd", "bzip2", "xz");
const logOf = (lines, site = "é") =>
  Array.from(
    { length: lines },
    (_, n) => `66.249.66.1 GET /${site}/${createHash("md5").update(`${n}`).digest("hex")} 200\n`,
  ).join("");
const [SMALL, OTHER, LARGE] = [logOf(5), logOf(9, "other"), logOf(50_000)];
const LONG_NAME = `logs/${"long/".repeat(22)}zugriff-ü.log`;
const FOLDER = {
  "logs/a.log": SMALL,
  "logs/b.log.gz": gzipSync(OTHER),
  "logs/empty.log": "",
  [LONG_NAME]: OTHER,
  "logs/._a.log": "litter",
  "logs/.DS_Store": "litter",
  "logs/__MACOSX/a.log": "litter",
};
const logsOfFolder = (prefix = "in") => ({
  [`${prefix}/logs/a.log`]: SMALL,
  [`${prefix}/logs/b.log.gz`]: OTHER,
  [`${prefix}/logs/empty.log`]: "",
  [`${prefix}/${LONG_NAME}`]: OTHER,
});
const zipOf = (options) => `zip -q ${options} && cat out.zip`;

test("a plain file's chunks pass through uncopied", async () => {
  const given = [Buffer.from(LARGE), Buffer.from(SMALL)];
  const file = {
    name: "in",
    async *chunks() {
      yield* given;
    },
  };
  const seen = [];
  for await (const log of logsIn(file, nodeCodecs)) for await (const chunk of log.chunks) seen.push(chunk);
  expect(seen.map((chunk) => given.indexOf(chunk))).toEqual([0, 1]);
});

test.each([
  "",
  SMALL,
  `\ufeff${SMALL}`,
  "\0".repeat(HEAD_SIZE) + SMALL,
  "[2026-09-05] x\n",
  "BZh x\n",
  "PAR1 x\n",
])("text is plain (%#)", async (text) => {
  expect(isPlain(Buffer.from(text))).toBe(true);
  expect(await unpacked(text, { chunk: 7 })).toEqual({ logs: { in: text }, errors: [] });
});

test("UTF-16 is read by its mark, and half a character is a cut", async () => {
  const little = Buffer.from(`\ufeff${SMALL}😀`, "utf16le");
  for (const bytes of [little, Buffer.from(little).swap16()]) {
    expect(isPlain(bytes)).toBe(false);
    expect(await unpacked(bytes, { chunk: 3 })).toEqual({ logs: { in: `${SMALL}😀` }, errors: [] });
    expect(await unpacked(bytes.subarray(0, -1))).toEqual({
      logs: { in: SMALL },
      errors: [["in", "cut", "UTF-16"]],
    });
  }
});

test("the libraries bundle for a browser, and none loads with a plain file", async () => {
  const { metafile } = await build({
    entryPoints: ["lib/logs/packing/unpack.ts", "lib/logs/packing/portable-codecs.ts"],
    ...{ bundle: true, splitting: true, format: "esm", platform: "browser", outdir: "out", write: false },
    metafile: true,
  });
  const loadedBy = (path) => [
    ...Object.keys(metafile.outputs[path].inputs),
    ...metafile.outputs[path].imports.flatMap((to) =>
      to.kind === "import-statement" ? loadedBy(to.path) : [],
    ),
  ];
  const atStart = ["out/unpack.js", "out/portable-codecs.js"].flatMap(loadedBy);
  expect(atStart.filter((path) => /pako|fzstd|modern-tar|zip\.js/.test(path))).toEqual([]);
});

describe.each([
  ["the browser's", portableCodecs],
  ["Node's", nodeCodecs],
])("with %s codecs", (_, codecs) => {
  const read = (bytes, options) => unpacked(bytes, { codecs, ...options });

  test("gzip members are joined, and only zeros may follow them", async () => {
    const members = [gzipSync(SMALL), gzipSync(""), gzipSync(OTHER, { level: 0 })];
    const padded = Buffer.concat([...members, Buffer.alloc(20_000)]);
    for (const chunk of [1, 7, members[0].length, members[0].length + 3, 65_536]) {
      for (const bytes of [Buffer.concat(members), padded]) {
        expect(await read(bytes, { chunk })).toEqual({ logs: { in: SMALL + OTHER }, errors: [] });
      }
      for (const behind of [Buffer.from(SMALL), members[0]]) {
        expect(await read(Buffer.concat([padded, behind]), { chunk })).toEqual({
          logs: { in: SMALL + OTHER },
          errors: [["in", "broken", "gzip"]],
        });
      }
      const { errors } = await read(Buffer.concat([...members, Buffer.from(SMALL)]), { chunk });
      expect(errors).toEqual([["in", "broken", "gzip"]]);
    }
  });

  test("a cut in gzip is named wherever it falls, after what came before", async () => {
    const first = gzipSync(SMALL);
    const whole = Buffer.concat([first, gzipSync(OTHER)]);
    for (let end = 2; end < whole.length; end++) {
      const { logs, errors } = await read(whole.subarray(0, end));
      expect(errors, `cut at ${end}`).toEqual(end === first.length ? [] : [["in", "cut", "gzip"]]);
      if (end >= first.length) expect(logs.in.startsWith(SMALL)).toBe(true);
    }
  });

  test("a tar.gz of rotated logs gives the gzipped one too", async () => {
    const { logs, errors } = await read(readFileSync("test/cases/logs/rotated.tar.gz"));
    expect([Object.keys(logs), errors]).toEqual([["in/access.log", "in/access.log.1.gz"], []]);
    for (const text of Object.values(logs)) expect(text).toMatch(/^([\d.]+ - - \[.*\n)+$/);
  });

  test("packing is taken off to a stated depth", async () => {
    const packed = (layers) => (layers === 0 ? SMALL : gzipSync(packed(layers - 1)));
    expect(await read(packed(MOST_LAYERS))).toEqual({ logs: { in: SMALL }, errors: [] });
    expect((await read(packed(MOST_LAYERS + 1))).errors).toEqual([["archive", "too-deep", "gzip"]]);
  });

  describe.skipIf(lacksPrograms)("and the real programs", () => {
    test.each([
      "tar c --format=gnu logs",
      "tar c --format=pax ./logs",
      "tar c --format=ustar logs",
      "tar cz logs",
      "tar c logs | zstd",
      zipOf("-ry out.zip logs"),
      zipOf("-ry -0 out.zip logs"),
      zipOf("-ry -fz out.zip logs"),
      "rm logs/link && zip -qr - logs | cat",
    ])("%s gives the folder's logs", async (command) => {
      const bytes = madeBy(`ln -s a.log logs/link && ${command}`, FOLDER);
      expect(isPlain(bytes)).toBe(false);
      for (const chunk of [1, 100, 512, 513, 65_536]) {
        expect(await read(bytes, { chunk, isPipe: chunk === 100 })).toEqual({
          logs: logsOfFolder(),
          errors: [],
        });
      }
    });

    test("a zip64 file made from standard input is read", async () => {
      const bytes = madeBy(`cat a | ${zipOf("out.zip -")}`, { a: SMALL });
      expect(await read(bytes)).toEqual({ logs: { "in/-": SMALL }, errors: [] });
    });

    test("archives in archives are named by their whole path", async () => {
      const bytes = madeBy("zip -qr a.zip logs && tar czf b.tgz a.zip && zip -q - b.tgz", FOLDER);
      expect(await read(bytes)).toEqual({ logs: logsOfFolder("in/b.tgz/a.zip"), errors: [] });
    });

    const PACKERS = [
      "tar c --format=v7 a b c",
      "tar cz a b c",
      "tar c a b c | zstd",
      "zip -q - a b c",
      "zip -q0 - a b c",
    ];

    test.each(PACKERS)("in %s, a log may be left unread or half read", async (command) => {
      const bytes = madeBy(command, { a: LARGE, b: gzipSync(LARGE), c: LARGE });
      for (const chunksToRead of [0, 1, 3]) {
        const [file, last] = [fileOf(bytes), []];
        for await (const { name, chunks } of logsIn(file, codecs)) {
          if (name === "in/c") for await (const chunk of chunks) last.push(Buffer.from(chunk));
          else if (chunksToRead === 1) await chunks[Symbol.asyncIterator]().next();
          else if (chunksToRead > 1) {
            let count = 0;
            for await (const _ of chunks) if (++count === chunksToRead) break;
          }
        }
        expect([Buffer.concat(last).toString() === LARGE, file.isOpen]).toEqual([true, false]);
      }
      const file = fileOf(bytes);
      for await (const _ of logsIn(file, codecs)) break;
      expect(file.isOpen).toBe(false);
    });

    test.each(["tar c -b1 a b c", "tar cz a b c", "tar c a b c | zstd", "zip -q - a b c", "zstd -c a"])(
      "a cut in %s is an error wherever it falls",
      async (command) => {
        const bytes = madeBy(command, { a: SMALL, b: gzipSync(OTHER), c: OTHER });
        const whole = await read(bytes);
        const [from, step] = command.includes("-b1") ? [128, 16] : [4, 1];
        for (let end = from; end < bytes.length; end += step) {
          const { logs, errors } = await read(bytes.subarray(0, end), { chunk: 1 + ((end * 37) % 2000) });
          expect(errors.at(-1)?.[1], `cut at ${end}`).toMatch(/^(cut|broken)$/);
          for (const [name, text] of Object.entries(logs)) {
            if (!errors.some(([where]) => where === name)) expect(text).toBe(whole.logs[name]);
          }
        }
      },
    );

    test.each([
      ["tar c a b", "tar"],
      ["tar cz a b", "gzip"],
      ["tar c a b | zstd", "zstd"],
    ])("a cut in %s gives what came before", async (command, format) => {
      const bytes = madeBy(command, { a: SMALL, b: LARGE });
      const { logs, errors } = await read(bytes.subarray(0, bytes.length / 2));
      expect([logs["in/a"], LARGE.startsWith(logs["in/b"])]).toEqual([SMALL, true]);
      expect(logs["in/b"].length / LARGE.length).toBeGreaterThan(0.45);
      expect(errors).toEqual([
        ["in/b", "cut", format],
        ["archive", "cut", format],
      ]);
    });

    test.each(["gzip -c a", "zstd -c a", "tar cz a", "zip -q - a", "zip -q0 - a"])(
      "a changed byte in %s never changes a log in silence",
      async (command) => {
        const bytes = madeBy(command, { a: OTHER });
        const places = fc.integer({ min: 4, max: bytes.length - 1 });
        await fc.assert(
          fc.asyncProperty(places, fc.integer({ min: 1, max: 255 }), async (at, bits) => {
            const { logs, errors } = await read(
              bytes.map((byte, place) => (place === at ? byte ^ bits : byte)),
            );
            if (errors.length === 0) expect(Object.values(logs)).toEqual([OTHER]);
            for (const [, code] of errors) expect(code).toBeTypeOf("string");
          }),
          { numRuns: 300 },
        );
      },
    );

    test.each([
      ["tar c a; tar c a", "tar"],
      ["zip -q - a; zip -q - a", "zip"],
      ["zip -q - a; cat a", "zip"],
      ["zstd -c a; cat a", "zstd"],
    ])("%s is not taken for one whole file", async (command, format) => {
      const { errors } = await read(madeBy(`(${command}) | cat`, { a: SMALL }));
      expect(errors.at(-1).slice(1)).toEqual(["broken", format]);
    });

    test("zstd frames are joined, and skippable ones passed over", async () => {
      const skippable = "printf '\\120\\052\\115\\030\\003\\0\\0\\0abc'";
      const command = `${skippable}; zstd -c a; zstd -c empty; ${skippable}; zstd --no-check <b; zstd -19 <a; ${skippable}`;
      const bytes = madeBy(command, { a: SMALL, b: OTHER, empty: "" });
      for (const chunk of [1, 5, 19, 65_536]) {
        expect(await read(bytes, { chunk })).toEqual({ logs: { in: SMALL + OTHER + SMALL }, errors: [] });
      }
    });

    test("zstd's checksum is matched at every length", async () => {
      const bytes = madeBy("for size in $(seq 0 100); do head -c $size a | zstd; done", { a: OTHER });
      const text = Array.from({ length: 101 }, (_, size) => OTHER.slice(0, size)).join("");
      expect(await read(bytes)).toEqual({ logs: { in: text }, errors: [] });
    });

    test.each(["gzip", "zstd", "zip -q"])("a bomb made by %s is never held whole", async (program) => {
      const bytes = madeBy(`head -c 200000000 /dev/zero | ${program} | cat`);
      const before = process.memoryUsage().arrayBuffers;
      const logs = logsIn(fileOf(bytes, { chunk: bytes.length }), codecs)[Symbol.asyncIterator]();
      const { value } = await (await logs.next()).value.chunks[Symbol.asyncIterator]().next();
      expect(value.length).toBeGreaterThan(0);
      expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(100e6);
      await logs.return();
    });

    test("a member that can't be read is named, and costs no other", async () => {
      const command = `bzip2 -k a && zip -q -P secret out.zip a && zip -q -Z bzip2 out.zip b && ${zipOf("out.zip a.bz2 cut.gz c")}`;
      const files = { a: SMALL, b: LARGE, c: OTHER, "cut.gz": gzipSync(SMALL).subarray(0, -1) };
      expect(await read(madeBy(command, files))).toEqual({
        logs: { "in/a": "", "in/b": "", "in/a.bz2": "", "in/cut.gz": SMALL, "in/c": OTHER },
        errors: [
          ["in/a", "encrypted", "zip"],
          ["in/b", "other-packing", "bzip2"],
          ["in/a.bz2", "other-packing", "bzip2"],
          ["in/cut.gz", "cut", "gzip"],
        ],
      });
    });

    test.each([
      ["tar c -T /dev/null", "archive", "empty", "tar"],
      ["mkdir d && touch d/.DS_Store && tar cz d", "archive", "empty", "tar"],
      [`zip -q out.zip a && ${zipOf("-d out.zip a")}`, "archive", "empty", "zip"],
      ["bzip2 -c a", "archive", "other-packing", "bzip2"],
      ["tar cJ a", "archive", "other-packing", "xz"],
      ["printf '7z\\274\\257\\047\\034'", "archive", "other-packing", "7z"],
      ["printf 'Rar!\\032\\007\\001'", "archive", "other-packing", "rar"],
      ["printf 'PAR1\\025\\004'", "archive", "table", "Parquet"],
      ["mkdir xl && cp a xl/workbook.xml && zip -qr - xl", "archive", "table", "Excel"],
      ["cat a | zstd --long=28", "in", "zstd-window", "zstd"],
    ])("%s is refused", async (command, ...error) => {
      expect((await read(madeBy(command, { a: SMALL }))).errors).toEqual([error]);
    });

    test("a large zip file is read from a file, but refused from a pipe", async () => {
      const bytes = madeBy(
        `head -c ${MOST_STREAMED_ZIP_MB}M /dev/zero >.DS_Store && ${zipOf("-0 out.zip .DS_Store a")}`,
        { a: SMALL },
      );
      expect(await read(bytes)).toEqual({ logs: { "in/a": SMALL }, errors: [] });
      expect((await read(bytes, { isPipe: true })).errors).toEqual([["archive", "streamed-zip", "zip"]]);
    });
  });
});
