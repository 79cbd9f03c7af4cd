import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { GOOGLEBOT } from "@/test/support/agents";
import { crawlers } from "@/test/support/cli";
import { hasShared, scratchDir, shared } from "@/test/support/files";
import { download, expect, open, test } from "./fixtures";

const hit = (ip, rest = "") =>
  `${ip} - - [${new Date().toISOString()}] "GET / HTTP/1.1" 403 5 "-" "${GOOGLEBOT}"${rest}\n`;
const choose = (page, files) => page.locator("input[type=file]").setInputFiles(files);
const total = (page, verdict) => page.locator(`[data-verdict=${verdict}]`);

test("the sample answers the three questions, and an address opens its verdict", async ({ page }) => {
  await open(page, "/logs");
  await page.getByRole("button", { name: "Try a sample" }).click();
  await expect(page.getByText(/36 of \d+ real hits/)).toBeVisible();
  await expect(page.getByRole("img", { name: /Claims per day/ })).toBeVisible();
  expect(await download(page, "Download the deny list")).toBe("203.0.113.7\n203.0.113.80\n");
  const [verdict] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("link", { name: "203.0.113.7" }).click(),
  ]);
  await expect(total(verdict, "spoofed")).toBeVisible();
});

test("nothing is sent until the user asks for DNS, and then no user agent or path", async ({ page }) => {
  const sent = [];
  page.on("request", (request) => request.method() === "POST" && sent.push(request.postDataJSON()));
  await open(page, "/logs");
  const buffer = Buffer.concat([gzipSync(hit("203.208.60.1")), gzipSync(hit("10.0.0.1", ' "66.249.66.1"'))]);
  await choose(page, { name: "access.log.gz", mimeType: "application/gzip", buffer });
  await page.getByRole("button", { name: "Trust private and audit again" }).click();
  await expect(total(page, "verified")).toHaveText("Verified 1");
  expect(sent).toEqual([]);
  await page.getByRole("button", { name: "Check 1 address by DNS" }).click();
  await expect(total(page, "verified")).toHaveText("Verified 2");
  expect(sent).toEqual([{ requests: [{ ip: "203.208.60.1", at: expect.any(String) }] }]);
});

test("text that is no log gets its cause, and a long run can be cancelled", async ({ page }) => {
  await open(page, "/logs");
  await page.getByLabel("Log lines").fill("Hello");
  await page.getByRole("button", { name: "Audit", exact: true }).click();
  await expect(page.getByText("not an access log")).toBeVisible();
  const file = join(scratchDir(), "long.gz");
  writeFileSync(file, Buffer.concat(Array(300).fill(gzipSync(hit("66.249.66.1").repeat(100_000)))));
  await choose(page, file);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("The audit was cancelled.")).toBeVisible();
});

test("the real logs give the expected totals", async ({ page, ownSite }) => {
  test.skip(!hasShared, "needs ../shared");
  const site = await ownSite({ CRAWLERS_MIRROR: shared("ranges/latest") });
  await crawlers(["ranges"], site.env);
  for (const [name, totals] of Object.entries(
    JSON.parse(readFileSync(shared("logs/expected.json"), "utf8")),
  )) {
    await open(page, `${site.url}/logs`);
    await page.getByLabel("Operators to report").fill("google");
    await choose(page, shared("logs", name));
    expect(JSON.parse(await download(page, "Download JSON"))).toMatchObject(totals);
  }
});

const upload = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const cased = (name) => join(import.meta.dirname, "../test/cases/logs", name);
const reportOn = async (page) => JSON.parse(await download(page, "Download JSON"));

test("files add to the pick, an archive is opened, and a copy counts once", async ({ page }) => {
  await open(page, "/logs");
  const log = hit("66.249.66.1");
  await choose(page, upload("access.log", log));
  await expect(total(page, "verified")).toHaveText("Verified 1");
  await choose(page, { ...upload("access.log.gz", ""), buffer: gzipSync(log) });
  await choose(page, cased("rotated.tar.gz"));
  await expect(page.getByRole("list", { name: "Chosen files" }).getByRole("listitem")).toHaveCount(3);
  const { claims, files } = await reportOn(page);
  expect([claims, files.filter(({ skipped }) => skipped === "copy").length]).toEqual([7, 1]);
  await page.getByRole("button", { name: "Remove rotated.tar.gz" }).click();
  await expect(total(page, "spoofed")).toHaveText("Spoofed 0");
});

test("a folder is read, zstd and zip in it too", async ({ page }) => {
  const folder = scratchDir();
  writeFileSync(join(folder, "a.log"), hit("66.249.66.1"));
  writeFileSync(join(folder, "b.log"), hit("66.249.66.2"));
  writeFileSync(join(folder, "c.log"), hit("66.249.66.3"));
  const packed = spawnSync("sh", ["-c", "zstd -q --rm a.log && zip -qm b.zip b.log"], { cwd: folder });
  test.skip(packed.status !== 0 && !process.env.CI, "needs zstd and zip");
  await open(page, "/logs");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Choose a folder" }).click(),
  ]);
  await chooser.setFiles(folder);
  await expect(total(page, "verified")).toHaveText("Verified 3");
});

test("a large file is shared among workers", async ({ page }) => {
  const file = join(scratchDir(), "large.log");
  writeFileSync(file, (hit("66.249.66.1") + hit("203.0.113.7")).repeat(300_000));
  await open(page, "/logs");
  await choose(page, file);
  await expect(total(page, "spoofed")).toHaveText("Spoofed 300,000");
});

test("the preview settles which column is the visitor's, and only then is there a deny list", async ({
  page,
}) => {
  const rows = ["66.249.66.1", "203.0.113.7", "66.249.66.2"].map(
    (ip, n) => `${new Date().toISOString()}|203.0.113.${100 + n}|${ip}|200|/|${GOOGLEBOT}\n`,
  );
  await open(page, "/logs");
  await choose(page, upload("own.log", rows.join("")));
  await expect(page.getByRole("button", { name: "Use these columns" })).toBeDisabled();
  await page.getByLabel("Column 3").selectOption("IP address");
  await page.getByRole("button", { name: "Use these columns" }).click();
  expect(await download(page, "Download the deny list")).toBe("203.0.113.7\n");

  await page.getByRole("button", { name: "Clear the files" }).click();
  await choose(page, cased("bunny.log"));
  expect((await reportOn(page)).denyList).toEqual([]);
  await page.getByRole("button", { name: "Use these columns" }).click();
  expect(await download(page, "Download the deny list")).toContain("203.0.113.7\n");
});
