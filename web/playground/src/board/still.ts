import type { Colours } from "./colours.ts";
import { drawGround, drawLakeSign, lakesIn, type Stacks } from "./ground.ts";
import { inCell } from "./pen.ts";
import { drawBlock, drawItems } from "./tiles.ts";

/** Draws a whole grid at rest, with `side` pixels for each cell: a thumbnail, or a brush. */
export function drawStill(
  canvas: HTMLCanvasElement,
  stacks: Stacks,
  width: number,
  side: number,
  colours: Colours,
): void {
  const height = stacks.length / width;
  canvas.width = width * side;
  canvas.height = height * side;
  const pen = canvas.getContext("2d")!;
  pen.scale(side, side);
  drawGround(pen, stacks, width, { top: 0, left: 0, bottom: height, right: width }, colours);
  for (const lake of lakesIn(stacks, width)) drawLakeSign(pen, lake);
  stacks.forEach((stack, index) => {
    inCell(pen, [Math.floor(index / width), index % width], () => {
      drawItems(pen, stack, { colours, flags: () => 0, agent: colours.route });
      if (stack[0] === "block") drawBlock(pen, colours);
    });
  });
}
