import { existsSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";
import { crawlers } from "@/lib/registry/catalog";
import { namesOf } from "@/lib/registry/claim-finder";
import { escapeRegExp } from "@/lib/text/escape";
import { launchOptions } from "@/scripts/chromium";
import { type Env, startSite } from "@/test/support/site";
import { WORK, warmDatabase } from "./data";
import { generateLog, type Layout } from "./log-generator";
import { CRAWLERS, figure, race, report, reportRatio, shell } from "./measure";

const GB = 1e9;
const ROUNDS = 5;
const RIVAL = join(WORK, "duckdb-audit.mjs");
/** The longest come first, so that Googlebot-Image is not taken for Googlebot. */
const NAMES = crawlers
  .flatMap(namesOf)
  .sort((a, b) => b.length - a.length)
  .map(escapeRegExp)
  .join("|");
const PRINT_PEAK = `--import 'data:text/javascript,import{isMainThread as m}from"node:worker_threads";process.on("exit",()=>m&&console.error(process.resourceUsage().maxRSS))'`;
/** The longest gap between two ticks is the longest time for which the page could not answer. */
const WATCH_STALLS = `{
  let last = performance.now();
  window.longestStall = 0;
  window.tick = () => {
    longestStall = Math.max(longestStall, performance.now() - last);
    last = performance.now();
    return longestStall;
  };
  setInterval(tick, 10);
}`;

const audit = (file: string): string => `${CRAWLERS} audit ${file} --json --no-dns`;

async function againstDuckDb(
  name: string,
  file: string,
  layout: Layout,
  env: Env,
  goal?: number,
): Promise<number> {
  const rival = `node ${RIVAL} ${layout} ${file} '${NAMES}'`;
  const ourHits: number = JSON.parse(shell(audit(file), env)).claims;
  const theirHits = Number(JSON.parse(shell(rival, env)).total[0].hits);
  if (ourHits !== theirHits)
    throw new Error(`${file} has ${ourHits} crawler hits, but ${theirHits} by DuckDB.`);
  const { ours, theirs } = await race(
    {
      ours: () => shell(`${audit(file)} >/dev/null`, env),
      theirs: () => shell(`${rival} >/dev/null`, env),
    },
    ROUNDS,
  );
  const detail = `${figure(ours)} ms to ${figure(theirs)} ms`;
  if (goal) reportRatio(`${name}, to DuckDB`, theirs / ours, goal, detail);
  else report(`${name}, to DuckDB`, `${figure(theirs / ours)}× (${detail})`);
  return ours;
}

function peakMemory(name: string, command: string, env: Env, mostMegabytes: number): void {
  // Without a last command the shell would become the audit, which would inherit this process's peak.
  const output = shell(`${command.replace("node ", `node ${PRINT_PEAK} `)} 2>&1 >/dev/null; exit $?`, env);
  const megabytes = (Number(output.trim().split("\n").at(-1)) * 1024) / 1e6;
  const goal = { text: `under ${figure(mostMegabytes)} MB`, met: megabytes < mostMegabytes };
  report(`Peak memory, ${name}`, `${figure(megabytes)} MB`, goal);
}

/** The median time and the longest stall of the main thread, in milliseconds. */
async function inBrowser(file: string, env: Env): Promise<{ time: number; stall: number }> {
  const [site, browser] = await Promise.all([startSite(env), chromium.launch(launchOptions())]);
  const times: number[] = [];
  let stall = 0;
  try {
    const page = await browser.newPage();
    for (let round = 0; round < ROUNDS; round++) {
      await page.goto(`${site.url}/logs`, { waitUntil: "networkidle" });
      await page.evaluate(WATCH_STALLS);
      const start = performance.now();
      await page.locator("input[type=file]").first().setInputFiles(file);
      await page.waitForFunction(() => document.getElementById("refused"), undefined, { polling: 20 });
      times.push(performance.now() - start);
      stall = Math.max(stall, await page.evaluate<number>("tick()"));
    }
  } finally {
    await Promise.all([browser.close(), site.stop()]);
  }
  return { time: times.sort((a, b) => a - b)[ROUNDS >> 1] as number, stall };
}

export async function run(): Promise<void> {
  const { env, index } = await warmDatabase();
  // As plain JavaScript, so that the rival does not pay for compiling TypeScript.
  buildSync({ entryPoints: ["bench/duckdb-audit.ts"], outfile: RIVAL, format: "esm" });
  const logOf = (name: string, bytes: number, layout?: Layout): string =>
    generateLog({ name, size: { bytes }, layout }, index);
  const log = logOf("combined.log", GB);
  if (!existsSync(`${log}.gz`)) shell(`gzip -c ${log} >${log}.part && mv ${log}.part ${log}.gz`, env);

  const cli = await againstDuckDb("1 GB combined", log, "combined", env, 2);
  const { time, stall } = await inBrowser(log, env);
  reportRatio("The same in the browser, to the CLI", cli / time, 0.5, `${figure(time)} ms`);
  report("The page's longest stall meanwhile", `${figure(stall)} ms`);
  await againstDuckDb("500 MB of JSON lines", logOf("lines.jsonl", GB / 2, "json"), "json", env, 1);
  for (const layout of ["pipes", "dashes"] as const) {
    await againstDuckDb(
      `500 MB inferred, with ${layout}`,
      logOf(`${layout}.log`, GB / 2, layout),
      layout,
      env,
      1,
    );
  }
  await againstDuckDb("10 MB combined", logOf("10mb.log", GB / 100), "combined", env);
  await againstDuckDb("100 MB combined", logOf("100mb.log", GB / 10), "combined", env);
  await againstDuckDb("1 GB gzipped", `${log}.gz`, "combined", env);

  peakMemory("1 GB file", audit(log), env, 300);
  peakMemory("10 GB through a pipe", `cat ${Array(10).fill(log).join(" ")} | ${audit("-")}`, env, 1000);
  for (const flood of ["urls", "addresses", "agents"] as const) {
    const file = generateLog({ name: `many-${flood}.log`, size: { lines: 3e6 }, flood }, index);
    peakMemory(`3 million distinct ${flood}`, audit(file), env, 1000);
  }
}
