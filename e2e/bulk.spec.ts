import { readFile } from "node:fs/promises";
import { GOOGLEBOT } from "@/test/support/agents";
import { startDns } from "@/test/support/dns-server";
import { expect, open, test, verdictOn } from "./fixtures";

const addresses = (page) => page.getByRole("rowheader");
const many = (count) =>
  Array.from({ length: count }, (_, n) => `198.19.${Math.floor(n / 250)}.${(n % 250) + 1} Googlebot`).join(
    "\n",
  );
const choose = (page, buffer, name = "list.csv") =>
  page.getByLabel("Choose a file").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(buffer) });

test.beforeEach(({ page }) => open(page, "/verify/bulk"));

test("the example can be sorted and filtered, and links to each verdict", async ({ page }) => {
  await page.getByRole("button", { name: "Try an example" }).click();
  await expect(verdictOn(page)).toHaveCount(7);
  await page.getByRole("button", { name: "Address" }).click();
  await expect(addresses(page)).toHaveText([
    "10.0.0.12",
    "66.249.66.1",
    "66.249.66.3",
    "66.249.66.20",
    "203.0.113.7",
    "203.0.113.9",
    "2001:db8:7::24",
  ]);
  await page.getByRole("radio", { name: "Spoofed 2" }).check();
  await page.getByRole("combobox", { name: "Operator" }).selectOption("google");
  await expect(addresses(page)).toHaveText(["203.0.113.7"]);
  await expect(page.getByRole("table").getByRole("link", { name: /^Googlebot/ })).toHaveAttribute(
    "href",
    "/crawlers/googlebot",
  );
  const link = await addresses(page).getByRole("link").getAttribute("href");
  await page.getByLabel("Filter").fill("curl");
  await expect(page.getByText("No row matches")).toBeVisible();
  await open(page, link);
  await expect(verdictOn(page)).toHaveAttribute("data-verdict", "spoofed");
});

test("a UTF-16 export sends only its requests, and downloads with no formula", async ({ page }) => {
  const text = `\ufeffBots\r\nURL\tClient IP\tUser Agent\r\n/secret\t203.208.60.1\t${GOOGLEBOT}\r\n/\t203.0.113.7\t=1+1\r\n/\t@SUM(A1)\tx\r\n`;
  const sent = page.waitForRequest("**/api/v1/verify");
  await choose(page, Buffer.from(text, "utf16le"));
  expect((await sent).postData()).not.toContain("secret");
  await expect(page.getByRole("heading", { name: "1 of 3 rows verified" })).toBeVisible();
  await expect(page.getByText('addresses from "Client IP"')).toBeVisible();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download 3 rows as CSV" }).click();
  const csv = await readFile(await (await download).path(), "utf8");
  expect(csv).toContain(`4,203.0.113.7,"'=1+1",,unlisted`);
  expect(csv).toContain(`5,"'@SUM(A1)",x,,error`);
});

test("a list longer than one call is checked whole, and paged", async ({ page }) => {
  await page.getByLabel("Check reverse DNS").uncheck();
  await choose(page, many(10_050));
  await expect(page.getByRole("radio", { name: "Spoofed 10,050" })).toBeVisible();
  await page.getByRole("button", { name: "Next", exact: true }).click();
  await expect(addresses(page).first()).toHaveText("198.19.0.101");
});

test("look-ups past the budget are counted", async ({ page }) => {
  await choose(page, many(520));
  await expect(page.getByText("DNS look-up was skipped for 20 addresses")).toBeVisible();
});

test("cancelling keeps the rows already checked", async ({ page }) => {
  let calls = 0;
  await page.route("**/api/v1/verify", (route) => (calls++ === 0 ? route.continue() : undefined));
  await page.getByLabel("Check reverse DNS").uncheck();
  await choose(page, many(10_050));
  await expect(page.getByText("Checked 10,000 of 10,050 rows")).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Only the first 10,000 rows were checked")).toBeVisible();
  await expect(page.getByRole("radio", { name: "All 10,000" })).toBeVisible();
});

test("a workbook is refused with what to do, and a paste then works", async ({ page }) => {
  await choose(page, "PK\u0003\u0004\u0014\0", "list.xlsx");
  await expect(page.getByText("save it as CSV")).toBeVisible();
  await page.getByRole("textbox").fill("66.249.66.1 Googlebot");
  await page.getByRole("button", { name: "Verify all" }).click();
  await expect(verdictOn(page)).toHaveAttribute("data-verdict", "verified");
});

test("a proxy and another operator's address are not offered for blocking, here or by a link", async ({
  page,
}) => {
  const rows = ["203.0.113.7,66.249.66.1,Googlebot", "66.249.66.1,,GPTBot", "203.0.113.8,,GPTBot"];
  await choose(page, ["IP,X-Forwarded-For,User agent", ...rows].join("\n"));
  const link = await addresses(page).first().getByRole("link").getAttribute("href");
  await page.getByLabel("safe to block").check();
  await expect(addresses(page)).toHaveText(["203.0.113.8"]);
  await open(page, link);
  await expect(verdictOn(page)).toHaveAttribute("data-verdict", "inconclusive");
  await page.getByRole("button", { name: "Verify", exact: true }).click();
  await expect(verdictOn(page)).toHaveAttribute("data-verdict", "inconclusive");
  await page.getByRole("link", { name: "If you have no proxy" }).click();
  await expect(verdictOn(page)).toHaveAttribute("data-verdict", "spoofed");
});

test("an ambiguous date is asked about, with the verdicts that hold either way", async ({ page }) => {
  const worker = page.waitForEvent("worker");
  await choose(page, "IP,User agent,Date\n66.249.66.1,Googlebot,06/09/2026");
  await worker;
  await expect(verdictOn(page)).toHaveAttribute("data-verdict", "verified");
  await page.getByRole("button", { name: "The month comes first" }).click();
  await expect(page.getByRole("cell", { name: "2026-06-09", exact: true })).toBeVisible();
  await expect(page.locator("[data-question]")).toHaveCount(0);
});

test("an unreadable date column can be left out", async ({ page }) => {
  await choose(page, "IP,User agent,Date\n66.249.66.1,Googlebot,last week");
  await page.getByRole("button", { name: "Ignore the dates" }).click();
  await expect(verdictOn(page)).toHaveAttribute("data-verdict", "verified");
});

test("a failure of DNS is shown above the rows", async ({ page, ownSite }) => {
  const dns = await startDns({ "203.0.113.7": { fails: "servfail" } });
  await open(page, `${(await ownSite({ CRAWLERS_DNS: dns.address })).url}/verify/bulk`);
  await choose(page, "203.0.113.7 Googlebot");
  await expect(page.locator("[data-dns]")).toHaveAttribute("data-dns", "failed");
  dns.close();
});
