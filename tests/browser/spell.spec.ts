import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { CORRECTED, TYPED, downloadBy, expectOutput, inSettings, kreyon, openWith } from "./support";

test("corrects as one types, marks each change, and copies, shares and downloads the result", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.addInitScript(() => (navigator.share = async (data) => void (window.name = data?.text ?? "")));
  await page.goto("");
  await page.getByTestId("input").pressSequentially(TYPED);
  await expectOutput(page, CORRECTED);
  await expect(page.locator("mark.change")).toHaveText(["Èske", "m ap", "èd", "lekòl"]);
  await page.getByTestId("copy").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(CORRECTED);
  await page.getByTestId("share").click();
  expect(await page.evaluate(() => window.name)).toBe(CORRECTED);
  expect(await downloadBy(page, "download")).toEqual(["kreyon.txt", Buffer.from(CORRECTED)]);
});

test("agrees with the command line on every case, and on one long line as it changes", async ({ page }) => {
  const cases = readFileSync("../cases/corrected.tsv", "utf8") + readFileSync("../cases/unchanged.txt", "utf8");
  const line = readFileSync("../fixtures/text.txt", "utf8").replaceAll("\n", " ").replaceAll("è", "e");
  await page.goto("#spell");
  for (const text of [cases, line, `${line.slice(0, 9000)} mw ${line.slice(9000)}`, `\n${cases}\n\n`, ""]) {
    await page.getByTestId("input").fill(text);
    await expectOutput(page, kreyon(text, "normalize"));
  }
});

test("a change shows its rule, and undoing it survives typing before, after and against the word", async ({ page }) => {
  await openWith(page, "", TYPED);
  await page.locator("mark", { hasText: "lekòl" }).click();
  await expect(page.getByTestId("choices")).toContainText(/lekol→lekòl.*Aksan fòs.*lekol → lekòl/);
  await page.getByTestId("undo").click();
  const input = page.getByTestId("input");
  await input.press("Home");
  await input.pressSequentially("Mesi. ");
  await input.press("End");
  await input.pressSequentially(" jodi a");
  await input.evaluate((box: HTMLTextAreaElement) => box.setSelectionRange(28, 28));
  await page.keyboard.type("lekol, ");
  await expectOutput(page, "Mèsi. Èske m ap jwenn èd pou lekòl, lekol la jodi a");
  expect(await input.evaluate((box: HTMLTextAreaElement) => box.selectionStart)).toBe(35);
});

test("an ignored word stays in this text, and one in the dictionary stays in the next too", async ({ page }) => {
  await openWith(page, "", "Mesi pou lekol la, mesi pou lekol la");
  await page.locator("mark", { hasText: "Mèsi" }).first().click();
  await page.getByTestId("ignore").click();
  await expect(page.getByTestId("typed")).toHaveText("lekol");
  await page.getByTestId("learn").click();
  await expectOutput(page, "Mesi pou lekol la, mesi pou lekol la");
  await page.getByTestId("input").fill("");
  await page.getByTestId("input").fill("Mesi pou lekol la");
  await expectOutput(page, "Mèsi pou lekol la");
});

test("an unknown word is underlined, and a suggestion can take its place", async ({ page }) => {
  const text = "Doktè a di se yon kardyopati ki pa grav, li pa gen zxqvblorp.";
  const { unknown } = JSON.parse(kreyon(text, "normalize", "--json")) as { unknown: { original: string; alternatives: string[] }[] };
  await openWith(page, "", text);
  await expect(page.locator("mark.unknown")).toHaveText(unknown.map((word) => word.original));
  const { original, alternatives } = unknown.filter((word) => word.alternatives.length)[0];
  await page.locator("mark", { hasText: original }).click();
  await page.getByTestId("choices").getByRole("button", { name: alternatives[0], exact: true }).click();
  await expectOutput(page, kreyon(text, "normalize").replace(original, alternatives[0]));
});

test("the keyboard walks through the marks and accepts them, and the caret stays", async ({ page }) => {
  await openWith(page, "", TYPED);
  await expectOutput(page, CORRECTED);
  const steps = [["Alt+ArrowDown", "Eske"], ["Alt+ArrowUp", "lekol"], ["Alt+ArrowUp", "ed"], ["Alt+Enter", "lekol"]];
  for (const [key, typed] of steps) {
    await page.keyboard.press(key);
    await expect(page.getByTestId("typed")).toHaveText(typed);
  }
  await expect(page.locator("mark[aria-current]")).toHaveText("lekòl");
  await expect(page.locator("mark.settled")).toHaveText(["èd"]);
  await page.keyboard.press("Alt+Shift+Enter");
  await expect(page.locator("mark.settled")).toHaveCount(4);
  await expect(page.getByTestId("choices")).toBeHidden();
  await page.keyboard.type(".");
  await expectOutput(page, `${CORRECTED}.`);
});

test("a button types its letter at the caret, and an example fills the empty page", async ({ page }) => {
  await page.goto("");
  await page.getByTestId("examples").getByRole("button").first().click();
  await expectOutput(page, `${CORRECTED}?`);
  await page.getByTestId("input").fill("f manje");
  await page.getByTestId("input").evaluate((box: HTMLTextAreaElement) => box.setSelectionRange(1, 1));
  await page.getByRole("button", { name: "è", exact: true }).click();
  await page.keyboard.type("t");
  await expect(page.getByTestId("input")).toHaveValue("fèt manje");
});

test("each preference gives what its option gives the command", async ({ page }) => {
  const text = "map ale Port-au-Prince demen. eske w ap vini?";
  const options: string[] = [];
  await openWith(page, "", text);
  await expectOutput(page, kreyon(text, "normalize"));
  for (const name of ["long-pronouns", "sentence-capitals", "place-names"]) {
    await inSettings(page, () => page.getByTestId(name).check());
    options.push(`--${name}`);
    await expectOutput(page, kreyon(text, "normalize", ...options));
  }
  await expectOutput(page, "Mwen ap ale Pòtoprens demen. Èske ou ap vini?");
});

test("markup stays text in every view", async ({ page }) => {
  const text = '<img src="x" onerror="alert(1)"> <b>lekol</b> &amp; la. <i>Mesi</i> anpil pou sa. <u>Wi</u>';
  await openWith(page, "", text);
  await expectOutput(page, kreyon(text, "normalize"));
  for (const [view, id] of [["score", "worst"], ["translate", "source"]]) {
    await page.locator(`a[href="#${view}"]`).click();
    await expect(page.getByTestId(id)).toContainText("</");
    await expect(page.locator("main").locator("img, i, u, .result b")).toHaveCount(0);
  }
});

test("the result's buttons dim only once it stays away", async ({ page }) => {
  await page.goto("");
  const copy = page.getByTestId("copy");
  await expect(copy).toHaveCSS("opacity", "0.5");
  await page.getByTestId("input").fill("mesi anpil");
  await expect(copy).toBeEnabled();
  const onEmptying = await page.getByTestId("input").evaluate(async (box: HTMLTextAreaElement) => {
    box.value = "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve));
    const button = document.querySelector("[data-testid=copy]") as HTMLButtonElement;
    return [button.disabled, getComputedStyle(button).opacity];
  });
  expect(onEmptying).toEqual([true, "1"]);
  await expect(copy).toHaveCSS("opacity", "0.5");
});
