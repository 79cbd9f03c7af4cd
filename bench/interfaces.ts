import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import type { RangeIndex } from "@/lib/ranges/range-index";
import { toCsv } from "@/lib/text/csv";
import { launchOptions } from "@/scripts/chromium";
import { scratchDir } from "@/test/support/files";
import { startSite } from "@/test/support/site";
import { mixedRequests, warmDatabase } from "./data";
import { denyList } from "./firewall";
import { generateLog } from "./log-generator";
import { CRAWLERS, figure, race, report, shell } from "./measure";
import { robotsFile, testUrls } from "./robots";

/** One job, as each interface that has it takes it. */
interface Job {
  cli: string;
  api?: [path: string, body?: object];
  /** The page, what to do there, and the text that shows the answer. */
  page?: [path: string, act: (page: Page) => Promise<unknown>, answer: RegExp];
}

function saved(text: string): string {
  const file = join(scratchDir(), "input");
  writeFileSync(file, text);
  return file;
}

function choose(file: string): (page: Page) => Promise<void> {
  return (page: Page): Promise<void> => page.locator("input[type=file]").setInputFiles(file);
}

/** Each takes 1 for the usual input, or 10. */
const FEATURES: Record<string, (scale: number, index: RangeIndex) => Job> = {
  "Bulk check, 1,000 rows": (scale, index) => {
    const requests = mixedRequests(index, 1000 * scale);
    const file = saved(toCsv(requests.map(({ ip, userAgent }) => [ip, userAgent])));
    return {
      cli: `verify --file ${file}`,
      api: ["/verify", { requests }],
      page: ["/verify/bulk", choose(file), /Download/],
    };
  },
  "Log audit, 20 MB": (scale, index) => {
    const file = generateLog({ name: `usual-${scale}.log`, size: { bytes: 2e7 * scale } }, index);
    return { cli: `audit ${file}`, page: ["/logs", choose(file), /claims to be a crawler/] };
  },
  "robots.txt, 10 KB and 50 URLs": (scale) => {
    const [robotsTxt, urls] = [robotsFile(10_000 * scale, 15), testUrls(50 * scale)];
    const file = saved(robotsTxt);
    const act = async (page: Page): Promise<void> => {
      await choose(file)(page);
      await page.getByLabel("URLs or paths").fill(urls.join("\n"));
    };
    return {
      cli: `robots ${file} '${urls.join("' '")}'`,
      api: ["/robots/test", { robotsTxt, urls }],
      page: ["/robots", act, / of \d\d+ URLs/],
    };
  },
  "Firewall check, 10,000 entries": (scale) => {
    const file = saved(denyList(10_000 * scale));
    return { cli: `firewall ${file} --as allow`, page: ["/firewall", choose(file), /Needs fixing/] };
  },
  "Export, the default lists (all five)": (scale) => {
    const sources = `common-crawlers,special-crawlers${scale > 1 ? ",user-triggered-fetchers-google,user-triggered-agents,user-triggered-fetchers" : ""}`;
    return { cli: `export nginx-geo --sources ${sources}`, api: [`/export/nginx-geo?sources=${sources}`] };
  },
};

export async function run(): Promise<void> {
  const { env, index } = await warmDatabase();
  const [site, browser] = await Promise.all([startSite(env), chromium.launch(launchOptions())]);
  const tab = await browser.newPage();

  async function callApi([path, body]: NonNullable<Job["api"]>): Promise<void> {
    const response = await fetch(
      `${site.url}/api/v1${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    if (!response.ok) throw new Error(await response.text());
    await response.arrayBuffer();
  }
  async function timeInPage([path, act, answer]: NonNullable<Job["page"]>): Promise<number> {
    const times: number[] = [];
    for (let round = 0; round < 3; round++) {
      await tab.goto(site.url + path, { waitUntil: "networkidle" });
      const start = performance.now();
      await act(tab);
      await tab.waitForFunction(
        (pattern) => pattern.test(document.querySelector("main")?.textContent ?? ""),
        answer,
        { polling: 10 },
      );
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[1] as number;
  }
  async function timesOf({ cli, api, page }: Job): Promise<Record<string, number>> {
    return {
      ...(page && { page: await timeInPage(page) }),
      ...(api && (await race({ API: () => callApi(api) }, 5))),
      ...(await race({ CLI: () => shell(`${CRAWLERS} ${cli}`, env) }, 3)),
    };
  }

  for (const [name, jobOf] of Object.entries(FEATURES)) {
    const [usual, large] = [await timesOf(jobOf(1, index)), await timesOf(jobOf(10, index))];
    report(
      name,
      Object.entries(usual)
        .map(([way, time]) => `${way} ${figure(time)} (${figure(large[way] ?? 0)}) ms`)
        .join(", "),
    );
  }
  console.log("In brackets: ten times the input.");
  await Promise.all([browser.close(), site.stop()]);
}
