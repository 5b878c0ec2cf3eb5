import { readFileSync, writeFileSync } from "node:fs";
import { expect, test, type Page } from "@playwright/test";
import { expectOutput, kreyon, openWith, upload } from "./support";

async function openModel(page: Page, file: string | ReturnType<typeof upload>): Promise<void> {
  await page.getByTestId("settings").click();
  await page.getByTestId("model").setInputFiles(file);
}

test("an exported language model of another language scores the text as it is typed", async ({ page }, info) => {
  const [recipe, run, model] = ["recipe.toml", "run", "jam.kreyon"].map((name) => info.outputPath(name));
  writeFileSync(info.outputPath("text.txt"), readFileSync("../fixtures/text.txt"));
  writeFileSync(recipe, readFileSync("../fixtures/network.toml", "utf8").replace(/language = .*/, 'language = "jam"'));
  kreyon("", "train", recipe, "--run", run);
  kreyon("", "export", run, "--output", model);
  await openWith(page, "", "mi deh yah");
  await openModel(page, model);
  const { perplexity } = JSON.parse(kreyon("mi deh yah", "score", "--json", "--model", model));
  await expect.poll(async () => Number(await page.getByTestId("output").textContent()) / perplexity).toBeCloseTo(1, 2);
  await expect(page.getByTestId("corrected")).toBeHidden();
  await expect(page.getByTestId("input")).toHaveAttribute("lang", "jam");
});

test("a translator brings its own directions, and closing it brings the shipped one back", async ({ page }) => {
  await openWith(page, "", "chen li ak liv nou");
  await openModel(page, "../formats/1/translation.kreyon");
  await expectOutput(page, "her dog and our book");
  await expect(page.getByTestId("to").getByRole("option")).toHaveCount(2);
  await page.getByTestId("own-model").getByRole("button").click();
  await expectOutput(page, "");
  await page.getByTestId("offer").getByRole("button").click();
  await expectOutput(page, kreyon("chen li ak liv nou", "translate", "--from", "hat", "--to", "eng"));
});

test("a spelling model is used, and any other file is refused with its name and the cause", async ({ page }) => {
  const [path, text] = ["../formats/1/spelling.kreyon", "map fe manje pou lopital Jakmel"];
  const model = readFileSync(path);
  await openWith(page, "", text);
  const refused: [Buffer, string][] = [
    [model.subarray(0, 5000), "cut short"],
    [Buffer.concat([model.subarray(0, 6), Buffer.of(9), model.subarray(7)]), "version 9"],
    [readFileSync("../formats/1/checkpoint.kreyon"), "kreyon export"],
    [Buffer.from("bonjou"), "not a Kreyon file"],
  ];
  for (const [bytes, cause] of refused) {
    await openModel(page, upload("mine.kreyon", bytes));
    await expect(page.getByRole("alert")).toContainText(new RegExp(`mine.kreyon: .*${cause}`));
  }
  await expectOutput(page, kreyon(text, "normalize"));
  await openModel(page, path);
  await expectOutput(page, kreyon(text, "normalize", "--model", path));
});
