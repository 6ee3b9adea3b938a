// The key under the graph, drawn with the graph's own marks.
import { figure, labelName, shortened } from "./format.js";
import { arrow, brackets, cutEdge, glyph, insideEdge, listMarks, ring, swatch, tag } from "./legend_marks.js";
import { CORRECT, TIE, UNASKED, UNLABELLED, WRONG } from "./run.js";

const MOST_CLASSES = 24;

/** What the colours stand for, and the mark of a search. @param {Run} run @returns {LegendEntry[]} */
export function colourEntries(run, meaning = "") {
  const { colouring, found } = run.focus;
  /** @type {LegendEntry[]} */
  const entries = found.length ? [[brackets, "found"]] : [];
  /** @type {(each: [string, string], at: number) => LegendEntry} */
  const valueEntry = ([text, colour], at) => [
    swatch(0, colour),
    `${at ? "" : `${shortened(colouring.title)}: `}${shortened(text)}`,
  ];
  if (colouring) return [...colouring.key.filter(([text]) => text).map(valueEntry), ...entries];
  /** @type {(sign: number) => LegendEntry} */
  const classEntry = (sign) => {
    if (!run.manyClasses) return [swatch(sign), `label ${labelName(run, sign)}`, meaning];
    const [mark, name] = [run.mark(sign), run.className(sign)];
    return [
      tag(sign, mark),
      mark !== name ? shortened(name, 18) : sign === run.classes.length ? "classes" : "",
      `Class ${name}. ${meaning}`,
    ];
  };
  const more = run.classes.length - MOST_CLASSES;
  if (more > 0) entries.unshift([() => {}, `and ${figure(more)} more classes; colours repeat`]);
  return [...run.numbers.slice(0, MOST_CLASSES).map(classEntry), ...entries];
}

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
  const cut = "Its ends have different labels. The cut is the total weight of these edges.";
  const inside = "An edge of the mistake subgraph. It adds twice its weight to the degree sum.";
  const unlabelled = "no label: at the end, filled as predicted or empty if undecided";
  /** @type {LegendEntry[]} */
  const entries = [
    ...colourEntries(run, seen),
    (!still || run.length < run.nodeCount) && [glyph(UNASKED), unasked, "Not asked yet."],
    [glyph(CORRECT), `correct, ${remembersAll ? held : "forgotten"}`, afterCorrect],
    [
      glyph(TIE),
      `tie, ${held}`,
      `${run.manyClasses ? "No class led alone" : "The vote was 0"}, which counts as a mistake. ${memory}`,
    ],
    [
      glyph(WRONG),
      `wrong vote, ${held}`,
      `${run.manyClasses ? "Another class led" : "The vote had the wrong sign"}. ${memory}`,
    ],
    !still && [ring(false), "asked now", "The node of this step."],
    !still && [ring(true), "next", "The node of the next step."],
    !still && byNeighbours && [arrow, "vote", `${voter} votes for its label, with the edge's weight.`],
    [cutEdge, "cut edge (labels differ)", cut],
    run.isGraphtron && [insideEdge, "edge inside M", inside],
    run.hasUnlabelled && [glyph(UNLABELLED), unlabelled, "Never asked."],
  ];
  listMarks(legend, entries.filter(Boolean), palette);
}
