// The key under the graph, drawn with the graph's own marks.
import { labelName } from "./format.js";
import { arrow, cutEdge, glyph, insideEdge, listMarks, ring, swatch } from "./legend_marks.js";
import { CORRECT, TIE, UNASKED, UNLABELLED, WRONG } from "./run.js";

/**
 * A `still` picture has no current step, so its key leaves out the marks of one.
 * @param {HTMLElement} legend @param {Run} run @param {Palette} palette
 */
export function fillLegend(legend, run, palette, { still = false } = {}) {
  const { title, remembersAll, byNeighbours } = run.learner;
  const who = run.isGraphtron ? title : "the learner";
  const seen = `You see every true label, but ${who} sees one only after it has answered.`;
  const [held, memory] = remembersAll
    ? ["remembered", "It remembers every label, right or wrong."]
    : ["in M", "M is the set of remembered mistakes."];
  const voter = remembersAll ? "A revealed neighbour" : "A neighbour in M";
  const unasked = still ? "unasked" : `unasked (${who} cannot see its label)`;
  const afterCorrect = remembersAll ? memory : "Nothing is remembered after a correct answer.";
  const cut = "Its ends have opposite labels. The cut is the total weight of these edges.";
  const inside = "An edge of the mistake subgraph. It adds twice its weight to the degree sum.";
  const unlabelled = "no label: at the end, tinted as predicted or empty if undecided";
  /** @type {LegendEntry[]} */
  const entries = [
    [swatch(1), `label ${labelName(run, 1)}`, seen],
    [swatch(-1), `label ${labelName(run, -1)}`, seen],
    (!still || run.length < run.nodeCount) && [glyph(UNASKED), unasked, "Not asked yet."],
    [glyph(CORRECT), `correct, ${remembersAll ? held : "forgotten"}`, afterCorrect],
    [glyph(TIE), `tie, ${held}`, `The vote was 0, which counts as a mistake. ${memory}`],
    [glyph(WRONG), `wrong vote, ${held}`, `The vote had the wrong sign. ${memory}`],
    !still && [ring(false), "asked now", "The node of this step."],
    !still && [ring(true), "next", "The node of the next step."],
    !still && byNeighbours && [arrow, "vote", `${voter} votes its label times the edge's weight.`],
    [cutEdge, "cut edge (labels differ)", cut],
    run.isGraphtron && [insideEdge, "edge inside M", inside],
    run.hasUnlabelled && [glyph(UNLABELLED), unlabelled, "Never asked."],
  ];
  listMarks(legend, entries.filter(Boolean), palette);
}
