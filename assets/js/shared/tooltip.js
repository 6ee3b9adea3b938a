// What the pointer is over: one node, or a pair in the matrix.
import { clamp, element } from "./dom.js";
import { counted, figure, labelName, shortened, signed } from "./format.js";
import { CORRECT, OUTCOME_NAMES, UNASKED, UNLABELLED } from "./run.js";

/** @param {HTMLElement} tooltip @param {{ clientX: number, clientY: number }} event @param {string[]} lines */
export function showTooltip(tooltip, event, [heading, ...lines]) {
  tooltip.hidden = false;
  tooltip.replaceChildren(
    element("strong", "", heading),
    ...lines.filter(Boolean).map((line) => element("div", "", line)),
  );
  const left = clamp(event.clientX + 16, 4, innerWidth - tooltip.offsetWidth - 4);
  const fitsBelow = event.clientY + tooltip.offsetHeight + 24 < innerHeight;
  const top = fitsBelow ? event.clientY + 20 : event.clientY - tooltip.offsetHeight - 12;
  Object.assign(tooltip.style, { left: `${left}px`, top: `${top}px` });
}

/** @param {Run} run @param {number} node @param {number} step */
export function describeNode(run, node, step) {
  const heading = `Node ${shortened(run.names[node], 80)}`;
  const neighbours = counted(run.edgesAt[node].length, "neighbour");
  const status = run.status(node, step);
  if (status === UNLABELLED) {
    const prediction = run.finalPredictions[node];
    const predicted = prediction ? labelName(run, prediction) : "undecided";
    return [heading, `No label · ${neighbours}`, `Final prediction: ${predicted}`];
  }
  const asked = run.askedAt[node];
  let story = asked === Infinity ? "Not in the order" : `To be asked at step ${figure(asked)}`;
  if (status !== UNASKED) {
    const memory = run.learner.remembersAll ? "remembered" : status === CORRECT ? "forgotten" : "in M";
    const { vote, prediction } = run.at(asked);
    const guess = run.manyClasses ? `guess ${labelName(run, prediction)}` : `vote ${signed(vote)}`;
    story = `Step ${figure(asked)}: ${guess}, ${OUTCOME_NAMES[status]}, ${memory}`;
  }
  return [heading, `Label ${labelName(run, run.labels[node])} · ${neighbours}`, story];
}

/** @param {Run} run @param {number[]} pair @param {number} step */
export function describePair(run, [row, column], step) {
  const link = run.neighbours(row).find(({ node }) => node === column);
  const inside = run.isGraphtron && link && Math.max(run.joinedAt[row], run.joinedAt[column]) <= step;
  return [
    `${shortened(run.names[row])} and ${shortened(run.names[column])}`,
    link ? `${run.isCut(link.edge) ? "Cut edge" : "Edge"} of weight ${figure(link.weight)}` : "No edge",
    inside && "Inside M: it counts in the degree sum",
  ];
}
