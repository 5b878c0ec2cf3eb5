import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { CORRECTED, TYPED, expectOutput, kreyon } from "./support";

test("corrects as one types, marks each change and copies the result", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("");
  await page.getByTestId("input").pressSequentially(TYPED);
  await expectOutput(page, CORRECTED);
  await expect(page.locator("mark.change")).toHaveText(["Èske", "m ap", "èd", "lekòl"]);
  await page.getByTestId("copy").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(CORRECTED);
});

test("agrees with the command line on every case", async ({ page }) => {
  const text = readFileSync("../cases/corrected.tsv", "utf8") + readFileSync("../cases/unchanged.txt", "utf8");
  await page.goto("#spell");
  await page.getByTestId("input").fill(text);
  await expectOutput(page, kreyon(text, "normalize"));
});

test("a mark gives its reason, and the typed word can be kept", async ({ page }) => {
  await page.goto("");
  await page.getByTestId("input").fill(TYPED);
  await page.locator("mark", { hasText: "lekòl" }).press("Enter");
  await expect(page.getByTestId("choices")).toContainText("Aksan fòs");
  await page.getByTestId("choices").getByRole("button", { name: "lekol", exact: true }).click();
  await page.getByTestId("input").fill(`${TYPED} jodi a`);
  await expectOutput(page, "Èske m ap jwenn èd pou lekol la jodi a");
});

test("markup stays text", async ({ page }) => {
  const text = '<img src="x" onerror="alert(1)"> <b>lekol</b> &amp;';
  await page.goto("");
  await page.getByTestId("input").fill(text);
  await expectOutput(page, kreyon(text, "normalize"));
  await expect(page.getByTestId("output").locator("img, b")).toHaveCount(0);
});

test("the first download is small, and the text is never sent", async ({ page, context, baseURL }) => {
  const requests: string[] = [];
  context.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  await page.goto("");
  await page.getByTestId("input").fill(TYPED);
  await expectOutput(page, CORRECTED);
  // Reading fails for any request that is not a plain GET of one of the site's files.
  const files = requests.map((request) => request.replace(`GET ${baseURL}`, "") || "index.html");
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`../../dist/${file}`)).length, 0);
  expect(files).toContain("models/hat-spelling.kreyon");
  expect(bytes).toBeLessThan(4_000_000);

  await context.setOffline(true);
  await page.getByTestId("input").fill("mesi anpil");
  await expectOutput(page, "mèsi anpil");
});

test("a broken download is reported, and can be retried", async ({ page, context }) => {
  await context.route("**/*.kreyon", (route) => route.fulfill({ body: "KREYON" }), { times: 1 });
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText("cut short");
  await page.getByRole("alert").getByRole("button").click();
  await page.getByTestId("input").fill(TYPED);
  await expectOutput(page, CORRECTED);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
