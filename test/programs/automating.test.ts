import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { hit } from "../support/audit";
import { scratchDir } from "../support/files";
import { offlineEnv } from "../support/site";

test("the documented nightly job is silent until Google is refused", () => {
  const dir = scratchDir();
  const script = /```sh\n(.*?)```/s.exec(readFileSync("docs/automating.md", "utf8"))[1];
  writeFileSync(join(dir, "crawlers"), `#!/bin/sh\nexec node '${resolve("dist/crawlers.js")}' "$@"`, {
    mode: 0o755,
  });
  const env = offlineEnv({ PATH: `${dir}:${process.env.PATH}` });
  function run(log, blocked) {
    writeFileSync(join(dir, "log"), log);
    writeFileSync(join(dir, "blocked"), blocked);
    return spawnSync("sh", ["-c", script, "job", "log", "blocked"], { cwd: dir, env, encoding: "utf8" });
  }
  expect(run(hit(), "deny 203.0.113.7;")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(run(hit("203.0.113.7"), "deny 203.0.113.7;").status).toBe(1);
  expect(run(hit("66.249.66.1", { status: 403 }), "deny 66.249.0.0/16;")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/403 \(1\).*1 entry blocks Google/s),
  });
});
