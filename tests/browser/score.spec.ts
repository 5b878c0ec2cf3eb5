import { readFileSync } from "node:fs";
import { test } from "@playwright/test";
import { TYPED, expectScores } from "./support";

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
