// The games' top canvas, the key under the graph, and pieces of their sentences.
import { element, freshContext, wipe } from "../player/dom.js";
import { MISTAKE_EDGE_OPACITY } from "../player/edge_layers.js";
import { drawFocus } from "../player/focus_layer.js";
import { signClass, signed } from "../player/format.js";
import { REACH, drawGlyph, drawRing, drawTag } from "../player/glyphs.js";

const SIZE = 20;
const SMALLEST_WITH_SIGN = 12; // The player leaves the sign off a smaller node, but a game cannot do without it.

export const strong = (text) => element("strong", "", text);
export const label = (sign) => element("strong", signClass(sign), signed(sign));
export const enable = (button, enabled) => button.setAttribute("aria-disabled", !enabled);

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

const line = (context, strokeStyle, lineWidth, dashes, globalAlpha) => {
  Object.assign(context, { strokeStyle, lineWidth, globalAlpha });
  context.setLineDash(dashes);
  context.moveTo(0, SIZE / 2);
  context.lineTo(SIZE, SIZE / 2);
  context.stroke();
};
export const glyph = (status, sign = 0) => (context, palette) =>
  drawGlyph(context, palette, { status, sign, x: SIZE / 2, y: SIZE / 2, radius: 6 });
export const swatch = (sign) => (context, palette) => {
  context.fillStyle = palette.of(sign);
  context.roundRect(2, 5, 16, 10, 3);
  context.fill();
};
export const cutEdge = (context, palette) => line(context, palette.cut, 2.5, [5, 2.5], 1);
export const insideEdge = (context, palette) => line(context, palette.ink, 7, [], MISTAKE_EDGE_OPACITY);

export function fillKey(list, entries, palette) {
  const item = ([draw, text]) => {
    const canvas = element("canvas");
    draw(freshContext(canvas, SIZE, SIZE), palette);
    return element("li", "", canvas, text);
  };
  list.replaceChildren(...entries.map(item));
}
