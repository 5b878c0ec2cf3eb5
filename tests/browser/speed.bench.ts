// Times the page as on a slow phone. `TEXT` names a file of at least 100,000 words of Haitian.

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { test } from "./host";
import { expectOfflineReady, upload } from "./support";

const SLOWDOWN = 4;
const WORDS = readFileSync(process.env.TEXT ?? "../fixtures/text.txt", "utf8").split(/(?<=\s)(?=\S)/);
const KEYS = "epi mwen ta renmen konnen poukisa lekol la femen jodi a, paske timoun yo bezwen aprann li ak ekri. ";

type Watched = Window & { delays: number[]; updates: number[] };

async function slowDown(page: Page): Promise<void> {
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  // Chromium does not slow workers, so each answer is held back in proportion.
  await page.addInitScript(`Worker = class extends Worker {
    postMessage(message) { this.asked = performance.now(); super.postMessage(message); }
    set onmessage(take) { super.onmessage = (event) => window.isExact ? take(event) : setTimeout(take, ${SLOWDOWN - 1} * (event.timeStamp - this.asked), event); }
  }`);
}

/** For answers so quick that their wait for the page would count as work: the worker times itself. */
async function slowDownExactly(page: Page): Promise<void> {
  await page.evaluate("window.isExact = true");
  await page.workers()[0].evaluate(`{
    let asked;
    const [take, post] = [self.onmessage, self.postMessage];
    self.onmessage = (event) => ((asked = performance.now()), take(event));
    self.postMessage = (answer) => setTimeout(() => post(answer), ${SLOWDOWN - 1} * (performance.now() - asked));
  }`);
}

/** The page's own clock once `selector` matches. */
async function timeOf(page: Page, selector: string): Promise<number> {
  const found = await page.waitForFunction((selector) => document.querySelector(selector) && performance.now(), selector, { polling: 20, timeout: 0 });
  return Math.round(Number(await found.jsonValue()));
}

function percentiles(values: number[]): string {
  const at = (share: number): number => Math.round([...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1]);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, most ${at(1)} ms`;
}

test("visits", async ({ page, host }) => {
  await slowDown(page);
  Object.assign(host, { bytesPerSecond: 200_000, latency: 150 });
  await page.goto(host.url, { waitUntil: "commit" });
  await page.getByTestId("input").fill("mesi anpil");
  console.log(`typing taken after ${await timeOf(page, "textarea")} ms`);
  console.log(`first correction after ${await timeOf(page, "mark")} ms and ${host.sent(/./)} bytes`);
  await expectOfflineReady(page);
  host.isDown = true;
  const returns: number[] = [];
  for (let visit = 0; visit < 5; visit++) {
    await page.goto(`${host.url}?${visit}`, { waitUntil: "commit" });
    returns.push(await timeOf(page, "mark"));
  }
  console.log(`correction on a return visit, offline: ${percentiles(returns)}`);
});

for (const [layout, end] of [["lines", "\n"], ["one line", " "]]) {
  test(`keystrokes in 5,000 words, as ${layout}`, async ({ page }) => {
    const text = WORDS.slice(-5000).join("").replaceAll("\n", end);
    await slowDown(page);
    await page.goto("");
    await page.getByTestId("input").fill(text);
    await timeOf(page, "[aria-busy=false] mark");
    await slowDownExactly(page);
    await page.getByTestId("input").evaluate((box: HTMLTextAreaElement, at) => {
      const delays: number[] = ((window as unknown as Watched).delays = []);
      const updates: number[] = ((window as unknown as Watched).updates = []);
      let pressed = 0;
      box.setSelectionRange(at, at);
      box.addEventListener("keydown", (event) => (pressed = event.timeStamp));
      const note = (): void => {
        updates.push(performance.now() - pressed);
        requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - pressed)));
      };
      new MutationObserver(note).observe(document.querySelector("[data-testid=output]") as Node, { childList: true });
    }, text.indexOf(" ", text.length / 2) + 1);
    await page.keyboard.type(KEYS, { delay: 200 });
    const delays = await page.evaluate(() => (window as unknown as Watched).delays);
    expect(delays.length).toBeGreaterThan(KEYS.length * 0.9);
    console.log(`key to updated result: ${percentiles(await page.evaluate(() => (window as unknown as Watched).updates))}`);
    console.log(`key to painted result: ${percentiles(delays)}`);
  });
}

test("a file of 100,000 words", async ({ page }) => {
  await slowDown(page);
  await page.goto("");
  await page.getByTestId("file").setInputFiles(upload("book.txt", WORDS.slice(-100_000).join("")));
  const start = await page.evaluate(() => {
    const delays: number[] = ((window as unknown as Watched).delays = []);
    const frame = (last: number): number => requestAnimationFrame((now) => (delays.push(now - last), frame(now)));
    frame(performance.now());
    return Math.round(performance.now());
  });
  console.log(`corrected in ${(await timeOf(page, "[data-testid=save]")) - start} ms`);
  console.log(`between frames: ${percentiles(await page.evaluate(() => (window as unknown as Watched).delays))}`);
});
