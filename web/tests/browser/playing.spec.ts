import { expect } from "@playwright/test";

import { test } from "./playground.ts";

test("each example shows what it says", async ({ app, page }) => {
  await expect(page.locator("#title")).toHaveText("The keep");
  const verdicts = {
    "One key short": "Softlock",
    "The keep": "No softlock",
    "The ledge": "Softlock",
    "The marsh": "No softlock",
    "Locked in": "Unsolvable",
    Islands: "No softlock",
    "Four robots": "No softlock",
    "26 keys": "No softlock",
  };
  await expect(page.locator("#gallery button")).toHaveCount(Object.keys(verdicts).length);
  for (const [title, verdict] of Object.entries(verdicts)) {
    await app.press(title);
    await expect(page.locator("#verdicts")).toHaveAttribute("aria-busy", "false");
    await expect(app.verdict).toHaveText(verdict);
    if (verdict !== "Unsolvable")
      await expect(page.locator("#route-detail")).toContainText("proved");
  }
});

test("the route and the wave can be played and scrubbed", async ({ app, page }) => {
  const pictures = new Set([await app.picture()]);
  for (const view of ["Wave", "Route"]) {
    await app.choose(view);
    for (const time of ["3", "9"]) {
      await page.getByLabel("Position in the playback").fill(time);
      await expect(page.locator("#position")).toContainText(`${time} /`);
      pictures.add(await app.picture());
    }
  }
  expect(pictures.size).toBe(5);
  await app.press("Play");
  await expect(page.locator("#position")).not.toHaveText(/^9 /);
});

test("a softlock replays up to the losing step", async ({ app, page }) => {
  await app.load({ grid: [".A@aA$"], consumable: ["a"] });
  await expect(app.verdict).toHaveText("Softlock");
  await app.press("Replay the softlock");
  await expect(page.getByRole("radio", { name: "Softlock" })).toBeChecked();
  await expect(page.locator("#position")).toHaveText("3 / 3");
});

test("a long search leaves the page alive, and can be stopped or overtaken", async ({
  app,
  page,
}) => {
  const symbol = (index: number) => (index === 0 ? "@" : (index * index) % 127 < 11 ? "a" : ".");
  const row = (number: number) => Array.from({ length: 60 }, (_, col) => symbol(number * 60 + col));
  const hard = { grid: Array.from({ length: 60 }, (_, number) => row(number).join("")) };
  await app.load(hard);
  await expect(page.locator("#progress")).toContainText("state");
  await app.press("Stop");
  await expect(page.locator("#searching")).toBeHidden();
  await expect(page.locator("#route-card")).toHaveAttribute("data-tone", "unsure");

  await app.paint("Wall", 30, 30);
  await expect(page.locator("#progress")).toContainText("state");
  await app.paste("@.$");
  await expect(app.route).toHaveText("Cost 2");
});

test("the board follows the theme", async ({ app, page }) => {
  const light = await app.picture();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => app.picture()).not.toBe(light);
  await app.press("Light or dark");
  await expect.poll(() => app.picture()).toBe(light);
});
