// Playwright drives only its own build of Firefox, so Puppeteer drives the machine's.

import { resolve } from "node:path";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { test } from "./host";
import { CORRECTED, TYPED, kreyon } from "./support";

test("Firefox corrects, reviews, scores, translates, takes a file and opens offline", async ({ host }) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  try {
    const page = await browser.newPage();
    const id = (name: string): string => `[data-testid=${name}]`;
    const shown = (name: string) => expect.poll(() => page.evaluate((found) => document.querySelector(found)?.textContent ?? "", id(name)), { timeout: 100_000 });
    await page.setViewport({ width: 1280, height: 900 });
    await page.goto(host.url);
    await page.type(id("input"), TYPED);
    await shown("output").toBe(CORRECTED);
    await page.click("mark:last-of-type");
    await page.locator(id("undo")).click();
    const kept = CORRECTED.replace("lekòl", "lekol");
    await shown("output").toBe(kept);

    await (await page.$(`input${id("file")}` as "input"))?.uploadFile(resolve("../fixtures/documents/letter.docx"));
    await shown("file-card").toContain("Koreksyon: 5");
    await page.click('a[href="#score"]');
    await shown("corrected").toMatch(/^\d+\.\d$/);

    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.click('a[href="#translate"]');
    const english = kreyon(kept, "translate", "--from", "hat", "--to", "eng", "--no-normalize");
    await shown("output").toBe(english);
    await page.click(`${id("source")} .change`);
    await shown("entry").toContain("est-ce");

    host.isDown = true;
    await page.goto(`${host.url}?again#translate`);
    await shown("output").toBe(english);
    await page.click("button.letter");
    expect(await page.$eval("textarea", (box) => box.value)).toContain("è");
  } finally {
    await browser.close();
  }
});
