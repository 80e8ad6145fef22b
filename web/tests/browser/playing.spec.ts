import { expect } from "@playwright/test";

import { field, test } from "./playground.ts";

test("each example shows what it says", async ({ app, page }) => {
  await expect(page.locator("#title")).toHaveText("The keep");
  const verdicts = {
    "One key short": "Softlock",
    "The keep": "No softlock",
    "The ledge": "Softlock",
    "Two levers": "No softlock",
    "The tower": "No softlock",
    "The lake": "No softlock",
    Crates: "Solvable",
    "The rink": "No softlock",
    "The belts": "Softlock",
    "Old bridges": "Softlock",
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

test("the best route so far shows during the search, and Stop keeps it", async ({ app, page }) => {
  const cells = Array.from(field(512));
  for (let key = 1; key <= 200; key++) cells[513 * ((key * key * 7) % 509) + 2 * key + 50] = "a";
  await app.load({ grid: cells.join("").split("\n"), goal: "keys" });
  await expect(app.route).toHaveText(/^Cost/);
  await expect(page.locator("#route-detail")).toContainText("the search goes on");
  await app.press("Stop");
  await expect(app.route).toHaveText(/^Cost/);
  await expect(page.locator("#route-detail")).toContainText("the search was stopped");
  await expect(page.locator("#route-keys li").last()).toHaveText("+140");
  await expect(page.getByRole("radio", { name: "Route" })).toBeChecked();
});

test("no verdict stands under the name of another level", async ({ app, page }) => {
  const seen = await page.evaluateHandle(() => {
    const texts: string[] = [];
    new MutationObserver(() => {
      const cards = document.querySelectorAll(".verdict :is(strong, p, ol, ul)");
      texts.push(Array.from(cards, (card) => card.textContent).join(""));
    }).observe(document.getElementById("title")!, { childList: true });
    return texts;
  });
  await app.press("Locked in");
  await expect(app.verdict).toHaveText("Unsolvable");
  await app.press("Undo");
  await expect(app.verdict).toHaveText("No softlock");
  await app.load("@#$");
  expect(await seen.jsonValue()).toEqual(["", "", ""]);
});

test("messages use the page's brushes and letters, and none is left out", async ({ app, page }) => {
  const detail = page.locator("#route-detail");
  await app.load("@$#a#b#c#d#e#f");
  await expect(page.locator("#notes li")).toHaveCount(6);
  await app.load("@.B$");
  await expect(page.locator("#check-detail")).toContainText("lock b at 0,2");
  await page.getByLabel("Goal").selectOption("keys");
  await expect(detail).toContainText("the Key brush");
  await app.load("@...");
  await expect(detail).toContainText("the Exit brush or the Key brush");
  await app.load({ grid: ["@A$"], objects: [{ at: [0, 1], is: { key: "a" } }] });
  await expect(detail).toHaveText(/erase the lock a.*paint over that cell/);
  await app.paint("Floor", 0, 1);
  await expect(app.route).toHaveText("Cost 2");
});

test("the board follows the theme", async ({ app, page }) => {
  const light = await app.picture();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => app.picture()).not.toBe(light);
  await app.press("Light or dark");
  await expect.poll(() => app.picture()).toBe(light);
});
