// The games' top canvas: the last vote, the signs of small nodes, and rings.
import { wipe } from "../shared/dom.js";
import { drawFocus } from "../shared/focus_layer.js";
import { drawRing, drawTag, REACH } from "../shared/glyphs.js";

/** @typedef {{ node: number, dotted?: boolean, tag?: string }} Ring */

const SMALLEST_WITH_SIGN = 12; // The player leaves the sign off a smaller node, but a game cannot do without it.

/**
 * @param {Context} context @param {Scene} scene @param {NodeLayer} nodes @param {number} step
 * @param {number[]} hovered @param {Ring[]} rings @param {boolean} showsVotes
 */
export function drawOverlay(context, scene, nodes, step, hovered, rings, showsVotes) {
  const { run, camera, palette } = scene;
  const { radius } = camera;
  if (showsVotes) drawFocus(context, scene, nodes, step, hovered);
  else wipe(context);
  run.labels.forEach((sign, node) => {
    if (!sign || radius >= SMALLEST_WITH_SIGN) return;
    const style = { fill: palette.of(sign), colour: palette.textOn(sign), size: 8 };
    drawTag(context, palette, sign > 0 ? "+" : "−", camera.x[node] + radius, camera.y[node] - radius, style);
  });
  for (const { node, dotted, tag } of rings) {
    const [x, y] = camera.point(node);
    drawRing(context, palette, x, y, REACH * radius + 3, dotted);
    const style = { fill: palette.ink, colour: palette.paper, size: 13 * palette.scale };
    if (tag) drawTag(context, palette, tag, x, y + REACH * radius + 2, style);
  }
}
