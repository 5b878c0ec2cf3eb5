import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";

export const TYPED = "Eske map jwenn ed pou lekol la";
export const CORRECTED = "Èske m ap jwenn èd pou lekòl la";

export function kreyon(input: string, ...args: string[]): string {
  return execFileSync(process.env.KREYON ?? "../../target/release/kreyon", args, { input, encoding: "utf8", stdio: "pipe" });
}

/** Exact, where `toHaveText` would forgive white space. */
export async function expectOutput(page: Page, text: string): Promise<void> {
  await expect.poll(() => page.getByTestId("output").textContent()).toBe(text);
}

/** Checks both of the page's figures against the command's. */
export async function expectScores(page: Page, typed: string, engine: string): Promise<void> {
  await expect(page.getByTestId("engine")).toHaveText(engine, { timeout: 200_000 });
  await expect(page.locator(".scores")).toHaveAttribute("aria-busy", "false", { timeout: 200_000 });
  for (const [id, text] of Object.entries({ output: typed, corrected: kreyon(typed, "normalize") })) {
    const native: { perplexity: number } = JSON.parse(kreyon(text, "score", "--total", "--json"));
    const shown = Number(await page.getByTestId(id).textContent());
    expect(Math.abs(shown - native.perplexity)).toBeLessThan(0.05 + native.perplexity * 1e-3);
  }
}

/** Checks the page's translation of `typed` against the command's. */
export async function expectTranslation(page: Page, typed: string, direction: string, engine: string): Promise<void> {
  const [from = "", to = ""] = direction.split("-");
  const native = kreyon(typed, "translate", "--from", from, "--to", to);
  await expect.poll(() => page.getByTestId("output").textContent(), { timeout: 200_000 }).toBe(native);
  await expect(page.getByTestId("output")).toHaveAttribute("aria-busy", "false");
  await expect(page.getByTestId("engine")).toHaveText(engine);
}

export async function openWith(page: Page, address: string, text: string): Promise<void> {
  await page.goto(address);
  await page.getByTestId("input").fill(text);
}

/** Does `act` in the settings. */
export async function inSettings(page: Page, act: () => Promise<unknown>): Promise<void> {
  await page.getByTestId("settings").click();
  await act();
  await page.keyboard.press("Escape");
}

/** Clicks a button, and gives the name and the bytes of what it downloads. */
export async function downloadBy(page: Page, id: string): Promise<[string, Buffer]> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByTestId(id).click()]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

export function upload(name: string, content: string | Buffer): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

export async function expectOfflineReady(page: Page): Promise<void> {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}
