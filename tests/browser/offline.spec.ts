import { expect } from "@playwright/test";
import { test, type Host } from "./host";
import { CORRECTED, TYPED, expectOfflineReady, expectOutput, expectTranslation, inSettings, openWith } from "./support";

/** Moves the scripts and the spelling model to new paths, and takes the old ones away. */
function publishAnother(host: Host): void {
  const read = host.read;
  host.read = (path) => {
    if (path === "index.html") return Buffer.from(`${read(path)}`.replace(/(app|hat-spelling)-(?=\w{12})/g, "$1-new-"));
    if (/app-|hat-spelling/.test(path) && !path.includes("-new-")) throw new Error("gone");
    return read(path.replace("-new-", "-"));
  };
}

test("the first download is small, holds no text, and makes an app that opens offline", async ({ page, host }) => {
  await openWith(page, host.url, TYPED);
  await expectOutput(page, CORRECTED);
  await expectOfflineReady(page);
  expect(host.sent(/./)).toBeLessThan(4_000_000);
  host.requests.forEach(({ name }) => expect(host.read(name.replace("GET ", "")).length).toBeGreaterThan(0));
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  host.isDown = true;
  for (const address of ["index.html?from=home", ""]) {
    await page.goto(host.url + address);
    await expectOutput(page, CORRECTED);
  }
});

test("neither the page nor a kept worker may reach another origin", async ({ page, host, baseURL }) => {
  await page.goto(host.url);
  await expectOfflineReady(page);
  await openWith(page, `${host.url}?again`, TYPED);
  await expectOutput(page, CORRECTED);
  const reach = (url: string): Promise<string> => fetch(url, { mode: "no-cors" }).then(() => "sent", () => "refused");
  expect([await page.evaluate(reach, `${baseURL}`), await page.workers()[0].evaluate(reach, `${baseURL}`)]).toEqual(["refused", "refused"]);
});

test("the text box takes typing before the program arrives, and keeps it with the focus", async ({ page, host }) => {
  host.bytesPerSecond = 100_000;
  await page.goto(host.url, { waitUntil: "commit" });
  await page.getByTestId("input").pressSequentially("mesi");
  await expect(page.locator("progress[value]")).toBeVisible();
  await expect(page.getByTestId("settings")).toHaveCount(0);
  host.bytesPerSecond = Infinity;
  await expectOutput(page, "mèsi");
  await page.keyboard.type(" anpil");
  await expectOutput(page, "mèsi anpil");
});

test("a model is not downloaded before its size is shown, and can be kept and removed", async ({ page, host }) => {
  await openWith(page, host.url, TYPED);
  await expectOfflineReady(page);
  await page.goto(`${host.url}?again#translate`);
  await expect(page.getByTestId("source")).toHaveText(CORRECTED);
  await expect(page.getByTestId("offer")).toContainText(/1\d\.\d\sMB/);
  expect(host.sent(/hat-translation|cpu/)).toBe(0);

  await inSettings(page, async () => {
    await page.getByTestId("translation").getByRole("button").click();
    await expect(page.getByTestId("translation")).toContainText("✓");
  });
  host.isDown = true;
  await page.reload();
  await expectTranslation(page, TYPED, "hat-eng", "wasm SIMD");

  await inSettings(page, () => page.getByTestId("translation").getByRole("button").click());
  await expect(page.getByTestId("offer")).toBeVisible();
  const kept = await page.evaluate(async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url));
  expect(kept.filter((url) => /hat-|cpu|lexicon/.test(url))).toEqual([expect.stringContaining("hat-spelling")]);
});

test("a download that was stopped stays stopped, whatever is typed", async ({ page, host }) => {
  await openWith(page, host.url, TYPED);
  await expectOutput(page, CORRECTED);
  host.bytesPerSecond = 500_000;
  await page.locator('a[href="#translate"]').click();
  await page.getByRole("button", { name: "Kanpe" }).click();
  await expect(page.getByTestId("offer")).toBeVisible();
  await page.getByTestId("input").fill("mesi anpil");
  await expect(page.getByTestId("source")).toHaveText("mèsi anpil");
  await expect(page.locator("progress, [role=alert]")).toHaveCount(0);
});

test("a download that breaks off goes on from there, and an altered one is never kept", async ({ page, host }) => {
  const read = host.read;
  host.read = (path) => (path.includes("hat-spelling") ? Buffer.from("<html>Log in to the Wi-Fi</html>") : read(path));
  await openWith(page, host.url, TYPED);
  await expect(page.getByRole("alert")).toContainText("altered");

  Object.assign(host, { read, requests: [], cutAt: (path: string) => (path.includes("hat-spelling") ? 2_000_000 : Infinity) });
  await page.getByRole("alert").getByRole("button").click();
  await expect(page.locator("progress[value]")).toBeVisible();
  await expect(page.getByRole("alert")).toBeVisible();
  await page.reload();
  await expectOutput(page, CORRECTED);
  expect(host.sent(/hat-spelling.* range/)).toBeLessThan(1_000_000);
  expect(host.sent(/hat-spelling/)).toBeLessThan(3_000_000);
});

test("an update waits to be asked for, and the old release stays whole until the new one is", async ({ page, host }) => {
  const script = page.locator("script[type=module]");
  await openWith(page, host.url, TYPED);
  await expectOfflineReady(page);
  await inSettings(page, async () => {
    await page.getByTestId("scoring").getByRole("button").click();
    await expect(page.getByTestId("scoring")).toContainText("✓");
  });
  publishAnother(host);
  host.cutAt = (path) => (path.includes("hat-spelling") ? 1000 : Infinity);
  await page.reload();
  await page.getByTestId("update").getByRole("button", { name: /2\.\d\sMB|3\.\d\sMB/ }).click();
  await expect(page.getByRole("alert")).toBeVisible();
  await page.reload();
  await expectOutput(page, CORRECTED);
  await expect(script).not.toHaveAttribute("src", /-new-/);

  Object.assign(host, { requests: [], cutAt: () => Infinity });
  await page.getByTestId("update").getByRole("button").click();
  await page.getByTestId("update").getByRole("button", { name: "Louvri" }).click();
  await expect(script).toHaveAttribute("src", /-new-/);
  await expectOutput(page, CORRECTED);
  expect(host.sent(/hat-language/)).toBe(0);
  host.isDown = true;
  await page.goto(`${host.url}?again#score`);
  await expect(page.getByTestId("output")).toHaveText(/\d/);
});
