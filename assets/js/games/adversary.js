// Be the adversary. Every vote and outcome is looked up in the table of replies that Python sent.
import { all, element, enable, phrase, strong } from "../shared/dom.js";
import { counted, figure, signed, tinted } from "../shared/format.js";
import { cutEdge, glyph, insideEdge, swatch } from "../shared/legend_marks.js";
import { CORRECT, OUTCOME_NAMES, Run, TIE, UNASKED, WRONG } from "../shared/run.js";
import { describeNode } from "../shared/tooltip.js";

/** The change to another level. Each level keeps its moves. @param {GameState} state @param {string} level */
export function onLevel(state, level) {
  const entries = state.paused.split(";").map((part) => part.split(":"));
  /** @type {Record<string, string>} */
  const { [level]: asked = "", ...others } = { ...Object.fromEntries(entries), [state.level]: state.asked };
  const paused = Object.entries(others).filter(([, moves]) => moves);
  return { level, asked, paused: paused.map((entry) => entry.join(":")).join(";") };
}

export class Adversary {
  showsVotes = true;
  /** @type {LegendEntry[]} */
  legend = [
    [swatch(1), "label +1"],
    [swatch(-1), "label −1"],
    [glyph(UNASKED), "unasked"],
    [glyph(CORRECT), "correct"],
    [glyph(TIE), "tie, in M"],
    [glyph(WRONG), "wrong vote, in M"],
    [cutEdge, "cut edge (labels differ)"],
    [insideEdge, "edge inside M"],
  ];
  /** @type {string} */ #hintFor = null;
  /** @type {number} */ #cursor = null;

  constructor(/** @type {Games} */ host) {
    this.host = host;
    const actions = {
      undo: () => this.#play(this.run.order.slice(0, -1)),
      restart: () => this.#play([]),
      hint: () => this.#askForHint(),
      nextLevel: () => this.#next && host.change({ level: this.#next, asked: "" }),
      watchOrder: () => this.run.length && this.#watch(),
    };
    for (const [name, action] of Object.entries(actions)) host.parts[name].onclick = action;
    const [back, on] = [-1, 1].map((by) => () => this.#moveCursor(by));
    this.keys = {
      u: actions.undo,
      Backspace: actions.undo,
      r: actions.restart,
      h: actions.hint,
      n: actions.nextLevel,
      ArrowLeft: back,
      ArrowUp: back,
      ArrowRight: on,
      ArrowDown: on,
    };
  }

  get #position() {
    return `${this.host.state.level} ${this.host.state.asked}`;
  }

  get #next() {
    const levels = Object.keys(this.host.data.levels);
    return levels[levels.indexOf(this.host.state.level) + 1];
  }

  get #hint() {
    return this.#hintFor === this.#position ? this.host.data.advice[this.#position] : undefined;
  }

  pick(/** @type {number} */ node) {
    if (!this.run.order.includes(node)) this.#play([...this.run.order, node]);
  }

  rings() {
    const hinted = this.#hint?.node ?? null;
    const rings = [{ node: this.#cursor }, { node: hinted, tag: "hint" }];
    return rings.filter(({ node }) => node !== null).map((ring) => ({ ...ring, dotted: true }));
  }

  describe(/** @type {number} */ node) {
    const [heading, facts, story] = describeNode(this.run, node, this.run.length);
    return [heading, facts, this.run.order.includes(node) ? story : "Click to ask it"];
  }

  show() {
    const { host } = this;
    const { parts, state, data } = host;
    const { worst } = data.levels[state.level];
    const { run, over } = replay(data.levels[state.level], state.asked ? state.asked.split(",").map(Number) : []);
    const forced = run.mistakesBy[run.length];
    this.run = run;

    const won = state.won.split(",");
    host.offer(
      "level",
      (level) => host.change(onLevel(state, level)),
      (title, level, index) => `${won.includes(level) ? "✓" : index + 1} ${title}`,
    );
    parts.forced.textContent = String(forced);
    parts.worst.textContent = String(worst);
    const pips = Array.from({ length: worst }, (_, pip) => element("span", pip < forced ? "filled" : ""));
    parts.pips.replaceChildren(...pips);
    parts.odds.textContent = oddsSentence(data.odds[state.level]);
    for (const button of [parts.undo, parts.restart, parts.watchOrder]) enable(button, run.length > 0);
    enable(parts.nextLevel, this.#next !== undefined);
    parts.nextLevel.classList.toggle("onward", forced === worst && this.#next !== undefined);
    this.#showButtons();

    if (over) return [...lastMove(run), " ", ...ending(forced, worst, data.advice[this.#position])];
    if (this.#hintFor === this.#position) return hintSentence(run, this.#hint, worst);
    if (run.length) return lastMove(run);
    return phrase`Pick the node that Graphtron is asked first. Can you force ${strong(counted(worst, "mistake"))}?`;
  }

  #play(/** @type {number[]} */ order) {
    const { state, data } = this.host;
    const level = data.levels[state.level];
    const wins = replay(level, order).run.mistakesBy[order.length] === level.worst;
    const before = state.won.split(",");
    const won = Object.keys(data.levels).filter((key) => before.includes(key) || (wins && key === state.level));
    this.#hintFor = null;
    this.host.change({ asked: order.join(), won: won.join() || "none" });
  }

  #watch() {
    const { data, state } = this.host;
    const sequence = [...new Set([...this.run.order, ...this.run.names.keys()])].join();
    this.host.openPlayer({ ...data.levels[state.level].player, sequence });
  }

  #askForHint() {
    this.#hintFor = this.#position;
    if (!this.#hint) this.host.tell();
    this.host.show();
  }

  /** One stop for Tab, and the arrow keys within it. */
  #showButtons() {
    const { run, host } = this;
    const row = host.parts.nodeButtons;
    if (row.children.length !== run.nodeCount) {
      this.#cursor = null;
      row.replaceChildren(...run.names.map((name) => element("button", "", name)));
    }
    all(row, "button").forEach((button, node) => {
      const status = run.status(node, run.length);
      const neighbours = run
        .neighbours(node)
        .map((other) => run.names[other.node])
        .join(", ");
      const facts = `label ${signed(run.labels[node])}, ${OUTCOME_NAMES[status] ?? "unasked"}, next to ${neighbours}`;
      button.setAttribute("aria-label", `Node ${run.names[node]}: ${facts}`);
      button.className = `${run.labels[node] < 0 ? "minus" : ""} ${this.#hint?.node === node ? "hinted" : ""}`;
      button.tabIndex = node === (this.#cursor ?? 0) ? 0 : -1;
      enable(button, status === UNASKED);
      button.onclick = () => this.pick(node);
      button.onfocus = () => this.#point(button.matches(":focus-visible") ? node : null);
      button.onblur = () => this.#point(null);
    });
  }

  #point(/** @type {number} */ node) {
    this.#cursor = node;
    for (const [each, button] of all(this.host.parts.nodeButtons, "button").entries()) {
      button.tabIndex = each === (node ?? 0) ? 0 : -1;
    }
    this.host.view.hover([]);
  }

  #moveCursor(/** @type {number} */ by) {
    const { nodeCount, order } = this.run;
    const from = this.#cursor ?? (by > 0 ? -1 : 0);
    const ahead = this.run.names.map((_, steps) => (from + by * (steps + 1) + 2 * nodeCount) % nodeCount);
    const node = ahead.find((each) => !order.includes(each));
    if (node === undefined) return;
    all(this.host.parts.nodeButtons, "button")[node].focus();
    this.#point(node);
  }
}

/**
 * The run in this order, and whether the game is over because no node that is left would be a mistake.
 * @param {Level} level @param {number[]} order
 */
export function replay({ picture, replies }, order) {
  const remembered = new Set();
  const [votes, outcomes] = /** @type {number[][]} */ ([[], []]);
  const entry = (/** @type {number} */ node) =>
    replies[node].neighbours.reduce((bits, other, bit) => bits | (Number(remembered.has(other)) << bit), 0);
  for (const node of order) {
    votes.push(replies[node].votes[entry(node)]);
    outcomes.push(replies[node].outcomes[entry(node)]);
    if (outcomes.at(-1) !== CORRECT) remembered.add(node);
  }
  const over = replies.every((reply, node) => order.includes(node) || reply.outcomes[entry(node)] === CORRECT);
  return { run: new Run({ ...picture, order, votes, outcomes, votingWeights: [], flipped: [] }), over };
}

function lastMove(/** @type {Run} */ run) {
  const { name, vote, truth, outcome } = run.at(run.length);
  const verdict = strong(OUTCOME_NAMES[outcome]);
  const result = outcome === CORRECT ? phrase`${verdict}, so no point` : phrase`a ${verdict}, so it joins M`;
  return phrase`${strong(`Node ${name}`)} has the label ${tinted(truth)} and gets the vote ${tinted(vote)}: ${result}.`;
}

/** @param {number} forced @param {number} worst @param {Advice} advice */
function ending(forced, worst, advice) {
  if (forced === worst)
    return [strong(`You forced the worst case, ${counted(worst, "mistake")}.`), " No order forces more."];
  const slip = advice ? ` The worst case became impossible at move ${advice.slip}.` : "";
  return [strong(`No mistake is left: you forced ${forced} of ${worst}.`), `${slip} Undo, or restart.`];
}

/** @param {Run} run @param {Advice} advice @param {number} worst */
function hintSentence(run, advice, worst) {
  if (!advice) return ["Searching all remaining orders…"];
  const ask = ["Hint: ask ", strong(`node ${run.names[advice.node]}`), ". "];
  if (advice.slip === null) return [...ask, `All ${worst} mistakes are still within reach.`];
  const moves = counted(run.length - advice.slip + 1, "move");
  return [...ask, `From here you can force at most ${advice.reachable}. To reach ${worst}, undo ${moves}.`];
}

function oddsSentence(/** @type {Odds} */ odds) {
  if (!odds) return "Measuring how hard this level is…";
  /** @param {number} chance */
  const share = (chance) => (chance < 0.001 ? "under 0.1%" : `${figure(Number((100 * chance).toPrecision(2)))}%`);
  return (
    `In simulated games, ${share(odds.random)} of random orders reach it. ` +
    `Always picking a node that causes a mistake reaches it in ${share(odds.greedy)}.`
  );
}
