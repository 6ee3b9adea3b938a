// The key under the graph, drawn with the graph's own marks.
import { labelName } from "./format.js";
import { arrow, cutEdge, glyph, insideEdge, listMarks, ring, swatch } from "./legend_marks.js";
import { CORRECT, TIE, UNASKED, UNLABELLED, WRONG } from "./run.js";

/** A `still` picture has no current step, so its key leaves out the marks of one. */
export function fillLegend(legend, run, palette, { still = false } = {}) {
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
    !still && byNeighbours && [arrow, "vote", `${voter} votes its label times the edge's weight.`],
    [cutEdge, "cut edge (labels differ)", "Its ends have opposite labels. The cut is the total weight of these edges."],
    run.isGraphtron && [insideEdge, "edge inside M", "An edge of the mistake subgraph. It adds twice its weight to the degree sum."],
  ].filter(Boolean);
  if (run.hasUnlabelled) {
    entries.push([glyph(UNLABELLED), "no label: at the end, tinted as predicted or empty if undecided", "Never asked."]);
  }
  listMarks(legend, entries, palette);
}
