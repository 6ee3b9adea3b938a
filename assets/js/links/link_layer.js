// The topmost canvas: the predicted links, the user's answers, and the evidence for the selected link.
import { clamp, wipe } from "../shared/dom.js";
import { strokeEdge } from "../shared/edge_layers.js";
import { shortened } from "../shared/format.js";
import { drawArrow, drawGlyph, drawRing, drawTag } from "../shared/glyphs.js";
import { colourEntries } from "../shared/legend.js";
import { glyph, line, ring } from "../shared/legend_marks.js";
import { UNASKED, UNLABELLED } from "../shared/run.js";

/** @import { Link, Ranking } from "./ranking.js" */

const [DASHED, DOTTED] = [
  [2.6, 1.3],
  [1, 1.6],
]; // In line widths.
const SMALLEST_RADIUS = 5;

/**
 * @param {Context} context @param {Scene} scene @param {NodeLayer} nodes
 * @param {{ run: Ranking, selected: Link | null, pointed: Link | null, hovered: number[] }} state
 */
export function drawLinks(context, { camera, palette }, nodes, { run, selected, pointed, hovered }) {
  const { colours, directed, scope, closeUp } = run.data;
  const radius = Math.max(camera.radius, SMALLEST_RADIUS);
  const ringRadius = 1.15 * radius + 2;
  const width = clamp(camera.radius / 3.5, 1.8, 3.2) * palette.scale;
  const pointOf = (/** @type {number} */ node) => camera.point(run.places.get(node));
  const why = run.same(run.data.why?.link, selected) ? run.data.why : null;

  /** @param {number[]} ends @param {string} colour @param {number} thickness @param {number[]} dashes */
  const stroke = (ends, colour, thickness, dashes = [], pointing = directed) => {
    const gap = (/** @type {number} */ node) => (selected?.ends.includes(node) ? ringRadius + 2 : camera.radius);
    const [from, to] = ends.map((node, end) => between(pointOf(ends[0]), pointOf(ends[1]), gap(node))[end]);
    const [, neck] = between(from, to, pointing ? 4 + 2.4 * thickness : 0);
    context.beginPath();
    context.moveTo(...from);
    context.lineTo(...neck);
    Object.assign(context, { strokeStyle: colour, lineWidth: thickness });
    context.setLineDash(dashes.map((length) => length * thickness));
    context.stroke();
    context.setLineDash([]);
    if (pointing) drawArrow(context, colour, neck, to, thickness);
  };
  /** @param {Link} link @param {number} thickness */
  const draw = (link, thickness) => {
    const wrong = (link.answer ?? link.real) === false;
    const colour = wrong ? colours.wrong : colours.predicted;
    stroke(link.ends, colour, thickness, link.answer ? [] : wrong ? DOTTED : DASHED);
    if (link.answer === undefined) return;
    const [[x0, y0], [x1, y1]] = link.ends.map(pointOf);
    drawAnswer(context, palette, link.answer, colour, (x0 + x1) / 2, (y0 + y1) / 2);
  };

  wipe(context);
  Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1.5, globalAlpha: 0.5 });
  for (const node of hovered) for (const edge of run.edgesAt[node]) strokeEdge(context, run, camera, edge);
  context.globalAlpha = 1;
  const drawn = [...run.links, ...run.answered].filter((link) => run.isDrawn(link));
  for (const link of drawn) draw(link, width);
  // A line must not cross out a name.
  if (nodes.names === "inside") for (const place of run.names.keys()) nodes.draw(context, place, camera.radius);
  context.globalAlpha = 0.85;
  const paths = (why?.paths ?? []).filter((path) => path.every(([node]) => run.places.has(node)));
  for (const path of paths) {
    for (const [at, [node, , joint]] of path.slice(0, -1).entries()) {
      const step = [node, path[at + 1][0]];
      if (joint !== "←") stroke(step, palette.ink, 0.75 * width);
      if (joint === "←" || joint === "↔") stroke(step.reverse(), palette.ink, 0.75 * width);
    }
  }
  context.globalAlpha = 1;
  const raised = [pointed, selected].filter((link) => link && run.isDrawn(link));
  for (const link of raised) {
    stroke(link.ends, palette.paper, 2 * width + 3, [], false);
    draw(link, 2 * width);
  }

  const placeOf = (/** @type {number} */ node) => (run.places.has(node) ? [run.places.get(node)] : []);
  const ends = selected?.ends.flatMap(placeOf) ?? [];
  for (const place of [...paths.flat().flatMap(([node]) => placeOf(node)), ...hovered])
    nodes.draw(context, place, radius);
  for (const place of why?.shared.flatMap(([node]) => placeOf(node)) ?? []) {
    nodes.draw(context, place, radius);
    const [x, y] = camera.point(place);
    drawShared(context, colours.shared, x, y, radius + 1.5);
  }
  for (const place of ends) {
    drawRing(context, palette, ...camera.point(place), ringRadius);
    nodes.draw(context, place, radius);
  }
  if (nodes.names) return;
  const named = closeUp ? [...run.names.keys()] : [...new Set([...ends, ...[scope.node].flatMap(placeOf)])];
  const middle = ends.reduce((sum, place) => sum + camera.y[place], 0) / ends.length;
  for (const place of named) {
    const [x, y] = camera.point(place);
    const side = y > middle ? 1 : -1; // Away from the link.
    const style = { fill: palette.ink, colour: palette.paper, size: 11 };
    drawTag(context, palette, shortened(run.names[place], 16), x, y + side * (radius + 13), style);
  }
}

/** @param {Ranking} run @returns {LegendEntry[]} */
export function legendOf(run) {
  const { colours, secondKind, directed } = run.data;
  const scored = run.data.why?.link.real != null;
  /** @type {(colour: string, dashes: number[]) => Mark} */
  const link = (colour, dashes) => (context) =>
    line(
      context,
      colour,
      3,
      dashes.map((length) => 3 * length),
      1,
    );
  /** @type {(answer: boolean, text: string) => LegendEntry} */
  const answered = (answer, text) =>
    run.answered.some((each) => each.answer === answer && run.isDrawn(each)) && [
      (context, palette) => drawAnswer(context, palette, answer, answer ? colours.predicted : colours.wrong, 10, 10),
      text,
    ];
  /** @type {Mark} */
  const shared = (context, palette) => {
    drawGlyph(context, palette, { status: UNASKED, sign: 0, x: 10, y: 10, radius: 6 });
    drawShared(context, colours.shared, 10, 10, 7);
  };
  /** @type {LegendEntry[]} */
  const entries = [
    ...colourEntries(run),
    secondKind && [glyph(UNASKED), "first column"],
    secondKind && [glyph(UNLABELLED), "second column"],
    [(context, palette) => line(context, palette.muted, 1.2, [], 0.7), directed ? "known arc" : "known edge"],
    [link(colours.predicted, DASHED), scored ? "predicted, right" : "predicted link"],
    scored && [link(colours.wrong, DOTTED), "predicted, wrong"],
    answered(true, "you said true"),
    answered(false, "you said false"),
    [ring(false), "selected link's ends"],
    [(context, palette) => line(context, palette.ink, 2, [], 0.85), "path between them"],
    !secondKind && [shared, "shared neighbour"],
  ];
  return entries.filter(Boolean);
}

/** @param {Context} context @param {string} colour @param {number} x @param {number} y @param {number} radius */
function drawShared(context, colour, x, y, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 3, globalAlpha: 0.3 });
  context.fill();
  context.globalAlpha = 1;
  context.stroke();
}

/**
 * @param {Context} context @param {Palette} palette @param {boolean} answer @param {string} fill @param {number} x
 * @param {number} y
 */
function drawAnswer(context, palette, answer, fill, x, y) {
  drawTag(context, palette, answer ? "✓" : "✕", x, y, { fill, colour: "#fff", size: 11 });
}

/** The line from one point to another, less `gap` at each end if there is room. @param {Point} from @param {Point} to @param {number} gap @returns {Point[]} */
function between([x0, y0], [x1, y1], gap) {
  const share = Math.min(gap / (Math.hypot(x1 - x0, y1 - y0) || 1), 0.45);
  return [share, 1 - share].map((along) => [x0 + along * (x1 - x0), y0 + along * (y1 - y0)]);
}
