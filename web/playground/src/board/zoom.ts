// The ways to zoom and pan, beside the scrolling that the browser does by itself.
import { box, button, isTyping } from "../dom.ts";
import type { Point, View } from "./view.ts";

const STEP = 2;
/** A wheel zooms by one step for this many pixels, and by no more for one event. */
const WHEEL_PIXELS = 120;
const MIDDLE_BUTTON = 4;

function watchMouse(view: View, area: HTMLElement): void {
  const onWheel = (event: WheelEvent) => {
    // A pinch on a touchpad arrives as this too.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    view.zoomBy(STEP ** Math.max(-1, Math.min(-event.deltaY / WHEEL_PIXELS, 1)), event);
  };
  area.addEventListener("wheel", onWheel, { passive: false });
  area.addEventListener("pointerdown", (event) => {
    if (event.buttons === MIDDLE_BUTTON) area.setPointerCapture(event.pointerId);
  });
  // The middle button would also start the browser's own scrolling, or paste.
  for (const type of ["mousedown", "mouseup"] as const) {
    area.addEventListener(type, (event) => {
      if (event.button === 1) event.preventDefault();
    });
  }
  area.addEventListener("pointermove", (event) => {
    if (event.buttons === MIDDLE_BUTTON) view.panBy(-event.movementX, -event.movementY);
  });
}

function watchPinch(view: View, area: HTMLElement): void {
  let last: (Point & { spread: number }) | undefined;
  const onTouch = (event: TouchEvent) => {
    const [one, other] = Array.from(event.touches);
    const before = last;
    last = one &&
      other && {
        clientX: (one.clientX + other.clientX) / 2,
        clientY: (one.clientY + other.clientY) / 2,
        spread: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1,
      };
    if (!last || !before || event.type !== "touchmove" || !event.cancelable) return;
    event.preventDefault();
    view.zoomBy(last.spread / before.spread, before);
    view.panBy(before.clientX - last.clientX, before.clientY - last.clientY);
  };
  for (const type of ["touchstart", "touchmove", "touchend"] as const) {
    area.addEventListener(type, onTouch, { passive: false });
  }
}

export function watchZoom(view: View): void {
  button("zoom-in").onclick = () => {
    view.zoomBy(STEP);
  };
  button("zoom-out").onclick = () => {
    view.zoomBy(1 / STEP);
  };
  button("zoom-fit").onclick = view.fit.bind(view);
  const buttonOfKey = new Map(
    Object.entries({ "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "zoom-fit" }),
  );
  document.addEventListener("keydown", (event) => {
    const id = buttonOfKey.get(event.key);
    if (id && !isTyping(event) && !event.ctrlKey && !event.metaKey) button(id).click();
  });
  watchMouse(view, box("scroller"));
  watchPinch(view, box("scroller"));
}
