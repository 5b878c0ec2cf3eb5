import { test } from "@playwright/test";
import { TYPED, expectScores, expectTranslation } from "./support";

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

test("WebGPU gives the command line's translation, and the CPU goes on when the GPU is lost", async ({ page }) => {
  await page.goto("?device=webgpu#translate");
  await page.getByTestId("input").fill("Mesi anpil.");
  await expectTranslation(page, "Mesi anpil.", "hat-eng", "WebGPU");

  for (const worker of page.workers()) {
    await worker.evaluate(`{
      const create = GPUDevice.prototype.createCommandEncoder;
      GPUDevice.prototype.createCommandEncoder = function (options) {
        this.destroy();
        return create.call(this, options);
      };
    }`);
  }
  await page.getByTestId("input").fill(TYPED);
  await expectTranslation(page, TYPED, "hat-eng", "wasm SIMD");
});
