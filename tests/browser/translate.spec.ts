import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { TYPED, expectTranslation, kreyon } from "./support";

test("translates corrected Haitian as the command line does, and keeps the layout", async ({ page }) => {
  const text = `${TYPED}? Rele 3456-7890.\n\n  <b>mesi</b> anpil 🙏\n`;
  await page.goto("#translate");
  await page.getByTestId("input").fill(text);
  await expectTranslation(page, text, "hat-eng", "wasm SIMD");
  await expect(page.getByTestId("output").locator("b")).toHaveCount(0);
  await page.getByTestId("language").selectOption("fra");
  await expectTranslation(page, text, "hat-fra", "wasm SIMD");
});

test("swapping translates the translation, and swapping back restores the text", async ({ page }) => {
  await page.goto("#translate");
  await page.getByTestId("input").fill(TYPED);
  await expectTranslation(page, TYPED, "hat-eng", "wasm SIMD");
  await page.getByTestId("swap").click();
  const english = kreyon(TYPED, "translate", "--from", "hat", "--to", "eng");
  await expect(page.getByTestId("input")).toHaveValue(english);
  await expectTranslation(page, english, "eng-hat", "wasm SIMD");
  await page.getByTestId("swap").click();
  await expect(page.getByTestId("input")).toHaveValue(TYPED);
});

test("a long text streams in, and a keystroke cancels the rest of it", async ({ page }) => {
  const lines = readFileSync("../fixtures/text.txt", "utf8").repeat(20).split("\n");
  await page.goto("#translate");
  await page.getByTestId("input").fill(lines.map((line, index) => `Nimewo ${index}: ${line}`).join(" "));
  await expect(page.getByTestId("output")).toContainText("12");
  await expect(page.getByTestId("output")).toHaveAttribute("aria-busy", "true");
  await page.getByTestId("input").fill(TYPED);
  await expect(page.getByTestId("output")).toHaveText(kreyon(TYPED, "translate", "--from", "hat", "--to", "eng"));
});

test("the download shows its progress, and a doubtful sentence is marked", async ({ page }) => {
  await page.goto("#translate");
  await page.getByTestId("input").fill("Bonjou. Li zxqvblorp la.");
  await page.waitForFunction(() => (document.querySelector("progress[value]") as HTMLProgressElement | null)?.value);
  await expect(page.getByTestId("output").locator(".doubt")).toHaveText([/zxqvblorp/]);
});
