// The files of Tiled and LDtk.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { deflateSync, gzipSync } from "node:zlib";

import { expect } from "@playwright/test";

import { example, test } from "./playground.ts";

const tiled = (...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, example(`tiled/${name}`)]));

/** A corridor of six cells: a start, an exit in the fourth, and a wall in the last. */
function corridor({ data = '<data encoding="csv">0,0,0,0,0,1</data>', things = "" }): string {
  return `<map orientation="orthogonal" width="6" height="1" tilewidth="1" tileheight="1">
    <tileset firstgid="1" tilewidth="1" tileheight="1"/>
    <layer name="Walls" width="6" height="1">${data}</layer>
    <objectgroup name="Things">
      <object id="1" type="Player" x="0" y="0" width="1" height="1"/>
      <object id="2" type="Exit" x="3" y="0" width="1" height="1"/>${things}
    </objectgroup>
  </map>`;
}

const thingAt = (x: number, name = "Statue") =>
  `<object id="${x + 10}" type="${name}" x="${x}" y="0" width="1" height="1"/>`;

test("a map opens with its tileset and legend, and only then is the reader fetched", async ({
  app,
  page,
  context,
}) => {
  const fetched: string[] = [];
  context.on("request", (request) => fetched.push(request.url()));
  await app.reload();
  await app.load("@.$");
  expect(fetched.join()).not.toContain(".wasm");
  await app.press("Open");
  const names = ["legend.json", "tiles.png", "keep.tmx", "tiles.tsx", "door.tx"];
  const folder = fileURLToPath(new URL("../../../examples/tiled/", import.meta.url));
  await page.locator("#file").setInputFiles(names.map((name) => folder + name));
  await expect(app.title).toHaveText("keep.tmx");
  await expect(app.verdict).toHaveText("No softlock");
  expect(fetched.join()).toContain(".wasm");
  const level = await app.level();
  expect(level.consumable).toContain("red");

  const command = process.env.LEEWAVE_COMMAND;
  if (!command) return;
  const native = spawnSync(command, ["convert", "keep.tmx", "--legend", "legend.json"], {
    cwd: folder,
  });
  expect({
    ...(JSON.parse(String(native.stdout)) as object),
    consumable: level.consumable,
  }).toEqual(level);
});

test("linked maps open as the floors of one level, from the one with the start", async ({
  app,
}) => {
  const dungeon = (version: string, ...floors: string[]) => ({
    "tiles.tsx": example("tiled-dungeon/tiles.tsx"),
    ...Object.fromEntries(
      floors.map((name) => [`${name}.tmx`, example(`tiled-dungeon/${version}/${name}.tmx`)]),
    ),
  });
  await app.dropAll(dungeon("sound", "cellar", "hall"));
  await expect(app.notice).toHaveText(/tower.*missing; drop it here too$/);
  await expect(app.title).toHaveText("The keep");
  await app.dropAll(dungeon("sound", "tower"));
  await expect(app.title).toHaveText("hall.tmx");
  await expect(app.verdict).toHaveText("No softlock");
  expect((await app.level()).floors?.map(({ name }) => name)).toEqual(["hall", "cellar", "tower"]);
  await app.dropAll(dungeon("softlock", "cellar", "hall", "tower"));
  await expect(app.verdict).toHaveText("Softlock");
});

test("of a project with several games, the chosen one opens", async ({ app, page }) => {
  const layer = { __gridSize: 1, __cWid: 5, __cHei: 1 };
  const entity = (name: string, x: number) => ({
    __identifier: name,
    px: [x, 0],
    width: 1,
    height: 1,
    __pivot: [0, 0],
  });
  const level = (identifier: string, exit: number) => ({
    identifier,
    worldX: -1,
    worldY: -1,
    pxWid: 5,
    pxHei: 1,
    layerInstances: [
      {
        ...layer,
        __identifier: "Things",
        __type: "Entities",
        entityInstances: [entity("Player", 0), entity("Exit", exit)],
      },
      { ...layer, __identifier: "Walls", __type: "IntGrid", intGridCsv: [0, 0, 0, 0, 1] },
    ],
  });
  const levels = [level("Near", 1), level("Far", 3)];
  const project = {
    jsonVersion: "1.5.3",
    worldLayout: "LinearHorizontal",
    defs: { layers: [] },
    levels,
  };
  await app.drop("two.ldtk", JSON.stringify(project));
  await page.getByLabel("The game to open").selectOption("World/Far");
  await app.press("Open it");
  await expect(app.route).toHaveText("Cost 3");
});

test("a missing tileset is named, and can be dropped afterwards", async ({ app }) => {
  await app.dropAll(tiled("tiles.tsx"));
  await expect(app.notice).toContainText("together with its Tiled or LDtk map");
  await app.dropAll(tiled("keep.tmx", "door.tx"));
  await expect(app.notice).toHaveText(/tiles\.tsx is missing; drop it here too/);
  await expect(app.title).toHaveText("The keep");
  await app.dropAll(tiled("tiles.tsx"));
  await expect(app.title).toHaveText("keep.tmx");
});

test("a verdict that depends on a guess is a question, which a legend answers", async ({
  app,
  page,
}) => {
  const [legend, question] = [page.getByLabel("The legend"), page.locator("#question-text")];
  await app.dropAll({
    "hall.tmx": corridor({ things: thingAt(1, "&lt;b&gt;Statue") + thingAt(2, "Mud") }),
    "rules.json": '{"legend": {"class:Mud": {"cost": 5}}}',
  });
  await expect(question).toContainText("depends on class <b>Statue");
  await expect(app.title).toHaveText("The keep");
  const suggested = await legend.inputValue();
  await legend.fill(suggested.replace('"wall"', '"wal"'));
  await app.press("Open with this legend");
  await expect(page.locator("#question-error")).toContainText('"wal"');
  await legend.fill(suggested.replace('"wall"', '"ignore"'));
  await app.press("Open with this legend");
  await expect(app.route).toHaveText("Cost 7");
  await expect(app.verdict).toHaveText("No softlock");
  await expect(question).toBeHidden();
});

test("an edited map does not pass while something in it is unexplained", async ({ app, page }) => {
  await app.drop("hall.tmx", corridor({ things: thingAt(4) }));
  await expect(page.locator("#blurb")).toContainText("class:Statue");
  await app.reload();
  await expect(app.verdict).toHaveText("No softlock");
  await app.paint("Terrain", 0, 1);
  await expect(app.verdict).toHaveText("Not known");
  await expect(page.locator("#check-detail")).toContainText("a guess about class:Statue");
  await app.paint("Wall", 0, 1);
  await expect(app.verdict).toHaveText("Unsolvable");
});

test("a map with an open question can be looked at, and does not pass", async ({ app, page }) => {
  const keyForExit = corridor({}).replace('type="Exit"', 'type="Key" name="red"');
  const maps = { "class:Statue": corridor({ things: thingAt(1) }), "the goal": keyForExit };
  for (const [guess, map] of Object.entries(maps)) {
    await app.drop("hall.tmx", map);
    await app.press("Only show the map");
    await expect(page.locator("#question")).toBeHidden();
    await app.reload();
    await expect(page.locator("#check-detail")).toContainText(`a guess about ${guess}`);
    await expect(app.verdict).toHaveText("Not known");
  }
  await page.getByLabel("Goal").selectOption("keys");
  await expect(app.verdict).toHaveText("No softlock");
});

test("packed layers are read, and damaged files are refused", async ({ app }) => {
  const tiles = Buffer.from(Uint32Array.of(0, 0, 0, 0, 0, 1).buffer);
  // A frame of one segment, with one last block that is stored as it is.
  const zstd = (bytes: Buffer) =>
    Buffer.concat([
      Buffer.of(
        0x28,
        0xb5,
        0x2f,
        0xfd,
        0x20,
        bytes.length,
        (bytes.length << 3) | 1,
        bytes.length >> 5,
        0,
      ),
      bytes,
    ]);
  const packed = (how: string, bytes: Buffer) =>
    corridor({
      data: `<data encoding="base64" compression="${how}">${bytes.toString("base64")}</data>`,
    });
  for (const [how, pack] of Object.entries({ zlib: deflateSync, gzip: gzipSync, zstd })) {
    await app.drop(`${how}.tmx`, packed(how, pack(tiles)));
    await expect(app.title).toHaveText(`${how}.tmx`);
    expect((await app.level()).grid[0]).toMatch(/^[^#]{5}#$/);
    const damaged = { long: pack(Buffer.alloc(28)), short: pack(Buffer.alloc(16)), junk: tiles };
    for (const [name, bytes] of Object.entries(damaged)) {
      await app.drop(`${name}.tmx`, packed(how, bytes));
      await expect(app.notice).toHaveText(new RegExp(`^${name}.tmx: .*tile data is damaged`));
    }
  }
  await app.drop("cut.tmx", corridor({}).slice(0, -20));
  await expect(app.notice).toHaveText(/^cut\.tmx:\d+:\d+: this XML is cut short/);
  await app.drop("empty.ldtk", '{"jsonVersion": "1.5.3", "levels": []}');
  await expect(app.notice).toHaveText(/^empty\.ldtk: /);
  await expect(app.title).toHaveText("zstd.tmx");
});
