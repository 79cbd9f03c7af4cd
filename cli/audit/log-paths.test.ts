import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { scratchDir } from "@/test/support/files";
import { logPathsIn } from "./log-paths";

function folderOf(...names) {
  const dir = scratchDir();
  for (const name of names) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), name);
  }
  return dir;
}

const namesIn = (dir) => logPathsIn([dir]).map(({ path }) => relative(dir, path));

test("a folder gives every file under it in natural order, without litter", () => {
  const logs = ["a.log", "a.log.2.gz", "a.log.10.gz", "old/9/b.log", "old/10/b.log"];
  expect(namesIn(folderOf(...logs, ".DS_Store", "old/._b.log", "__MACOSX/a.log", "Thumbs.db"))).toEqual(logs);
});

test("links are followed, but give no file twice and no loop", () => {
  const dir = folderOf("a.log", "sub/b.log");
  symlinkSync("a.log", join(dir, "current"));
  linkSync(join(dir, "a.log"), join(dir, "hard"));
  symlinkSync("..", join(dir, "sub/up"));
  symlinkSync("gone", join(dir, "dangling"));
  symlinkSync("self", join(dir, "self"));
  symlinkSync(folderOf("c.log"), join(dir, "volume"));
  expect(namesIn(dir)).toEqual(["a.log", "sub/b.log", "volume/c.log"]);
});

test("a named pipe is read only when it is named", () => {
  const dir = folderOf("a.log");
  const path = join(dir, "pipe");
  execFileSync("mkfifo", [path]);
  expect(namesIn(dir)).toEqual(["a.log"]);
  expect(logPathsIn([path])).toEqual([{ path, isFromFolder: false }]);
});

test("the given order holds, and a named file counts as named", () => {
  const dir = folderOf("a.log", "b.log", "c.log");
  const [a, b, c] = ["a.log", "b.log", "c.log"].map((name) => join(dir, name));
  expect(logPathsIn([c, "-", dir, a, "-", `${dir}/./c.log`, dir])).toEqual([
    { path: c, isFromFolder: false },
    { path: "-", isFromFolder: false },
    { path: a, isFromFolder: false },
    { path: b, isFromFolder: true },
  ]);
});

test("a missing file and an empty folder are errors that name them", () => {
  const dir = folderOf("sub/.DS_Store");
  for (const path of [dir, join(dir, "missing.log")]) expect(() => logPathsIn([path])).toThrow(path);
});
