import { test } from "@playwright/test";
import { TYPED, expectScores } from "./support";

type Gpu = { requestAdapter(): Promise<{ info: { isFallbackAdapter: boolean } }> };

test("WebGPU gives the command line's perplexity", async ({ page }) => {
  await page.goto("?device=webgpu#score");
  await page.getByTestId("input").fill(TYPED);
  await expectScores(page, TYPED, "WebGPU");
});

test("only a real GPU is used unasked", async ({ page }) => {
  await page.goto("#score");
  const isSoftware = await page.evaluate(
    async () => (await (navigator as unknown as { gpu: Gpu }).gpu.requestAdapter()).info.isFallbackAdapter,
  );
  await page.getByTestId("input").fill(TYPED);
  await expectScores(page, TYPED, isSoftware ? "wasm SIMD" : "WebGPU");
});
