import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

import { expect } from "@playwright/test";

import { example, test } from "./playground.ts";

const LEVEL = { grid: ["@.é.", "##ö$"], legend: { é: { key: "é" }, ö: { lock: "é" } } };

test("a shared link opens the same level with the same moves", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.load(LEVEL);
  await app.choose("Eight");
  await app.press("Share");
  await expect(app.notice).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await app.open(link);
  await expect(app.route).toHaveText("Cost 3.41");
  expect(await app.level()).toEqual({ ...LEVEL, moves: 8 });
});

test("a dropped file opens, and downloads as it was", async ({ app, page }) => {
  await app.drop("cave.json", JSON.stringify(LEVEL));
  await expect(page.locator("#title")).toHaveText("cave.json");
  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Download")]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual(LEVEL);
});

test("a bad level shows its message and keeps the drawing", async ({ app, page }) => {
  const before = await app.level();
  await app.paste("@.\n.%");
  await expect(app.notice).toContainText("line 2, column 2");
  await app.paste(`@${".".repeat(600)}`);
  await expect(app.notice).toContainText("at most 512");
  await app.paste(
    JSON.stringify({ grid: ["@~$"], legend: { "~": { cost: 2 } }, costs: [[1, 3, 1]] }),
  );
  await expect(app.notice).toContainText('"costs", which the playground cannot show');

  await app.press("Open");
  await page.getByLabel("The level as text").fill('{"grid": ["@$"], "gaol": "exit"}');
  await app.press("Load");
  await expect(page.locator("#editor-error")).toContainText('"gaol"');
  await app.press("Cancel");

  await page.goto("/#level=cut-short");
  await expect(app.notice).toContainText("damaged");
  await page.goto(`/#level=${deflateSync(".".repeat(9 << 20)).toString("base64url")}`);
  await expect(app.notice).toContainText("too long");
  expect(await app.fragment()).toBe("#example=keep");
  expect(await app.level()).toEqual(before);
});

test("a downloaded level opens with its movement", async ({ app, page }) => {
  await app.press("The marsh");
  await expect(app.route).toHaveText("Cost 34.21");
  const download = async () => {
    const [file] = await Promise.all([page.waitForEvent("download"), app.press("Download")]);
    return readFileSync(await file.path(), "utf8");
  };
  await app.drop("marsh.json", await download());
  await expect(app.title).toHaveText("marsh.json");
  await expect(app.route).toHaveText("Cost 34.21");

  const level = { grid: ["@#", "#$"], moves: 8, diagonal: "one", corners: "squeeze" };
  await app.load(level);
  await expect(app.route).toHaveText("Cost 1");
  await expect(page.getByLabel("Corners")).toHaveValue("squeeze");
  await app.choose("Four");
  await expect(app.route).toHaveText("No route");
  await app.choose("Eight");
  expect(JSON.parse(await download())).toEqual(level);
  await page.getByLabel("Diagonal").selectOption("sqrt2");
  await expect(app.route).toHaveText("Cost 1.41");
});

test("text that is not meant as a level does not replace it", async ({ app, page }) => {
  for (const text of ["hello", "Hello.", "me@example.com", "two\nrow", "...", "Is it so?"]) {
    await app.paste(text);
    await expect(app.notice).toContainText("does not look like a level");
    await app.press("Close");
  }
  expect(await app.fragment()).toBe("#example=keep");

  // The dialog opens with all of its text selected, and that is a level.
  await app.press("Open");
  const text = page.getByLabel("The level as text");
  await text.fill("@.$\n...");
  await text.selectText();
  const { x, y } = (await text.boundingBox())!;
  const dropped = page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("dragend", resolve);
      }),
  );
  await page.mouse.move(x + 20, y + 18);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 100, { steps: 4 });
  await expect(page.locator("#drop-zone")).toBeHidden();
  await page.mouse.up();
  await dropped;
  await text.fill("hello");
  await app.press("Load");
  await expect(app.title).toHaveText("Your level");
  await app.press("Undo");
  await expect(app.title).toHaveText("The keep");
});

test("a Moving AI map opens as terrain, and other formats are named", async ({ app }) => {
  const advice: [string | Uint8Array, RegExp][] = [
    [example("ros/office.yaml"), /a ROS map.*leewave convert/],
    [example("image/maze.png"), /an image.*leewave convert/],
    [example("map.csv"), /a table of numbers.*leewave convert/],
    ['grid = ["@.", ".$"]', /an array.*leewave convert/],
    [example("warehouse.map.scen"), /a Moving AI scenario/],
    ["PK\x03\x04\0\0", /not text/],
    ['{"grid": ["@$"], "legend": {"=": [1]}}', /: legend.*found a list/],
    ["@.$\n.12", /unknown symbol '1'/],
  ];
  for (const [index, [contents, message]] of advice.entries()) {
    await app.drop(`file${index}`, contents);
    await expect(app.notice).toContainText(`file${index}:`);
    await expect(app.notice).toHaveText(message);
  }
  await app.drop("den.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n..T\n");
  await expect(app.title).toHaveText("den.map");
  expect(await app.rowsInAddress()).toEqual([".#.", "..#"]);
});

test("markup in a level stays text", async ({ app, page }) => {
  const name = "<b>gold</b>";
  await app.load({
    grid: [".K@kK$"],
    legend: { k: { key: name }, K: { lock: name } },
    consumable: [name],
  });
  await expect(page.locator("#route-keys")).toHaveText(name);
  await expect(page.locator("#check-detail")).toContainText(name);
  await app.paste(JSON.stringify({ grid: ["@$"], [name]: 1 }));
  await expect(app.notice).toContainText(name);
  await expect(page.locator("b", { hasText: "gold" })).toHaveCount(0);
});
