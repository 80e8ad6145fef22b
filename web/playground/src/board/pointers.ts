// Painting with a mouse, a finger or a pen.
import type { Board } from "./board.ts";
import { ERASER, type Painter } from "./painter.ts";

/** A finger that rests for this long, within this many pixels, draws. Any other scrolls. */
const HOLD_MS = 400;
const HOLD_PIXELS = 8;

function watchMouse({ canvas, view }: Board, painter: Painter): void {
  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse" || (event.button !== 0 && event.button !== 2)) return;
    canvas.setPointerCapture(event.pointerId);
    painter.begin(view.cellAt(event), true, event.button === 2 ? ERASER : undefined);
  });
}

function watchFingers({ canvas, view }: Board, painter: Painter): void {
  /** A touch that may yet be a tap, a stroke or a swipe. */
  let press: PointerEvent | undefined;
  const isHeld = (event: Event) => press && event.timeStamp - press.timeStamp >= HOLD_MS;
  const begin = () => {
    if (press) painter.begin(view.cellAt(press), true);
    press = undefined;
  };
  canvas.addEventListener("pointerdown", (event) => {
    press = event.pointerType !== "mouse" && event.isPrimary ? event : undefined;
    // A second finger makes a pinch, which should leave no mark.
    if (!event.isPrimary) painter.abandon();
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!press) return;
    const strayed = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (isHeld(event)) begin();
    else if (strayed > HOLD_PIXELS) press = undefined;
  });
  canvas.addEventListener("pointerup", (event) => {
    if (isHeld(event)) begin();
  });
  // The browser knows a tap from a touch that only stops the scrolling.
  canvas.addEventListener("click", () => {
    begin();
    painter.finish();
  });
  canvas.addEventListener("pointercancel", () => {
    press = undefined;
  });
  const keepFromScrolling = (event: TouchEvent) => {
    if (painter.isDragging && event.cancelable) event.preventDefault();
  };
  canvas.addEventListener("touchmove", keepFromScrolling, { passive: false });
}

export function watchPointers(board: Board, painter: Painter): void {
  const { canvas, view } = board;
  // These two begin a drag. What follows goes on with it, and so must listen after them.
  watchMouse(board, painter);
  watchFingers(board, painter);
  canvas.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (painter.isDragging) painter.extendTo(view.cellAt(event));
    else painter.point(view.cellAt(event));
  });
  canvas.addEventListener("pointerup", painter.finish.bind(painter));
  canvas.addEventListener("pointercancel", painter.abandon.bind(painter));
  canvas.addEventListener("pointerleave", () => {
    painter.point(undefined);
  });
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
}
