import { expect } from "@playwright/test";

import { field, test } from "./playground.ts";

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
  await expect(page.locator("#route-detail")).toContainText("Start brush");
  expect((await app.level()).grid).toEqual(["....", "....", "a.$."]);
});

test("a wide door stays one door when the level is painted", async ({ app }) => {
  const door = { at: [0, 2], size: [1, 3], is: { lock: "a" } };
  await app.load({ grid: ["@a...$", "######"], objects: [door], consumable: ["a"] });
  await app.paint("Terrain", 0, 3);
  await expect(app.route).toHaveText("Cost 8");
  await app.paint("Exit", 0, 3);
  await expect(app.route).toHaveText("Cost 3");
});

test("a start is moved alone, and erases nothing on its way", async ({ app, page }) => {
  await app.load("@#a..\n....@\n$....");
  await app.choose("Start");
  await app.drag([0, 0], [0, 1], [1, 4], [0, 3]);
  expect(await app.rowsInAddress()).toEqual([".#a@.", "....@", "$...."]);
  await app.drag([2, 4]);
  expect(await app.rowsInAddress()).toEqual([".#a@.", ".....", "$...@"]);
  await page.getByLabel("Add another agent").check();
  await app.drag([2, 4], [2, 2]);
  await app.drag([2, 2], [0, 3]);
  expect(await app.rowsInAddress()).toEqual([".#a@.", ".....", "$.@.."]);
});

test("a line of the keyboard's is one stroke, and one step of undo", async ({ app }) => {
  await app.load("@#a..\n....$");
  await app.board.focus();
  await app.keys("8", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight");
  expect(await app.rowsInAddress()).toEqual([".#a@.", "....$"]);
  await app.keys("ArrowDown", "1", "Shift+ArrowLeft", "Shift+ArrowLeft");
  expect(await app.rowsInAddress()).toEqual([".#a@.", ".###$"]);
  await app.keys("Control+Z");
  expect(await app.rowsInAddress()).toEqual([".#a@.", "....$"]);
  await app.keys("Control+Z");
  expect(await app.rowsInAddress()).toEqual(["@#a..", "....$"]);
});

test("a cut board comes back whole, by undo or by growing again", async ({ app, page }) => {
  const rows = ["@.........a#", "..........#$"];
  await app.load(rows.join("\n"));
  const cols = page.getByLabel("Columns");
  await cols.fill("3");
  await app.keys("Enter");
  expect(await app.rowsInAddress()).toEqual(["@..", "..."]);
  await app.keys("Control+Z");
  await expect(cols).toHaveValue("12");
  await app.keys("Tab");
  expect(await app.rowsInAddress()).toEqual(rows);

  await cols.focus();
  await app.keys("ArrowDown", "ArrowDown", "Shift+Tab", "ArrowDown", "ArrowUp", "Tab");
  expect(await app.rowsInAddress()).toEqual(["@.........", ".........."]);
  await app.keys("ArrowUp", "ArrowUp");
  expect(await app.rowsInAddress()).toEqual(rows);
});

test("a size needs no Enter, and a bad one is explained", async ({ app, page }) => {
  await app.load("@.a\n.#$");
  const cols = page.getByLabel("Columns");
  await cols.selectText();
  await app.keys("1", "0");
  await app.drag([0, 9]);
  expect(await app.rowsInAddress()).toEqual(["@.a......#", ".#$......."]);
  await cols.selectText();
  await app.keys("6", "0", "0", "Tab");
  await expect(page.locator("#size-problem")).toHaveText(/^Columns must be .* from 1 to 512/);
  await expect(cols).toHaveValue("10");
  await app.press("Undo");
  await app.press("Undo");
  expect(await app.rowsInAddress()).toEqual(["@.a", ".#$"]);
});

test("a bad number of keys is explained, and paints no lock", async ({ app, page }) => {
  await app.load("@..$");
  await app.choose("Lock");
  for (const count of ["0", "2.5", "100", ""]) {
    await page.getByLabel("Keys needed").fill(count);
    await expect(page.locator("#count-problem")).toHaveText(/^Keys needed must be .* 1 to 99/);
    await app.drag([0, 1]);
    expect(await app.rowsInAddress()).toEqual(["@..$"]);
  }
  await page.getByLabel("Keys needed").fill("2");
  await expect(page.locator("#count-problem")).toBeHidden();
  await app.drag([0, 1]);
  await expect(page.locator("#pointed")).toHaveText("0,1 · lock a (needs 2)");
});

test("thin walls are drawn, and outlast whatever is painted beside them", async ({ app }) => {
  await app.load({
    grid: ["S..$", "....", "...."],
    legend: { S: { start: true, walls: ["right"] } },
    objects: [
      { at: [1, 0], is: { cost: 9, walls: ["right"] } },
      { at: [0, 3], is: { walls: ["down"] } },
      { at: [0, 3], is: "ignore" },
    ],
  });
  await expect(app.route).toHaveText("Cost 15");
  await app.paint("Key", 1, 0);
  await app.paint("Floor", 1, 0);
  await expect(app.route).toHaveText("Cost 7");
  await app.paint("Start", 1, 0);
  await app.paint("Start", 0, 0);
  await app.reload();
  await expect(app.route).toHaveText("Cost 7");
  const wall = await app.colourAt(0, 0.5);
  expect([await app.colourAt(1, 0.5), await app.colourAt(0.5, 2.8)]).toEqual([wall, wall]);
  expect(await app.colourAt(1, 2.5)).not.toBe(wall);
});

test("a cell with several meanings shows and names each", async ({ app, page }) => {
  await app.load({
    grid: ["@kmn.$"],
    legend: { m: { key: "k", cost: 3 }, n: { key: "k", one_way: "right" } },
  });
  await expect(app.route).toHaveText("Cost 7");
  expect(await app.colourAt(-0.42, 2.42)).not.toBe(await app.colourAt(-0.42, 1.42));
  expect(await app.colourAt(-0.32, 1.88)).toBe(await app.colourAt(-0.32, 0.88));
  expect(await app.colourAt(0.3, 2.82)).not.toBe(await app.colourAt(0.3, 0.82));
  const [x, y] = await app.at(0, 3);
  await page.mouse.move(x, y);
  await expect(page.locator("#pointed")).toHaveText("0,3 · key k, one-way right");
});

test("a large board can be zoomed, panned and painted", async ({ app, page }) => {
  await app.load(field(300));
  const side = async () => (await app.at(0, 1))[0] - (await app.at(0, 0))[0];
  const whole = await side();
  await page.mouse.move(...(await app.at(200, 100)));
  await page.keyboard.down("Control");
  for (const times of [2, 4, 8, 16]) {
    await page.mouse.wheel(0, -120);
    await expect.poll(side).toBeGreaterThan(0.9 * times * whole);
  }
  await page.keyboard.up("Control");
  const floor = await app.colourAt(200, 100);
  await app.drag([200, 100]);
  expect((await app.rowsInAddress())[200]!.indexOf("#")).toBe(100);
  expect(await app.colourAt(200, 100)).not.toBe(floor);

  const [x, y] = await app.at(200, 100);
  await page.mouse.down({ button: "middle" });
  await page.mouse.move(x + 90, y - 60);
  await page.mouse.up({ button: "middle" });
  const [xNow, yNow] = await app.at(200, 100);
  expect(Math.hypot(xNow - x - 90, yNow - y + 60)).toBeLessThan(2);
  await expect.poll(() => app.colourAt(200, 100)).not.toBe(floor);
  expect(await app.colourAt(200, 101)).toBe(floor);

  await app.press("Show the whole level");
  expect(await side()).toBeCloseTo(whole);
  await app.keys("+");
  expect(await side()).toBeCloseTo(2 * whole);
});
