// One sentence for each step, and the line of the learner's rule that it ends on.
import { classChip, classTag } from "../shared/classes.js";
import { all, element, phrase, strong } from "../shared/dom.js";
import { counted, equals, figure, labelName, shortened, signClass, signed, tinted } from "../shared/format.js";
import { CORRECT, TIE } from "../shared/run.js";
import { showRule } from "./pseudocode.js";

const MOST_TERMS = 4;
const MOST_CLASSES = 12;
const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });
const NO_BREAK = "\u00a0";

export class Narration {
  constructor(/** @type {Parts} */ parts) {
    this.parts = parts;
  }

  build(/** @type {Run} */ run) {
    this.run = run;
    showRule(this.parts, run);
  }

  show(/** @type {number} */ step) {
    const { run, parts } = this;
    const record = step ? run.at(step) : null;
    parts.narration.replaceChildren(element("span", "", ...(record ? sentence(run, step) : opening(run))));
    parts.narration.style.setProperty("--letters", String(parts.narration.textContent.length));

    const { remembersAll } = run.learner;
    const line = !record ? "start" : record.outcome === CORRECT && !remembersAll ? "forget" : "remember";
    const values = record && {
      ask: shortened(record.name, 10),
      vote: run.manyClasses ? classTag(run, record.prediction) : signed(record.vote),
      reveal: run.manyClasses ? classTag(run, record.truth) : signed(record.truth),
      mistake: record.outcome === CORRECT ? "no" : "yes",
      [line]: `|${remembersAll ? "S" : "M"}| = ${figure(run.rememberedBy(step))}`,
    };
    for (const item of all(parts.algorithm, "li")) {
      item.ariaCurrent = String(item.dataset.line === line);
      item.lastElementChild.replaceChildren(values?.[item.dataset.line] ?? "");
    }
  }
}

const nodeName = (/** @type {string} */ name) => element("bdi", "", shortened(name));

function opening(/** @type {Run} */ run) {
  if (!run.length) return ["There is no labelled node to ask."];
  const { title, remembersAll } = run.learner;
  const memory = remembersAll ? "every label revealed" : "only its mistakes";
  const [right, space] = ["→", "space"].map((key) => element("kbd", "", key));
  return [
    `${title} guesses each node’s label and remembers ${memory}, in a set `,
    ...phrase`${strong(remembersAll ? "S" : "M")} that starts empty: `,
    ...phrase`press ${right} to ask node ${nodeName(run.at(1).name)}, or ${space} to play.`,
  ];
}

/** What happened at a step. @param {Run} run @param {number} step */
export function sentence(run, step) {
  const { name, vote, truth, outcome, votingWeight } = run.at(step);
  const subject = element("strong", "", "Node ", nodeName(name));
  const label = run.manyClasses ? classChip(run, truth) : strong(labelName(run, truth), signClass(truth));
  const { remembersAll, byNeighbours } = run.learner;
  const voting = run.manyClasses
    ? classesVote(run, step)
    : byNeighbours
      ? neighboursVote(run, step)
      : narratedVote(run, step, vote);
  if (outcome === CORRECT) {
    const fate = remembersAll ? "and it still joins S" : "so it is forgotten";
    return phrase`${subject} ${voting}, which matches its label ${label}: ${strong("correct")}, ${fate}.`;
  }
  const joins = remembersAll ? "and it joins S" : "so it joins M";
  const verdict =
    outcome === TIE
      ? phrase`: a ${strong("tie")} is a mistake, ${joins} with its label ${label}`
      : phrase`, but its label is ${label}: a ${strong("wrong vote")}, ${joins}`;
  if (!run.isGraphtron) return phrase`${subject} ${voting}${verdict}.`;
  const [before, after] = [run.degreeSum(step - 1), run.degreeSum(step)];
  const addition = `${figure(before)} + 2 × ${figure(votingWeight)} ${equals(before, votingWeight, after)} `;
  const growth = votingWeight
    ? `its edges into M (weight ${figure(votingWeight)}) make the degree sum ${addition.replaceAll(" ", NO_BREAK)}`
    : "the degree sum stays ";
  return phrase`${subject} ${voting}${verdict}, and ${growth}${strong(figure(after))}.`;
}

/** Each class's vote. @param {Run} run @param {number} step */
function classesVote(run, step) {
  const { remembersAll, byNeighbours } = run.learner;
  const all = run.votesByClass(step);
  if (!all.length) {
    const reason = byNeighbours ? `has no neighbour in ${remembersAll ? "S" : "M"}` : "has no path to a revealed node";
    return [`${reason}, so no class gets a vote`];
  }
  const votes = all.filter(({ weight }, at) => at < 2 || (at < MOST_CLASSES && (byNeighbours || weight >= 0.005)));
  const terms = votes.map(({ sign, weight }) =>
    element(
      "span",
      "class-vote",
      strong(byNeighbours ? figure(weight) : percent.format(weight)),
      " for ",
      classTag(run, sign),
    ),
  );
  const rest =
    all.length > votes.length ? element("span", "aside", ` and less for ${all.length - votes.length} more`) : "";
  const { prediction } = run.at(step);
  const result = prediction ? phrase`so the guess is ${classChip(run, prediction)}` : ["so no class leads alone"];
  return phrase`gets the ${byNeighbours ? "votes" : "harmonic values"} ${terms.flatMap((term) => [", ", term]).slice(1)}${rest}, ${result}`;
}

/** In the words of the learner's registry entry. @param {Run} run @param {number} step @param {number} vote */
function narratedVote(run, step, vote) {
  const held = run.rememberedBy(step - 1);
  if (!held) return phrase`is asked before any label is known, so its vote is ${tinted(vote)}`;
  /** @type {Record<string, () => Content>} */
  const values = {
    vote: () => tinted(vote),
    sign: () => signed(Math.sign(vote)),
    chance: () => percent.format((1 + Math.abs(vote)) / 2),
    remembered: () => counted(held, "node"),
  };
  /** @param {string} text */
  const filled = (text) => text.split(/\{(\w+)\}/).map((piece, index) => (index % 2 ? values[piece]() : piece));
  const { narration } = run.learner;
  const reason = vote ? narration.reason : narration.reason_for_tie;
  return [...filled(narration.vote), reason && element("span", "aside", " (", ...filled(reason), ")")];
}

/** The vote term by term; with many voters, one term for each side. @param {Run} run @param {number} step */
function neighboursVote(run, step) {
  const { vote, votingWeight } = run.at(step);
  const memory = run.learner.remembersAll ? "S" : "M";
  if (!votingWeight) return phrase`has no neighbour in ${memory}, so its vote is ${strong("0")}`;
  const voters = run.voters(step);
  const side = (/** @type {number} */ sign) => {
    const count = voters?.filter(({ node }) => run.labels[node] === sign).length;
    const from = voters ? counted(count, "node") : `the ${signed(sign)} side`;
    return { sign, weight: (votingWeight + sign * vote) / 2, from };
  };
  const single = (/** @type {{ node: number, weight: number }} */ { node, weight }) => {
    return { sign: run.labels[node], weight, from: `node ${shortened(run.names[node], 14)}` };
  };
  const few = voters && voters.length <= MOST_TERMS;
  const terms = few ? voters.map(single) : [side(1), side(-1)].filter(({ weight }) => weight > 0);
  const written = terms.flatMap(({ sign, weight, from }, index) => [
    strong(`${index ? " " : ""}${sign > 0 ? "+" : "−"}${index ? " " : ""}${figure(weight)}`, signClass(sign)),
    element("span", "aside", " (from ", element("bdi", "", from), ")"),
  ]);
  if (terms.length === 1) return phrase`gets the vote ${written}`;
  return phrase`gets the vote ${written} ${equals(vote, ...terms.map(({ weight }) => weight))} ${tinted(vote)}`;
}
