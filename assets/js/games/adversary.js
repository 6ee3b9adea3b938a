// Be the adversary. Every vote and outcome is looked up in the table of replies that Python sent.
import { element, enable, strong } from "../shared/dom.js";
import { counted, figure, signed, tinted } from "../shared/format.js";
import { cutEdge, glyph, insideEdge, swatch } from "../shared/legend_marks.js";
import { CORRECT, OUTCOME_NAMES, Run, TIE, UNASKED, WRONG } from "../shared/run.js";
import { describeNode } from "../shared/tooltip.js";

export class Adversary {
  showsVotes = true;
  legend = [
    [swatch(1), "label +1"], [swatch(-1), "label −1"], [glyph(UNASKED), "unasked"], [glyph(CORRECT), "correct"],
    [glyph(TIE), "tie, in M"], [glyph(WRONG), "wrong vote, in M"], [cutEdge, "cut edge (labels differ)"], [insideEdge, "edge inside M"],
  ];
  #hintFor = null;
  #cursor = null;

  constructor(host) {
    const { parts } = (this.host = host);
    const actions = {
      undo: () => this.#play(this.run.order.slice(0, -1)),
      restart: () => this.#play([]),
      hint: () => this.#askForHint(),
      nextLevel: () => this.#next && host.change({ level: this.#next, asked: "" }),
      watchOrder: () => this.run.length && this.#watch(),
    };
    for (const [name, action] of Object.entries(actions)) parts[name].onclick = action;
    const [back, on] = [-1, 1].map((by) => () => this.#moveCursor(by));
    this.keys = {
      u: actions.undo, Backspace: actions.undo, r: actions.restart, h: actions.hint, n: actions.nextLevel,
      ArrowLeft: back, ArrowUp: back, ArrowRight: on, ArrowDown: on,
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

  pick(node) {
    if (!this.run.order.includes(node)) this.#play([...this.run.order, node]);
  }

  rings() {
    const hinted = this.#hint?.node ?? null;
    return [{ node: this.#cursor, dotted: true }, { node: hinted, dotted: true, tag: "hint" }].filter(({ node }) => node !== null);
  }

  describe(node) {
    const [heading, facts, story] = describeNode(this.run, node, this.run.length);
    return [heading, facts, this.run.order.includes(node) ? story : "Click to ask it"];
  }

  show() {
    const { host } = this;
    const { parts, state, data } = host;
    const { worst } = data.levels[state.level];
    const { run, over } = this.#replay(state.asked ? state.asked.split(",").map(Number) : []);
    const forced = run.mistakesBy[run.length];
    this.run = run;

    const won = state.won.split(",");
    const caption = (title, level, index) => `${won.includes(level) ? "✓" : index + 1} ${title}`;
    host.offer("level", (level) => host.change({ level, asked: "" }), caption);
    parts.forced.textContent = forced;
    parts.worst.textContent = worst;
    parts.pips.replaceChildren(...Array.from({ length: worst }, (_, pip) => element("span", pip < forced ? "filled" : "")));
    parts.odds.textContent = oddsSentence(data.odds[state.level]);
    for (const button of [parts.undo, parts.restart, parts.watchOrder]) enable(button, run.length > 0);
    enable(parts.nextLevel, this.#next !== undefined);
    parts.nextLevel.classList.toggle("onward", forced === worst && this.#next !== undefined);
    this.#showButtons();

    if (over) return [...lastMove(run), " ", ...ending(forced, worst, data.advice[this.#position])];
    if (this.#hintFor === this.#position) return hintSentence(run, this.#hint, worst);
    return run.length ? lastMove(run) : ["Pick the node that Graphtron is asked first. Can you force ", strong(counted(worst, "mistake")), "?"];
  }

  #replay(order) {
    const { picture, replies } = this.host.data.levels[this.host.state.level];
    const [remembered, votes, outcomes] = [new Set(), [], []];
    const entry = (node) => replies[node].neighbours.reduce((bits, other, bit) => bits | (remembered.has(other) << bit), 0);
    for (const node of order) {
      votes.push(replies[node].votes[entry(node)]);
      outcomes.push(replies[node].outcomes[entry(node)]);
      if (outcomes.at(-1) !== CORRECT) remembered.add(node);
    }
    const over = replies.every((reply, node) => order.includes(node) || reply.outcomes[entry(node)] === CORRECT);
    return { run: new Run({ ...picture, order, votes, outcomes, votingWeights: [], flipped: [] }), over };
  }

  #play(order) {
    const { state, data } = this.host;
    const wins = this.#replay(order).run.mistakesBy[order.length] === data.levels[state.level].worst;
    const won = Object.keys(data.levels).filter((level) => state.won.split(",").includes(level) || (wins && level === state.level));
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
    [...row.children].forEach((button, node) => {
      const status = run.status(node, run.length);
      const neighbours = run.neighbours(node).map((other) => run.names[other.node]).join(", ");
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

  #point(node) {
    this.#cursor = node;
    [...this.host.parts.nodeButtons.children].forEach((button, each) => (button.tabIndex = each === (node ?? 0) ? 0 : -1));
    this.host.view.hover([]);
  }

  #moveCursor(by) {
    const { nodeCount, order } = this.run;
    const from = this.#cursor ?? (by > 0 ? -1 : 0);
    const ahead = Array.from({ length: nodeCount }, (_, steps) => (from + by * (steps + 1) + 2 * nodeCount) % nodeCount);
    const node = ahead.find((each) => !order.includes(each));
    if (node === undefined) return;
    this.host.parts.nodeButtons.children[node].focus();
    this.#point(node);
  }
}

function lastMove(run) {
  const { name, vote, truth, outcome } = run.at(run.length);
  const start = [strong(`Node ${name}`), " has the label ", tinted(truth), " and gets the vote ", tinted(vote), ": "];
  return [...start, ...(outcome === CORRECT ? [strong("correct"), ", so no point."] : ["a ", strong(OUTCOME_NAMES[outcome]), ", so it joins M."])];
}

function ending(forced, worst, advice) {
  if (forced === worst) return [strong(`You forced the worst case, ${counted(worst, "mistake")}.`), " No order does more."];
  const slip = advice ? ` The worst case slipped away at move ${advice.slip}.` : "";
  return [strong(`No mistake is left: you forced ${forced} of ${worst}.`), `${slip} Undo, or restart.`];
}

function hintSentence(run, advice, worst) {
  if (!advice) return ["Searching every way to go on…"];
  const ask = ["Hint: ask ", strong(`node ${run.names[advice.node]}`), ". "];
  if (advice.slip === null) return [...ask, `All ${worst} mistakes are still within reach.`];
  return [...ask, `From here the most is ${advice.reachable}. To reach ${worst}, undo ${counted(run.length - advice.slip + 1, "move")}.`];
}

function oddsSentence(odds) {
  if (!odds) return "Measuring how hard this level is…";
  const share = (chance) => (chance < 0.001 ? "under 0.1%" : `${figure(Number((100 * chance).toPrecision(2)))}%`);
  return `In simulated games, ${share(odds.random)} of random orders reach it. Always picking some node that is a mistake reaches it in ${share(odds.greedy)}.`;
}
