import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { CORRECTED, TYPED, expectTranslation, kreyon, openWith } from "./support";

test("translates corrected Haitian as the command line does, and keeps the layout", async ({ page }) => {
  const text = `${TYPED}? Rele 3456-7890.\n\n  <b>mesi</b> anpil 🙏\n`;
  await page.goto("#translate");
  await page.getByTestId("input").fill(text);
  await expectTranslation(page, text, "hat-eng", "wasm SIMD");
  await expect(page.getByTestId("output").locator("b")).toHaveCount(0);
  await page.getByTestId("to").selectOption("fra");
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

  await expectTranslation(page, TYPED, "hat-eng", "wasm SIMD");
  await page.getByTestId("swap").click();
  await page.getByTestId("input").press("?");
  await page.reload();
  await page.getByTestId("other-text").click();
  await expectTranslation(page, TYPED, "hat-eng", "wasm SIMD");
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

test("a doubtful sentence is marked", async ({ page }) => {
  await openWith(page, "#translate", "Bonjou. Li zxqvblorp la.");
  await expect(page.getByTestId("output").locator(".doubt")).toHaveText([/zxqvblorp/]);
});

test("the corrected source is shown, and a tapped or typed word gives its entry", async ({ page }) => {
  await openWith(page, "#translate", TYPED);
  await expect(page.getByTestId("source")).toHaveText(CORRECTED);
  await page.getByTestId("source").getByText("lekòl").click();
  await expect(page.getByTestId("entry")).toContainText(/lekòl.*school.*école/);
  await page.getByTestId("input").fill("dlo");
  await expect(page.getByTestId("output")).toHaveText(/water/i);
  await page.getByTestId("output").click({ position: { x: 30, y: 30 } });
  await expect(page.getByTestId("entry")).toContainText(/dlo.*water.*eau/);
  await page.getByRole("searchbox").fill("kay");
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("entry")).toContainText(/house.*maison/);
});
