// Water, links, switches, ice, conveyors, fragile floor, blocks and floors.
import { expect } from "@playwright/test";

import { test } from "./playground.ts";

const TWO_FLOORS = {
  grid: ["@1#..$", "..#2.."],
  legend: { 1: { link: [0, 3] }, 2: { link: [1, 0] } },
  objects: [{ at: [1, 1], is: { link: [1, 5], cost: 9 } }],
  floors: [
    { name: "<b>hall</b>", at: [0, 0], size: [2, 2] },
    { name: "attic", at: [0, 3], size: [2, 3], origin: [10, 20] },
  ],
};

test("the brushes for terrain, switches and blocks paint their meanings", async ({ app, page }) => {
  await app.load("@$........");
  await app.paint("Water", 0, 2);
  await app.choose("Switch");
  await app.choose("switch y");
  await page.getByLabel("Each step").selectOption("on");
  await app.drag([0, 3]);
  await app.choose("Gate");
  await page.getByRole("combobox", { name: "Open when" }).selectOption("off");
  await app.drag([0, 4]);
  for (const [index, tool] of ["Ice", "Conveyor", "Fragile", "Plate"].entries()) {
    await app.paint(tool, 0, index + 5);
  }
  await app.keys("b");
  await app.drag([0, 8]);
  await app.drag([0, 9]);
  const { grid, legend = {} } = await app.level();
  expect(Array.from(grid[0]!.slice(2), (symbol) => legend[symbol])).toEqual([
    { needs: "a" },
    { switch: "y", sets: "on" },
    { gate: "y", open_when: "off" },
    "ice",
    { conveyor: "right" },
    "fragile",
    { block: true, plate: "u" },
    "block",
  ]);
  await expect(app.route).toHaveText("Cost 1");
});

test("a link is dragged to its target, or made with two clicks", async ({ app, page }) => {
  await app.load("@.#..\n..#.$");
  await app.choose("Link");
  await app.drag([0, 1], [1, 3], [0, 3]);
  await expect(app.route).toHaveText("Cost 4");
  await app.paint("Pit", 1, 0);
  await app.drag([1, 4]);
  await expect(app.route).toHaveText("Cost 2");
  await page.mouse.move(...(await app.at(1, 0)));
  await expect(page.locator("#pointed")).toHaveText("1,0 · pit to 1,4");
  await app.press("Undo");
  await expect(app.route).toHaveText("Cost 4");
  expect(Object.values((await app.level()).legend!)).toEqual([{ link: [0, 3] }]);
});

test("floors and links outlast an edit and a reload", async ({ app, page }) => {
  await app.load(TWO_FLOORS);
  await app.paint("Wall", 1, 4);
  await expect(page.locator("#pointed")).toHaveText("1,4 · wall · attic (x 21, y 11)");
  await app.reload();
  await expect(app.route).toHaveText("Cost 4");
  expect(await app.level()).toEqual({ ...TWO_FLOORS, grid: ["@1#..$", "..#2#."] });
  // The wall between the floors is not drawn.
  expect(await app.colourAt(1, 2)).toBe("0,0,0,0");
  await expect(page.locator("b", { hasText: "hall" })).toHaveCount(0);
});

test("a cut takes off the links and floors that it reaches, until it grows back", async ({
  app,
  page,
}) => {
  await app.load(TWO_FLOORS);
  await page.getByLabel("Columns").fill("4");
  const cut = await app.level();
  expect(cut.legend).toEqual(TWO_FLOORS.legend);
  expect(cut.objects).toEqual([{ at: [1, 1], is: { cost: 9 } }]);
  expect(cut.floors![1]!.size).toEqual([2, 1]);
  await page.getByLabel("Columns").fill("3");
  const { grid, floors } = await app.level();
  expect([grid, floors]).toEqual([["@.#", "..#"], TWO_FLOORS.floors.slice(0, 1)]);
  await page.getByLabel("Columns").fill("6");
  expect(await app.level()).toEqual(TWO_FLOORS);
});

test("the player moves blocks and gates, and breaks floor", async ({ app, page }) => {
  await app.load({
    grid: ["@%.o._", "##|###", "##$###"],
    legend: { "%": "fragile", o: "block", _: { plate: "u" }, "|": { gate: "u" } },
  });
  await expect(app.route).toHaveText("Cost 8");
  const look = async (time: string) => {
    await page.getByLabel("Position in the playback").fill(time);
    const places = { floor: [-0.25, 1.28], from: [-0.3, 3], to: [-0.3, 5], gate: [1.25, 2.18] };
    const colours: Record<string, string> = {};
    for (const [name, [row, col]] of Object.entries(places))
      colours[name] = await app.colourAt(row!, col!);
    return colours;
  };
  const [before, pushing, after] = [await look("0"), await look("3"), await look("5")];
  expect(pushing.floor).not.toBe(before.floor);
  expect(pushing.from).not.toBe(before.from);
  expect(pushing.gate).toBe(before.gate);
  expect(after.to).toBe(before.from);
  expect(after.gate).not.toBe(before.gate);
  expect(await look("0")).toEqual(before);
});

test("softlocks can be allowed, and a link remembers that", async ({ app, page }) => {
  await app.load({ grid: [".%@$"], legend: { "%": "fragile" } });
  await expect(app.verdict).toHaveText("Softlock");
  await page.getByLabel("Allow softlocks").check();
  await expect(app.verdict).toHaveText("Solvable");
  await app.reload();
  await expect(app.verdict).toHaveText("Solvable");
  await app.paint("Wall", 0, 0);
  await page.getByLabel("Allow softlocks").uncheck();
  await expect(app.verdict).not.toHaveText("Solvable");
});

test("a level that dictates steps has no wave, and the others have one", async ({ app, page }) => {
  const wave = page.getByRole("radio", { name: "Wave" });
  for (const [index, meaning] of [
    "ice",
    { conveyor: "left" },
    { link: [0, 0], forced: true },
  ].entries()) {
    await app.load({ grid: [".@?$"], legend: { "?": meaning } });
    await expect(app.route).toHaveText(index === 0 ? "Cost 2" : "No route");
    await expect(wave).toBeDisabled();
  }
  for (const title of ["Two levers", "The lake", "Crates", "Old bridges"]) {
    await app.press(title);
    await wave.check();
    await expect(page.locator("#position")).toHaveText(/ \/ \d+$/);
  }
});
