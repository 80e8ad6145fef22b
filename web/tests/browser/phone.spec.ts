import { expect, type Page } from "@playwright/test";

import { field, test } from "./playground.ts";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

type Place = [x: number, y: number];

/** Fingers rest, and then move in straight lines. The events carry their own times. */
async function touch(page: Page, restSeconds: number, ...ways: [Place, Place][]): Promise<void> {
  const device = await page.context().newCDPSession(page);
  const began = Date.now() / 1000;
  const send = (type: "touchStart" | "touchMove" | "touchEnd", share: number, seconds: number) => {
    const touchPoints = (type === "touchEnd" ? [] : ways).map(([from, to], id) => ({
      id,
      x: from[0] + share * (to[0] - from[0]),
      y: from[1] + share * (to[1] - from[1]),
    }));
    return device.send("Input.dispatchTouchEvent", {
      type,
      touchPoints,
      timestamp: began + seconds,
    });
  };
  await send("touchStart", 0, 0);
  for (const share of [0.25, 0.5, 0.75, 1])
    await send("touchMove", share, restSeconds + share / 10);
  await send("touchEnd", 1, restSeconds + 1);
}

test("a tap paints, a held finger draws, and a swipe scrolls", async ({ app, page }) => {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await app.load("@...$\n.....\n.....");
  await page.touchscreen.tap(...(await app.at(0, 2)));
  await expect(app.route).toHaveText("Cost 6");
  await touch(page, 0.5, [await app.at(2, 1), await app.at(0, 1)]);
  await expect(app.route).toHaveText("No route");
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await touch(page, 0, [await app.at(2, 3), await app.at(0, 3)]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  expect((await app.level()).grid).toEqual(["@##.$", ".#...", ".#..."]);
});

test("two fingers zoom and leave no mark, and one then pans", async ({ app, page }) => {
  await app.load(field(60));
  const before = await app.fragment();
  const [x, y] = await app.at(30, 30);
  await touch(
    page,
    0,
    [
      [x - 20, y],
      [x - 120, y],
    ],
    [
      [x + 20, y],
      [x + 120, y],
    ],
  );
  await expect.poll(async () => (await app.at(30, 31))[0] - x).toBeGreaterThan(10);
  await touch(page, 0, [
    [x, y],
    [x - 100, y],
  ]);
  await expect.poll(async () => (await app.at(30, 30))[0]).toBeLessThan(x - 50);
  expect(await app.fragment()).toBe(before);
});

test("a tapped example comes into view", async ({ app, page }) => {
  await page.getByRole("button", { name: "The ledge" }).tap();
  await expect(app.title).toHaveText("The ledge");
  await expect(app.board).toBeInViewport({ ratio: 0.99 });
});
