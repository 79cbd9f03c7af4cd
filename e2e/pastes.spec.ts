import { readFileSync } from "node:fs";
import { GOOGLEBOT } from "@/test/support/agents";
import { expect, open, test, verdictOn } from "./fixtures";

const CASES = JSON.parse(readFileSync("test/cases/pastes.json", "utf8"));
const LINE = `66.249.66.1 - - [06/Sep/2026:14:30:00 +0000] "GET / HTTP/1.1" 200 5 "-" "${GOOGLEBOT}"`;
const box = (page) => page.getByLabel("IP address");

async function submit(page, text) {
  await box(page).fill(text);
  await page.getByRole("button", { name: "Verify", exact: true }).click();
}

async function expectOutcome(page, { verdict, ip }) {
  if (verdict === null) {
    await page
      .getByRole("main")
      .getByRole("link", { name: /^(Check|Verify) 203\.0\.113\.7/ })
      .click();
    return expect(verdictOn(page)).toHaveAttribute("data-verdict", "unlisted");
  }
  await expect(verdictOn(page)).toHaveAttribute("data-verdict", verdict);
  await expect(verdictOn(page).locator("code").first()).toHaveText(ip);
}

for (const javaScriptEnabled of [true, false]) {
  test.describe(`with JavaScript ${javaScriptEnabled ? "on" : "off"}`, () => {
    test.use({ javaScriptEnabled });
    const visit = (page, path) => (javaScriptEnabled ? open(page, path) : page.goto(path));

    for (const one of CASES) {
      test(one.why, async ({ page }) => {
        await visit(page, "/");
        await submit(page, one.text);
        await expect(page.locator("[data-verdict], [data-question]")).toBeVisible();
        await expect(box(page)).toHaveValue(one.text);
        await expectOutcome(page, one);

        await visit(page, "/guides");
        await page.getByRole("searchbox").fill(one.text);
        await page.getByRole("searchbox").press("Enter");
        await page.waitForURL(/\/(verify|search)\?/);
        await expectOutcome(page, one);
      });
    }

    test("a paste changes no other field, and its date leaves with it", async ({ page }) => {
      await visit(page, "/verify");
      await page.getByLabel(/^User agent/).fill("GPTBot/1.2");
      await submit(page, LINE);
      await expect(verdictOn(page)).toHaveAttribute("data-verdict", "verified");
      await expect(page.getByLabel(/^User agent/)).toHaveValue("GPTBot/1.2");
      await expect(page.getByLabel(/^Date/)).toHaveValue("");

      await visit(page, await page.getByRole("link", { name: "Link to this result" }).getAttribute("href"));
      await expect(verdictOn(page)).toContainText("2026-09-06 14:30");
      await submit(page, "66.249.66.3");
      await expect(verdictOn(page).locator("code").first()).toHaveText("66.249.66.3");
      await expect(verdictOn(page)).not.toContainText("2026-09-06 14:30");
    });

    test("a user agent from the search is shown as read, and leaves with its address", async ({ page }) => {
      await visit(page, "/guides");
      await page.getByRole("searchbox").fill(LINE);
      await page.getByRole("searchbox").press("Enter");
      await expect(verdictOn(page)).toContainText("Read from the text");
      await expect(page.getByLabel(/^User agent/)).toHaveValue("");
      await visit(page, page.url());
      await submit(page, "203.0.113.7");
      await expect(verdictOn(page)).toHaveAttribute("data-verdict", "unlisted");
    });

    test("a choice leaves the typed fields as they were", async ({ page }) => {
      await visit(page, "/verify");
      await page.getByLabel(/^User agent/).fill("GPTBot/1.2");
      await page.getByLabel(/^Date/).fill("2026-09-01");
      await submit(page, `${LINE}\n${LINE.replace("66.249.66.1", "203.0.113.7")}`);
      await page.getByRole("link", { name: "Check 66.249.66.1" }).click();
      await expect(verdictOn(page)).toHaveAttribute("data-verdict", "verified");
      await expect(page.getByLabel(/^User agent/)).toHaveValue("GPTBot/1.2");
      await expect(page.getByLabel(/^Date/)).toHaveValue("2026-09-01");
    });

    test("a proxy's line offers the address that the proxy saw, and not the one to its left", async ({
      page,
    }) => {
      await visit(page, "/verify");
      await submit(page, `${LINE.replace("66.249.66.1", "10.0.0.5")} "66.249.66.1, 203.0.113.7"`);
      await verdictOn(page).getByRole("link", { name: "check 203.0.113.7" }).click();
      await expect(verdictOn(page).locator("code").first()).toHaveText("203.0.113.7");
    });
  });
}

test("Enter checks what is in the box", async ({ page }) => {
  await open(page, "/verify");
  await box(page).fill("66.249.66.1");
  await box(page).press("Enter");
  await expect(verdictOn(page)).toHaveAttribute("data-verdict", "known-address");
});
