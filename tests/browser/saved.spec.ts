import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { test } from "./host";
import { CORRECTED, TYPED, downloadBy, expectOutput, inSettings, openWith, upload } from "./support";

async function store(page: Page, values: Record<string, unknown>): Promise<void> {
  await page.goto("models/");
  await page.evaluate((values) => Object.entries(values).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value))), values);
}

test("the draft, its choices, the dictionary and the settings come back, until one button clears them", async ({ page, context }) => {
  await openWith(page, "", TYPED);
  await page.locator("mark", { hasText: "lekòl" }).click();
  await page.getByTestId("undo").click();
  await inSettings(page, async () => {
    await page.getByRole("button", { name: "English" }).click();
    await page.getByTestId("word").fill("ed");
    await page.keyboard.press("Enter");
  });
  await page.reload();
  const other = await context.newPage();
  await other.goto("");
  for (const tab of [page, other]) {
    await expectOutput(tab, "Èske m ap jwenn ed pou lekol la");
    await expect(tab.locator("html")).toHaveAttribute("lang", "en");
  }

  // Another tab's text does not take the place of this one's.
  await other.getByTestId("input").fill("Bonjou");
  await other.close({ runBeforeUnload: true });
  await page.reload();
  await expect(page.getByTestId("input")).toHaveValue(TYPED);

  page.once("dialog", (dialog) => dialog.accept());
  await inSettings(page, () => page.getByTestId("clear").click());
  await expect(page.getByTestId("input")).toHaveValue("");
  await page.reload();
  await expect(page.getByTestId("examples")).toBeVisible();
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
});

test("what format 1 stored still opens", async ({ page }) => {
  await store(page, JSON.parse(readFileSync("../formats/1/page.json", "utf8")));
  await page.goto("");
  await expectOutput(page, "Mesi, mwen ap ale lekol pou ed");
  await page.getByRole("link", { name: "Traduire" }).click();
  await expect(page.getByTestId("to")).toHaveValue("fra");
});

test("what a newer release stored is never overwritten", async ({ page }) => {
  await store(page, { "kreyon.draft": { version: 2, value: "tèks" } });
  await openWith(page, "", TYPED);
  await expectOutput(page, CORRECTED);
  await expect(page.getByTestId("storage")).toContainText("pi nouvo");
  await page.reload();
  expect(await page.evaluate(() => localStorage.getItem("kreyon.draft"))).toContain("tèks");
});

test("the dictionary imports a list as Notepad saves it, and exports it", async ({ page }) => {
  await openWith(page, "", TYPED);
  await page.getByTestId("settings").click();
  await page.getByTestId("import").setInputFiles(upload("a.txt", Buffer.from("f\xe8\n", "latin1")));
  await expect(page.getByRole("alert")).toContainText("UTF-8");
  await page.getByTestId("import").setInputFiles(upload("a.txt", Buffer.from("\ufefflekol \r\n\r\n<i>wè</i>\r\nmap", "utf16le")));
  await page.getByRole("button", { name: "Retire map" }).click();
  expect(`${(await downloadBy(page, "export"))[1]}`).toBe("<i>wè</i>\nlekol\n");
  await expectOutput(page, "Èske m ap jwenn èd pou lekol la");
});

const FAULTS = {
  full: `Storage.prototype.setItem = Cache.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }`,
  blocked: `for (const name of ["localStorage", "sessionStorage", "caches"])
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })`,
};
for (const [name, script] of Object.entries(FAULTS)) {
  test(`${name} storage gets a message, and the page goes on`, async ({ page, host }) => {
    await page.addInitScript(script);
    await openWith(page, host.url, TYPED);
    await expectOutput(page, CORRECTED);
    await expect(page.getByTestId("storage")).toContainText("pa anrejistre");
    expect(host.requests.filter(({ name }) => name.includes("hat-spelling"))).toHaveLength(1);
  });
}
