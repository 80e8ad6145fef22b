import { expect } from "@playwright/test";

import { test } from "./playground.ts";

test("a stroke is in the address as it ends, so a reload keeps it", async ({ app, page }) => {
  // This listens after the page, in the same event.
  const atRelease = page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("pointerup", () => {
          resolve(location.hash);
        });
      }),
  );
  await app.drag([1, 1], [1, 2]);
  await app.reload();
  expect(await atRelease).toBe(await app.fragment());
  expect((await app.level()).grid[1]).toBe("###...#.......#.....#");
  await expect(app.title).toHaveText("The keep");
});

test("an edit is kept while the browser refuses to change the address", async ({ app, page }) => {
  await app.load("@...$");
  const refuse = (throws: boolean) => {
    history.replaceState = () => {
      if (throws) throw new DOMException("too often", "SecurityError");
    };
  };
  await page.evaluate(refuse, true);
  await app.drag([0, 1]);
  await app.reload();
  expect(await app.rowsInAddress()).toEqual(["@#..$"]);

  await page.evaluate(refuse, false);
  await app.drag([0, 2]);
  await page.evaluate(() => Reflect.deleteProperty(history, "replaceState"));
  await expect.poll(() => app.rowsInAddress()).toEqual(["@##.$"]);
});

test("Back, Forward, undo and the gallery keep the address and the board together", async ({
  app,
  page,
}) => {
  await app.press("The ledge");
  expect(await app.fragment()).toBe("#example=ledge");
  await app.drag([1, 1]);
  const painted = await app.fragment();
  await app.press("Islands");
  expect(await app.fragment()).toBe("#example=islands");
  await app.reload();

  await page.goBack();
  await expect(app.title).toHaveText("The ledge");
  expect(await app.fragment()).toBe(painted);
  expect((await app.level()).grid[1]).toMatch(/^##\./);
  await page.goBack();
  await expect(app.title).toHaveText("The keep");
  await page.goForward();
  await expect(app.title).toHaveText("The ledge");
  await app.press("Undo");
  expect(await app.fragment()).toBe("#example=keep");

  await app.press("Islands");
  await page.goto("/#");
  await expect(app.title).toHaveText("The keep");
});

test("links that version 0.1 made open whole", async ({ app, page }) => {
  await page.goto(
    "/#level=eJxFj0EOgkAMRe9S3UkmYmJMWBA9BzGmQDOOjgyZGaOGwH24ABfgYrYsdNPF6__NawfamxqyAo5qHod0lSpIQKHK1Tyd1nBOwJKmhiMdpDJa5yNayCBEND5An0Au3DV0eeGHF97oaxQ-CK9ciJDt1J7BPAq5k6S0s7WE5kmYddX9B5m68kZVDCzWAXK_2CYHdjHhf6CUtsWSFpkWPUHPkco14fnA0pJ8hfKBdosw18KG3obdvvvbTv4",
  );
  await expect(app.route).toHaveText("Cost 10.5");
  expect(await app.level()).toEqual({
    grid: ["@.é~1#1.", ".a.>.öA$"],
    legend: {
      é: { key: "gold" },
      ö: { lock: "gold" },
      "~": { cost: 2.5 },
      "1": { portal: "stairs" },
      ">": { one_way: "right" },
    },
    objects: [{ at: [0, 7], is: { key: "b" }, label: "spare" }],
    consumable: ["a"],
    goal: "keys+exit",
  });

  await page.goto("/#level=eJyrVkovykxRsopWctDT01PSUdKDUypKsbUAfQwHKQ&moves=8");
  await expect(app.route).toHaveText("Cost 3.83");
  expect(await app.level()).toEqual({ grid: ["@...", "....", "...$"], moves: 8 });

  // Terrain, painted on a wide door.
  await page.goto(
    "/#level=eJxFjLEOwjAQQ__FMJ4qKEyZ-I-qQxqiKhAaqdcujdJvx2EoN1iyfc8Z4xyeMB0ettmbMwSn36EXRD_6iWXGXsUlXWDupQjS8PJuUXIZlmF3kZaAhs3TXOVGE7RCMbk3DCyIHb__-thk4tKk68cOsW6Q6MsXJZovFQ",
  );
  await expect(app.route).toHaveText("Cost 8");
  await page.goto("/#example=marsh");
  await expect(app.route).toHaveText("Cost 34.21");
});
