import { expect, test } from "@playwright/test";
import { TYPED, expectScores, expectTranslation } from "./support";

type Gpu = { requestAdapter(): Promise<{ info: { isFallbackAdapter: boolean } }> };

test("WebGPU gives the command line's perplexity", async ({ page }) => {
  await page.goto("?device=webgpu#score");
  await page.getByTestId("input").fill(TYPED);
  await expectScores(page, TYPED, "WebGPU");
});

test("only a real GPU is offered, and it is not downloaded unasked", async ({ page }) => {
  await page.goto("#score");
  const isSoftware = await page.evaluate(
    async () => (await (navigator as unknown as { gpu: Gpu }).gpu.requestAdapter()).info.isFallbackAdapter,
  );
  await page.getByTestId("input").fill(TYPED);
  await expectScores(page, TYPED, "wasm SIMD");
  await page.getByTestId("settings").click();
  await expect(page.getByTestId("scoring")).toContainText("✓");
  await expect(page.getByTestId("gpu")).toBeVisible({ visible: !isSoftware });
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

test("a real GPU takes a share of a long text, and a slow one does not hold it up", async ({ page }) => {
  // The adapter passes for hardware, and the CPU waits for its first answer. Its second request is never sent.
  await page.addInitScript(`{
    Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { get: () => false });
    let helped;
    const help = new Promise((resolve) => (helped = resolve));
    Worker = class extends Worker {
      sent = 0;
      constructor(url, options) {
        super(url, options).name = options.name;
        if (this.name === "Translation webgpu") this.addEventListener("message", helped);
      }
      async postMessage(message) {
        if (this.sent++ > 1 && this.name.startsWith("Translation")) await (this.name.endsWith("cpu") ? help : new Promise(() => {}));
        super.postMessage(message);
      }
    };
  }`);
  const lines = (count: number, text: string): string[] => Array.from({ length: count }, (_, index) => `${index}${text}`);
  const text = [...lines(80, " moun ap tann doktè a devan pòt lopital la."), ...lines(23, ""), "Mèsi."].join("\n");
  await page.goto("#translate");
  await page.getByTestId("input").fill(text);
  await page.getByTestId("offer").filter({ hasText: "WebGPU" }).getByRole("button").click();
  await expectTranslation(page, text, "hat-eng", "WebGPU + wasm SIMD");
});
