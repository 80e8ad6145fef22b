import type { Drawing } from "./drawing.ts";
import type { Original, Sheet } from "./sheet.ts";

const MOST_SHEETS = 200;

/** A run of edits that is one step of undo, such as a stroke. Each is an object of its own. */
export interface Gesture {
  /** True for a drag, which changes too fast for the address and always comes to an end. */
  readonly isDrag: boolean;
}

/**
 * The level, with undo and redo. Everything else on the page, and its address, follows `current`.
 * A gesture's draft becomes a step when the gesture finishes, or when anything else is done.
 */
export class History {
  #sheets: Sheet[];
  #index = 0;
  #draft: { sheet: Sheet; gesture: Gesture } | undefined;

  constructor(
    first: Original,
    private readonly onChange: () => void,
  ) {
    this.#sheets = [{ drawing: first.drawing, original: first }];
  }

  get current(): Sheet {
    return this.#draft?.sheet ?? this.#sheets[this.#index]!;
  }

  get drawing(): Drawing {
    return this.current.drawing;
  }

  get isDragging(): boolean {
    return this.#draft?.gesture.isDrag ?? false;
  }

  get canUndo(): boolean {
    return this.#draft !== undefined || this.#index > 0;
  }

  get canRedo(): boolean {
    return this.#draft === undefined && this.#index < this.#sheets.length - 1;
  }

  /** Opens another level. Undo brings back the one before. */
  open(original: Original): void {
    this.#commit({ drawing: original.drawing, original });
  }

  edit(changes: Partial<Drawing>): void {
    this.#commit({ ...this.current, drawing: { ...this.drawing, ...changes } });
  }

  draft(gesture: Gesture, drawing: Drawing): void {
    if (this.#draft?.gesture !== gesture) this.#keepDraft();
    const before = this.#sheets[this.#index]!;
    this.#draft =
      drawing === before.drawing ? undefined : { sheet: { ...before, drawing }, gesture };
    this.onChange();
  }

  finish(gesture: Gesture): void {
    if (this.#draft?.gesture !== gesture) return;
    this.#keepDraft();
    this.onChange();
  }

  /** Takes back what the gesture has drafted. */
  abandon(gesture: Gesture): void {
    if (this.#draft?.gesture !== gesture) return;
    this.#draft = undefined;
    this.onChange();
  }

  undo(): void {
    this.#keepDraft();
    if (this.canUndo) this.#index--;
    this.onChange();
  }

  redo(): void {
    if (this.canRedo) this.#index++;
    this.onChange();
  }

  #commit(sheet: Sheet): void {
    this.#keepDraft();
    this.#push(sheet);
    this.onChange();
  }

  #keepDraft(): void {
    if (this.#draft) this.#push(this.#draft.sheet);
    this.#draft = undefined;
  }

  #push(sheet: Sheet): void {
    this.#sheets = [...this.#sheets.slice(0, this.#index + 1), sheet].slice(-MOST_SHEETS);
    this.#index = this.#sheets.length - 1;
  }
}
