// Beside the graph: the nodes to check, the reasons for the selected node's label, and the buttons that answer.
import { classChip, classColour, classTag } from "../shared/classes.js";
import { all, button, element, enable, phrase, strong } from "../shared/dom.js";
import { counted, figure, percent, shortened, signed } from "../shared/format.js";
import { CHECKED, DISPUTED } from "./prediction.js";

/** @import { Prediction } from "./prediction.js" */

const MOST_CHOICES = 8;

/** @param {number} share @param {string} colour */
function bar(share, colour) {
  const filled = element("i");
  Object.assign(filled.style, { width: `${100 * share}%`, background: colour });
  return element("span", "bar", filled);
}

export class Panel {
  /**
   * @param {Parts} parts
   * @param {{ onSelect(node: number): void, onAnswer(name: string): void, onUndo(): void }} handlers
   */
  constructor(parts, handlers) {
    this.parts = parts;
    this.handlers = handlers;
    parts.undo.onclick = () => this.run.data.answerSteps && handlers.onUndo();
    parts.other.onsubmit = (event) => {
      event.preventDefault();
      if (parts.otherClass.value.trim()) handlers.onAnswer(parts.otherClass.value);
      parts.otherClass.value = "";
    };
  }

  build(/** @type {Prediction} */ run) {
    const { parts } = this;
    const { proposed, disputed, disputedCount, answerCount } = run.data;
    this.run = run;
    parts.proposed.replaceChildren(
      ...proposed.map((node) => this.#link(node)),
      proposed.length ? "" : "Nothing is left to check.",
    );
    const more = disputedCount > disputed.length ? `and ${figure(disputedCount - disputed.length)} more` : "";
    parts.disputed.replaceChildren(...disputed.map((node) => this.#link(node)), more);
    parts.disputes.hidden = !disputed.length;
    parts.undo.textContent = answerCount ? `Undo (${figure(answerCount)})` : "Undo";
    parts.undo.title = `Take back the last answer or file. You have given ${counted(answerCount, "answer")}.`;
    enable(parts.undo, answerCount > 0);
    parts.classList.replaceChildren(...run.classes.map((name) => new Option(name)));
  }

  show(/** @type {number} */ node) {
    const { run, parts } = this;
    const { why, truths } = run.data;
    const chances = why.node === node ? why.chances : null; // Null until Python has explained this node.
    for (const link of all(parts.verdict.parentElement, ".queue [data-node]"))
      link.ariaCurrent = String(link.dataset.node === String(node));
    parts.verdict.replaceChildren(...this.#verdict(node, chances));

    // The buttons keep their places from one node to the next, unless there are too many to show.
    const likely = [...new Set([...(chances ?? []).map(([sign]) => sign), ...run.numbers])].slice(0, MOST_CHOICES);
    const answer = (/** @type {number} */ sign) => () => this.handlers.onAnswer(run.className(sign));
    const focused = all(parts.choices, "button").findIndex((each) => each.matches(":focus"));
    parts.choices.replaceChildren(
      element("h2", "", "Its true label is"),
      ...likely.sort((a, b) => a - b).map((sign) => button(answer(sign), classChip(run, sign))),
      truths && run.isPredicted(node) ? button(answer(truths[node]), "Reveal it") : "",
    );
    all(parts.choices, "button")[focused]?.focus();
    parts.reasons.replaceChildren(...(chances ? this.#reasons(why) : [element("p", "aside", "Finding the reasons…")]));
  }

  #link(/** @type {number} */ node) {
    const name = this.run.names[node];
    const link = Object.assign(
      button(() => this.handlers.onSelect(node), element("bdi", "", shortened(name, 16))),
      { title: name },
    );
    link.dataset.node = String(node);
    return link;
  }

  /** @param {number} node @param {Pair[] | null} chances */
  #verdict(node, chances) {
    const { run } = this;
    const subject = element("strong", "", "Node ", element("bdi", "", shortened(run.names[node])));
    const [label, kind] = [classChip(run, run.labels[node]), run.data.kinds[node]];
    if (!run.labels[node])
      return phrase`${subject} is undecided: ${chances?.length ? "two classes tie" : "no evidence reaches it"}.`;
    if (run.isPredicted(node)) {
      const next =
        chances?.[1]?.[1] >= 0.005
          ? phrase` Next is ${classChip(run, chances[1][0])}, with ${percent(chances[1][1])}.`
          : [];
      return phrase`${subject} is predicted as ${label}, with ${strong(percent(run.data.confidence[node]))} confidence.${next}`;
    }
    const doubt = kind === DISPUTED ? ", which may be a mistake" : "";
    const own = phrase`${subject} ${kind === CHECKED ? "was answered as" : "is known as"} ${label}${doubt}.`;
    if (!chances?.length) return own;
    return phrase`${own} Without that label, the model predicts ${classChip(run, chances[0][0])}, with ${percent(chances[0][1])}.`;
  }

  #reasons(/** @type {LabelsData["why"]} */ { chances, knownNodes, attributes, methods }) {
    const { run } = this;
    /** @param {string} heading @param {string} note @param {Content[][]} rows */
    const list = (heading, note, rows) =>
      rows.length
        ? [
            element("h2", "", heading, element("small", "", note)),
            element("ul", "", ...rows.map((row) => element("li", "", ...row))),
          ]
        : [];
    const known = knownNodes.map(([node, share, isNeighbour]) => [
      element(
        "span",
        "",
        classTag(run, run.labels[node]),
        this.#link(node),
        element("small", "", isNeighbour ? "neighbour" : ""),
      ),
      bar(share, classColour(run.labels[node])),
      element("span", "", percent(share)),
    ]);
    const largest = Math.max(1, ...attributes.map(([, , effect]) => Math.abs(effect)));
    const own = attributes.map(([name, value, effect, fromNeighbours]) => {
      const sign = chances[effect > 0 ? 0 : 1]?.[0] ?? 0;
      const text = element(
        "span",
        "",
        element("bdi", "", `${name}: `, strong(value)),
        element("small", "", fromNeighbours ? "from nearby nodes" : ""),
      );
      text.title = `${name}: ${value}`;
      return [
        text,
        bar(Math.abs(effect) / largest, classColour(sign)),
        element("span", "", signed(Number(effect.toFixed(2)))),
      ];
    });
    const alone = methods.map(([title, sign]) => element("span", "class-vote", `${title} `, classTag(run, sign)));
    return [
      ...list("Known nodes", "share of the weight that reaches it", known),
      ...list("Attributes", "log odds for (+) or against (−) the prediction", own),
      ...(alone.length > 1 ? [element("h2", "", "Each method alone"), element("p", "chips", ...alone)] : []),
    ];
  }
}
