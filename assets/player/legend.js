// The key under the graph, drawn with the graph's own marks.
import { element, freshContext } from "./dom.js";
import { MISTAKE_EDGE_OPACITY } from "./edge_layers.js";
import { labelName } from "./format.js";
import { drawArrow, drawGlyph, drawRing } from "./glyphs.js";
import { CORRECT, TIE, UNASKED, UNLABELLED, WRONG } from "./run.js";

const SIZE = 20;
const MIDDLE = SIZE / 2;
const SHARPNESS = 2; // The style sheet shows the marks larger on a large screen.

/** A `still` picture has no current step, so its key leaves out the marks of one. */
export function fillLegend(legend, run, palette, { still = false } = {}) {
  const glyph = (status) => (context) =>
    drawGlyph(context, palette, { status, sign: 0, x: MIDDLE, y: MIDDLE + (status === WRONG), radius: 6 });
  const ring = (dotted) => (context) => drawRing(context, palette, MIDDLE, MIDDLE, 7.5, dotted);
  const swatch = (sign) => (context) => {
    context.fillStyle = palette.of(sign);
    context.roundRect(2, 5, 16, 10, 3);
    context.fill();
  };
  const line = (colour, width, dashes, opacity) => (context) => {
    Object.assign(context, { strokeStyle: colour, lineWidth: width, globalAlpha: opacity });
    context.setLineDash(dashes);
    context.moveTo(0, MIDDLE);
    context.lineTo(SIZE, MIDDLE);
    context.stroke();
  };

  const { title, remembersAll, byNeighbours } = run.learner;
  const who = run.isGraphtron ? title : "the learner";
  const seen = `You see every true label, but ${who} sees one only after it has answered.`;
  const [kept, memory] = remembersAll
    ? ["remembered", "It remembers every label, right or wrong."]
    : ["in M", "M is the set of remembered mistakes."];
  const voter = remembersAll ? "A revealed neighbour" : "A neighbour in M";
  const entries = [
    [swatch(1), `label ${labelName(run, 1)}`, seen],
    [swatch(-1), `label ${labelName(run, -1)}`, seen],
    (!still || run.length < run.nodeCount) && [glyph(UNASKED), still ? "unasked" : `unasked (${who} cannot see its label)`, "Not asked yet."],
    [glyph(CORRECT), `correct, ${remembersAll ? kept : "forgotten"}`, remembersAll ? memory : "Nothing is kept from a correct answer."],
    [glyph(TIE), `tie, ${kept}`, `The vote was 0, which counts as a mistake. ${memory}`],
    [glyph(WRONG), `wrong vote, ${kept}`, `The vote had the wrong sign. ${memory}`],
    !still && [ring(false), "asked now", "The node of this step."],
    !still && [ring(true), "next", "The node of the next step."],
    !still && byNeighbours && [(context) => drawArrow(context, palette.muted, [0, MIDDLE], [SIZE, MIDDLE], 2.5), "vote", `${voter} votes its label times the edge's weight.`],
    [line(palette.cut, 2.5, [5, 2.5], 1), "cut edge (labels differ)", "Its ends have opposite labels. The cut is the total weight of these edges."],
    run.isGraphtron && [line(palette.ink, 7, [], MISTAKE_EDGE_OPACITY), "edge inside M", "An edge of the mistake subgraph. It adds twice its weight to the degree sum."],
  ].filter(Boolean);
  if (run.hasUnlabelled) {
    entries.push([glyph(UNLABELLED), "no label: at the end, tinted as predicted or empty if undecided", "Never asked."]);
  }
  legend.replaceChildren(
    ...entries.map(([draw, text, meaning]) => {
      const canvas = element("canvas");
      const context = freshContext(canvas, SIZE * SHARPNESS, SIZE * SHARPNESS);
      context.scale(SHARPNESS, SHARPNESS);
      draw(context);
      return Object.assign(element("li", "", canvas, text), { title: meaning });
    }),
  );
}
