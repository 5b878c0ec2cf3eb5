import AxeBuilder from "@axe-core/playwright";
import { expect, test, type Page } from "@playwright/test";
import { openWith } from "./support";

const TEXT = "Eske map jwenn ed pou lekol la? Pitit mwen an gen zxqvblorp depi twa jou. Mesi anpil pou ede nou.";

/** Each leads on from the last. */
const STATES: Record<string, (page: Page) => Promise<unknown>> = {
  empty: (page) => expect(page.getByTestId("examples")).toBeVisible(),
  spell: async (page) => {
    await page.getByTestId("input").fill(TEXT);
    await page.locator("mark", { hasText: "lekòl" }).click();
  },
  score: async (page) => {
    await page.evaluate(() => (location.hash = "score"));
    await expect(page.getByTestId("worst")).toBeVisible();
  },
  translate: async (page) => {
    await page.locator('a[href="#translate"]').click();
    await expect(page.getByTestId("copy")).toBeEnabled();
    await page.getByTestId("source").getByText("lekòl").click();
    await expect(page.getByTestId("entry")).toContainText("school");
  },
  file: async (page) => {
    await page.getByTestId("entry").getByRole("button").click();
    await page.getByTestId("file").setInputFiles("../fixtures/documents/messages.csv");
    await expect(page.getByTestId("go")).toBeVisible();
  },
  settings: (page) => page.getByTestId("settings").click(),
};

for (const [width, height] of [[360, 740], [1280, 800]]) {
  test(`at ${width} px every view fits, and axe reports nothing in light or dark`, async ({ page }, info) => {
    await page.setViewportSize({ width, height });
    await openWith(page, "", "");
    for (const [name, reach] of Object.entries(STATES)) {
      await reach(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(width);
      for (const colorScheme of ["dark", "light"] as const) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: info.outputPath(`${name}-${colorScheme}.png`) });
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        expect.soft(violations.map(({ id, nodes }) => `${name} ${id}: ${nodes[0].html}`)).toEqual([]);
      }
    }
  });
}

test("the page speaks Haitian first, and English or French when asked", async ({ page }) => {
  await page.goto("");
  await page.getByTestId("settings").click();
  await expect(page.getByTestId("input")).toHaveAttribute("placeholder", /^Ekri/);
  for (const [name, tag, label] of [["English", "en", "Your text"], ["Français", "fr", "Votre texte"], ["Kreyòl", "ht", "Tèks ou a"]]) {
    await page.getByRole("button", { name }).click();
    await expect(page.locator("html")).toHaveAttribute("lang", tag);
    await expect(page.locator("label[for=input]")).toHaveText(label);
  }
});
