import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { downloadBy, expectOutput, kreyon, openWith, upload } from "./support";

const SAMPLES = "../fixtures/documents";

for (const [view, suffix, command] of [["spell", "kreyon", "normalize"], ["translate", "eng", "translate --from hat --to eng"]]) {
  test(`each kind of file comes back from ${view} as it does from the command`, async ({ page }, info) => {
    writeFileSync(info.outputPath("note.txt"), Buffer.from("\ufeffMesi anpil.\r\n\r\nMap vini.", "utf16le"));
    await page.goto(`#${view}`);
    for (const path of [info.outputPath("note.txt"), ...["notice.md", "film.srt", "messages.csv", "letter.docx"].map((name) => `${SAMPLES}/${name}`)]) {
      await page.getByTestId("file").setInputFiles(path);
      const columns = path.endsWith(".csv") ? ["--column", "mesaj"] : [];
      if (columns.length) {
        await page.getByLabel("2. mesaj").check();
        await page.getByTestId("go").click();
      }
      kreyon("", ...command.split(" "), ...columns, path, "--output", info.outputPath("native"));
      const name = path.replace(/.*\/(.*)\./, `$1.${suffix}.`);
      expect(await downloadBy(page, "save")).toEqual([name, readFileSync(info.outputPath("native"))]);
      await page.getByTestId("cancel").click();
    }
  });
}

test("a dropped file is taken, and the draft stays", async ({ page }) => {
  await openWith(page, "", "Bonjou");
  await expectOutput(page, "Bonjou");
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["mesi anpil"], "<b>a.TXT"));
    return data;
  });
  await page.getByTestId("input").dispatchEvent("drop", { dataTransfer });
  expect(`${(await downloadBy(page, "save"))[1]}`).toBe("mèsi anpil");
  await expect(page.getByTestId("file-card")).toContainText("<b>a.TXT");
  await expect(page.getByTestId("input")).toHaveValue("Bonjou");
});

test("a file that cannot be read gets its cause, and a legacy one a way on", async ({ page }) => {
  await page.goto("");
  for (const [name, cause] of [["a.pdf", ".docx sèlman"], ["a.docx", "not a sound .docx"], ["a.txt", "UTF-8"]]) {
    await page.getByTestId("file").setInputFiles(upload(name, Buffer.from("Mwen f\xe9 devwa lekol la", "latin1")));
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await page.getByTestId("legacy").click();
  expect(`${(await downloadBy(page, "save"))[1]}`).toBe("Mwen fè devwa lekòl la");
});

test("a long file shows progress while the text box works, and cancelling ends its workers", async ({ page }) => {
  await page.goto("");
  await page.getByTestId("file").setInputFiles(upload("book.txt", readFileSync("../fixtures/text.txt", "utf8").repeat(400)));
  await expect(page.getByTestId("file-card").locator("progress[value]")).toBeVisible();
  await page.getByTestId("input").fill("mesi anpil");
  await expectOutput(page, "mèsi anpil");
  await expect(page.getByTestId("save")).toHaveCount(0);
  await page.getByTestId("cancel").click();
  await expect.poll(() => page.workers().length).toBe(1);
});
