import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

import { expect } from "@playwright/test";

import { test } from "./playground.ts";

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
  expect(await app.level()).toEqual(LEVEL);
});

test("a dropped file opens, and downloads as it was", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "cave.json"));
    return data;
  }, JSON.stringify(LEVEL));
  await app.board.dispatchEvent("drop", { dataTransfer });
  await expect(page.locator("#title")).toHaveText("cave.json");
  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Download")]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual(LEVEL);
});

test("a bad level shows its message and keeps the drawing", async ({ app, page }) => {
  const before = await app.level();
  await app.paste("@.\n.%");
  await expect(app.notice).toContainText("line 2, column 2");
  await app.paste(".".repeat(600));
  await expect(app.notice).toContainText("at most 512");

  await app.press("Open");
  await page.getByLabel("The level as text").fill('{"grid": ["@$"], "gaol": "exit"}');
  await app.press("Load");
  await expect(page.locator("#editor-error")).toContainText('"gaol"');
  await app.press("Cancel");

  await page.goto("/#level=cut-short");
  await expect(app.notice).toContainText("damaged");
  await page.goto(`/#level=${deflateSync(".".repeat(9 << 20)).toString("base64url")}`);
  await expect(app.notice).toContainText("too long");
  expect(await app.level()).toEqual(before);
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
