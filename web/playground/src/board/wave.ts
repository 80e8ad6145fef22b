import type { Wave } from "../engine/messages.ts";
import type { Pen } from "./pen.ts";

/** From the source of a wave to its front, as red, green and blue. */
const NEAR = [45, 212, 191] as const;
const FAR = [139, 124, 246] as const;
/** The front is this many steps deep, and ripples follow at this spacing. */
const FRONT = 3;
const RIPPLE = 4;

const layer = document.createElement("canvas");

/** Draws the cells that the wave has reached by `distance`, a pixel for each, scaled up. */
export function drawWave(pen: Pen, wave: Wave, distance: number, height: number, width: number) {
  const image = new ImageData(width, height);
  const ripple = Math.max(RIPPLE, wave.length / 24);
  wave.distances.forEach((reached, index) => {
    if (reached > distance + 1e-3) return;
    const share = reached / (wave.length || 1);
    const front = Math.max(0, 1 - (distance - reached) / FRONT);
    const at = 4 * wave.cells[index]!;
    for (const channel of [0, 1, 2] as const) {
      image.data[at + channel] = NEAR[channel] + share * (FAR[channel] - NEAR[channel]);
    }
    image.data[at + 3] = 135 + 35 * ((reached / ripple) % 1) + 80 * front;
  });
  layer.width = width;
  layer.height = height;
  layer.getContext("2d")!.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(layer, 0, 0);
}
