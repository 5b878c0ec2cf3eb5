import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { TYPED, expectScores, openWith } from "./support";

test("one tap gives the command line's perplexity, and it follows the text", async ({ page }) => {
  await page.goto("");
  await page.getByTestId("input").fill(TYPED);
  await page.locator('a[href="#score"]').click();
  await expectScores(page, TYPED, "wasm SIMD");

  const longer = readFileSync("../cases/unchanged.txt", "utf8");
  await page.getByTestId("input").fill(longer);
  await expectScores(page, longer, "wasm SIMD");
});

test("asking for WebGPU without an adapter falls back to the CPU", async ({ page }) => {
  await page.goto("?device=webgpu#score");
  await page.getByTestId("input").fill(TYPED);
  await expectScores(page, TYPED, "wasm SIMD");
});

test("it reads the figure, marks surprising words and lists the least natural sentence", async ({ page }) => {
  await openWith(page, "#score", "Timoun yo ale lekòl chak jou. Yo renmen pwofesè a anpil.");
  await expect(page.getByTestId("reading").first()).toContainText("Natirèl");
  await page.getByTestId("input").fill("Timoun yo ale lekòl chak jou. Zxqv blorp wqk la.");
  await expect(page.getByTestId("reading").first()).toContainText("pa sanble");
  await expect(page.getByTestId("words").locator(".level-3")).toHaveText(["Zxqv", "blorp", "wqk"]);
  await expect(page.getByTestId("legend").locator(".level-3")).toBeVisible();
  await expect(page.getByTestId("worst").getByRole("listitem")).toHaveText([/^Zxqv blorp wqk la\./]);
});
