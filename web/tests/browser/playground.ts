import { test as base, expect, type Page } from "@playwright/test";

/** The page, as a user works it. */
export class Playground {
  readonly route;
  readonly verdict;
  readonly notice;
  readonly board;

  constructor(readonly page: Page) {
    this.route = page.locator("#route-headline");
    this.verdict = page.locator("#check-headline");
    this.notice = page.locator("#notice-text");
    this.board = page.locator("#board");
  }

  async open(address = "/"): Promise<void> {
    await this.page.goto(address);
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

  /** Pastes a good level, and waits until it shows. */
  async load(level: string | object): Promise<void> {
    await this.paste(typeof level === "string" ? level : JSON.stringify(level));
    await expect(this.page.locator("#title")).toHaveText("Pasted level");
  }

  /** The middle of a cell, on the screen. */
  async at(row: number, col: number): Promise<[number, number]> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    const { x, y, width } = (await this.board.boundingBox())!;
    const side = width / Number(await this.page.locator("#cols").inputValue());
    return [x + (col + 0.5) * side, y + (row + 0.5) * side];
  }

  async paint(tool: string, row: number, col: number): Promise<void> {
    await this.choose(tool);
    await this.page.mouse.click(...(await this.at(row, col)));
  }

  /** The level as the text editor shows it. */
  async level(): Promise<{ grid: string[] }> {
    await this.press("Open");
    await expect(this.page.getByRole("dialog")).toBeVisible();
    const text = await this.page.getByLabel("The level as text").inputValue();
    await this.press("Cancel");
    return JSON.parse(text) as { grid: string[] };
  }

  picture(): Promise<string> {
    return this.board.evaluate(async (canvas: HTMLCanvasElement) => {
      await new Promise(requestAnimationFrame);
      return canvas.toDataURL();
    });
  }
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
