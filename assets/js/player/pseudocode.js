// What the player's fixed text says of each learner. One that is not named here is described by what it remembers.
import { element } from "../shared/dom.js";

const math = (text) => element("var", "", text);
const sub = (...content) => element("sub", "", ...content);
const sum = (over, weight) => ["vote = Σ", sub(math("j"), "∈", math(over)), " ", math(weight), sub(math("ij")), " ", math("y"), sub(math("j"))];

const VOTES = {
  majority: [() => [...sum("S", "a"), "; guess its sign"], "Each revealed node j votes its label y times the weight a of its edge to i."],
  perceptron: [
    () => [...sum("M", "K"), ", ", math("K"), " = ", math("L"), "⁺ + 11ᵀ"],
    "The guess is the vote's sign. L⁺ is the pseudo-inverse of the Laplacian; K is taken on each component.",
  ],
  harmonic: [
    () => ["vote = harmonic value, given ", math("S")],
    "Nodes in S are held at their labels, and every other takes the weighted mean of its neighbours. The guess is the sign at i.",
  ],
};
const OTHER_VOTE = [() => ["vote, and guess its sign"], ""];

/** The lines of a rival's rule, as [name, content, meaning]. Graphtron's stand in player.html. */
function rivalRule({ key, remembersAll }) {
  const [vote, meaning] = VOTES[key] ?? OTHER_VOTE;
  const wrong = ["if ", math("y"), sub(math("i")), " · vote ≤ 0, "];
  const ending = remembersAll
    ? [["mistake", [...wrong, "count a mistake"]], ["remember", ["right or wrong, add ", math("i"), " to ", math("S")]]]
    : [["remember", [...wrong, "add ", math("i"), " to ", math("M")]], ["forget", ["otherwise forget ", math("i")]]];
  return [
    ["start", ["Start with ", math(remembersAll ? "S" : "M"), " empty, then repeat:"]],
    ["ask", ["a node ", math("i"), " is asked"]],
    ["vote", vote(), meaning],
    ["reveal", ["its label ", math("y"), sub(math("i")), " is revealed"]],
    ...ending,
  ];
}

export class LearnerText {
  constructor(parts) {
    this.parts = parts;
    this.graphtronRule = [...parts.algorithm.children];
  }

  build({ learner, isGraphtron }) {
    const { parts } = this;
    const line = ([name, content, title = ""]) => {
      const item = Object.assign(element("li", "", element("span", "", ...content), element("b")), { title });
      item.dataset.line = name;
      return item;
    };
    parts.algorithm.closest(".player").classList.toggle("rival", !isGraphtron);
    parts.algorithm.replaceChildren(...(isGraphtron ? this.graphtronRule : rivalRule(learner).map(line)));
    parts.ruleName.textContent = isGraphtron ? "Algorithm 1" : learner.title;
    parts.runningTotal.textContent = isGraphtron ? "Degree sum" : "Mistakes";
    parts.bandMeaning.textContent = learner.remembersAll ? "a mistake" : "M";
    parts.rememberedNote.textContent = learner.remembersAll ? "every label so far, in S" : "its mistakes alone, in M";
  }
}
