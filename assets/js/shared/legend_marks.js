// The marks of a key, and the list that shows them. A mark is a function of a context and the palette.
import { element, svgElement } from "./dom.js";
import { MISTAKE_EDGE_OPACITY } from "./edge_layers.js";
import { drawArrow, drawGlyph, drawRing } from "./glyphs.js";
import { WRONG } from "./run.js";
import { SvgContext } from "./svg_context.js";

const SIZE = 20;
const MIDDLE = SIZE / 2;

export const glyph = (status) => (context, palette) =>
  drawGlyph(context, palette, { status, sign: 0, x: MIDDLE, y: MIDDLE + (status === WRONG), radius: 6 });
export const ring = (dotted) => (context, palette) => drawRing(context, palette, MIDDLE, MIDDLE, 7.5, dotted);
export const swatch = (sign) => (context, palette) => {
  context.fillStyle = palette.of(sign);
  context.roundRect(2, 5, 16, 10, 3);
  context.fill();
};
export const arrow = (context, palette) => drawArrow(context, palette.muted, [0, MIDDLE], [SIZE, MIDDLE], 2.5);
export const cutEdge = (context, palette) => line(context, palette.cut, 2.5, [5, 2.5], 1);
export const insideEdge = (context, palette) => line(context, palette.ink, 7, [], MISTAKE_EDGE_OPACITY);

function line(context, strokeStyle, lineWidth, dashes, globalAlpha) {
  Object.assign(context, { strokeStyle, lineWidth, globalAlpha });
  context.setLineDash(dashes);
  context.moveTo(0, MIDDLE);
  context.lineTo(SIZE, MIDDLE);
  context.stroke();
}

/** Each entry is a mark, its text and, if it needs one, its meaning. */
export function listMarks(list, entries, palette) {
  const item = ([draw, text, title = ""]) => {
    const context = new SvgContext(); // A canvas would be a layer of its own, which every frame of the page pays for.
    draw(context, palette);
    const mark = svgElement("svg", { class: "key-mark", viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": true }, context.group);
    return Object.assign(element("li", "", mark, text), { title });
  };
  list.replaceChildren(...entries.map(item));
}
