import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";

import { test as base, expect, type Page } from "@playwright/test";
import type { LevelForm } from "leewave";

/** The page, as a user works it. */
export class Playground {
  readonly route;
  readonly verdict;
  readonly notice;
  readonly board;
  readonly title;

  constructor(readonly page: Page) {
    this.route = page.locator("#route-headline");
    this.verdict = page.locator("#check-headline");
    this.notice = page.locator("#notice-text");
    this.board = page.locator("#board");
    this.title = page.locator("#title");
  }

  async open(address = "/"): Promise<void> {
    await this.page.goto(address);
    await expect(this.verdict).not.toBeEmpty();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await expect(this.verdict).not.toBeEmpty();
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole("radio", { name, exact: true }).check();
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async drop(name: string, contents: string | Uint8Array): Promise<void> {
    await this.dropAll({ [name]: contents });
  }

  async dropAll(files: Record<string, string | Uint8Array>): Promise<void> {
    const sent = Object.entries(files).map(
      ([name, contents]) => [name, [...Buffer.from(contents)]] as const,
    );
    const dataTransfer = await this.page.evaluateHandle((received) => {
      const data = new DataTransfer();
      for (const [name, bytes] of received)
        data.items.add(new File([Uint8Array.from(bytes)], name));
      return data;
    }, sent);
    await this.board.dispatchEvent("drop", { dataTransfer });
  }

  /** Pastes a good level other than the present one, and waits until it shows. */
  async load(level: string | object): Promise<void> {
    const before = await this.fragment();
    await this.paste(typeof level === "string" ? level : JSON.stringify(level));
    await expect.poll(() => this.fragment()).not.toBe(before);
  }

  fragment(): Promise<string> {
    return this.page.evaluate(() => location.hash);
  }

  /** The rows that the address holds at this moment. */
  async rowsInAddress(): Promise<string[]> {
    const packed = Buffer.from((await this.fragment()).replace("#level=", ""), "base64url");
    return (JSON.parse(inflateSync(packed).toString()) as { grid: string[] }).grid;
  }

  /** The middle of a cell, on the screen. */
  async at(row: number, col: number): Promise<[number, number]> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    const { x, y, width, height } = (await this.page.locator("#extent").boundingBox())!;
    const side = width / Number(await this.page.locator("#cols").inputValue());
    // The names of floors take room at the top.
    const rows = Number(await this.page.locator("#rows").inputValue());
    return [x + (col + 0.5) * side, y + height - (rows - row - 0.5) * side];
  }

  async paint(tool: string, row: number, col: number): Promise<void> {
    await this.choose(tool);
    await this.page.mouse.click(...(await this.at(row, col)));
  }

  async drag(...cells: [number, number][]): Promise<void> {
    for (const [index, cell] of cells.entries()) {
      await this.page.mouse.move(...(await this.at(...cell)));
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The level as the text editor shows it. */
  async level(): Promise<LevelForm> {
    await this.press("Open");
    await expect(this.page.getByRole("dialog")).toBeVisible();
    const text = await this.page.getByLabel("The level as text").inputValue();
    await this.press("Cancel");
    return JSON.parse(text) as LevelForm;
  }

  /** The colour that the board shows at a place, which may lie between the middles of cells. */
  async colourAt(row: number, col: number): Promise<string> {
    return this.board.evaluate(
      (canvas: HTMLCanvasElement, [x, y]) => {
        const { left, top, width } = canvas.getBoundingClientRect();
        const scale = canvas.width / width;
        // Reading the board's own canvas again and again would make the browser warn.
        const pen = new OffscreenCanvas(1, 1).getContext("2d")!;
        pen.drawImage(canvas, -Math.floor((x - left) * scale), -Math.floor((y - top) * scale));
        return pen.getImageData(0, 0, 1, 1).data.join();
      },
      await this.at(row, col),
    );
  }

  picture(): Promise<string> {
    return this.board.evaluate(async (canvas: HTMLCanvasElement) => {
      await new Promise(requestAnimationFrame);
      return canvas.toDataURL();
    });
  }
}

/** A file from the folder examples/. */
export function example(name: string): Buffer {
  return readFileSync(new URL(`../../../examples/${name}`, import.meta.url));
}

/** An open level with a start in its first cell and an exit in its last. */
export function field(side: number): string {
  return `@${".".repeat(side * side - 2)}$`.match(new RegExp(`.{${side}}`, "g"))!.join("\n");
}

/** Every test starts on the open page, and fails on an error in it or a request to another host. */
export const test = base.extend<{ app: Playground }>({
  app: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on(
      "request",
      (request) => request.url().includes(baseURL!) || faults.push(request.url()),
    );
    const app = new Playground(page);
    await app.open();
    await use(app);
    expect(faults).toEqual([]);
  },
});
