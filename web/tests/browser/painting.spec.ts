import { expect } from "@playwright/test";

import { test } from "./playground.ts";

const ROOM = "@...$\n.....\n.....";

test("a stroke of the mouse changes the route, and is one step of undo", async ({ app, page }) => {
  await app.load(ROOM);
  await expect(app.route).toHaveText("Cost 4");
  await page.mouse.move(...(await app.at(0, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await app.at(1, 2)));
  await expect(app.route).toHaveText("Cost 8");
  await page.mouse.move(...(await app.at(2, 2)));
  await page.mouse.up();
  await expect(app.verdict).toHaveText("Unsolvable");
  await app.press("Undo");
  await expect(app.route).toHaveText("Cost 4");
  await page.keyboard.press("Control+Shift+Z");
  await expect(app.route).toHaveText("No route");
  await page.mouse.click(...(await app.at(1, 2)), { button: "right" });
  await expect(app.route).toHaveText("Cost 6");
});

test("every brush paints its meaning", async ({ app, page }) => {
  await app.load("@.......\n........");
  const tools = ["Wall", "Terrain", "Key", "Lock", "One-way", "Portal", "Exit"];
  for (const [index, tool] of tools.entries()) await app.paint(tool, 0, index + 1);
  await app.paint("Start", 1, 0);
  await page.getByLabel("Add another agent").check();
  await app.paint("Start", 1, 1);
  await app.choose("Key");
  await page.getByLabel("A door uses the key up").check();
  expect(await app.level()).toEqual({
    grid: [".#~aA>1$", "@@......"],
    legend: { "~": { cost: 4 }, ">": { one_way: "right" }, "1": { portal: "1" } },
    consumable: ["a"],
  });
  await expect(app.route).toHaveText("Cost 7");
});

test("the keyboard alone can paint", async ({ app, page }) => {
  await app.load(ROOM);
  await app.board.focus();
  for (const key of ["1", "ArrowRight", "Shift+ArrowDown", "ArrowRight", "4", "Space"]) {
    await page.keyboard.press(key);
  }
  await expect(page.locator("#pointed")).toHaveText("1,2 · key a");
  await expect(app.route).toHaveText("Cost 8");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Delete");
  await expect(app.route).toHaveText("Cost 6");
});

test("the rules change the answer, and a missing start is explained", async ({ app, page }) => {
  await app.load("@..\n...\na.$");
  await app.choose("Eight");
  await expect(app.route).toHaveText("Cost 2.83");
  await page.getByLabel("Goal").selectOption("keys+exit");
  await expect(app.route).toHaveText("Cost 4");
  await page.getByLabel("Columns").fill("4");
  await page.keyboard.press("Enter");
  await app.paint("Floor", 0, 0);
  await expect(page.locator("#route-detail")).toContainText("start");
  expect((await app.level()).grid).toEqual(["....", "....", "a.$."]);
});

test("a wide door stays one door when the level is painted", async ({ app }) => {
  const door = { at: [0, 2], size: [1, 3], is: { lock: "a" } };
  await app.load({ grid: ["@a...$", "######"], objects: [door], consumable: ["a"] });
  await app.paint("Terrain", 0, 3);
  await expect(app.route).toHaveText("Cost 8");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a finger paints, and nothing is wider than the screen", async ({ app, page }) => {
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await app.load(ROOM);
    await page.touchscreen.tap(...(await app.at(0, 2)));
    await expect(app.route).toHaveText("Cost 6");
  });
});
