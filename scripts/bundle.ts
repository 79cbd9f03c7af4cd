import { build } from "esbuild";
import manifest from "../package.json";

/** Most commands load these. Finding and linking their many small files took a fifth of a command's start-up. */
const BUNDLED = [
  "@exodus/bytes",
  "comlink",
  "env-paths",
  "fastest-levenshtein",
  "get-stream",
  "pretty-bytes",
  "valibot",
];

const common = {
  outdir: "dist",
  bundle: true,
  splitting: true,
  platform: "node" as const,
  format: "esm" as const,
  mainFields: ["module", "main"],
  external: Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).filter(
    (name) => !BUNDLED.includes(name),
  ),
};

await Promise.all([
  build({ ...common, entryPoints: { crawlers: "cli/main.ts" }, banner: { js: "#!/usr/bin/env node" } }),
  // Built apart, the worker loads only what it runs.
  build({
    ...common,
    entryPoints: { "audit-worker": "cli/audit/worker.ts" },
    chunkNames: "worker-[name]-[hash]",
  }),
]);
