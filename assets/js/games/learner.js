// Be the learner. The picture is given only the labels that have been guessed, so it cannot betray the others.
import { element, enable, phrase, strong } from "../shared/dom.js";
import { counted, signed, tinted } from "../shared/format.js";
import { cutEdge, glyph, swatch } from "../shared/legend_marks.js";
import { CORRECT, Run, TIE, UNLABELLED, WRONG } from "../shared/run.js";

/** @typedef {ReturnType<typeof scoreOf>} Score */

/** @type {Record<string, number>} */
const SIGNS = { p: 1, n: -1 };
/** @type {Record<string, string>} */
const TITLES = { graphtron: "Graphtron", majority: "Majority vote" };
const YOU = "You";
const VERDICTS = ["right", "a tie", "wrong"];
const SEEDS = 2 ** 32;

export class Learner {
  showsVotes = false;
  /** @type {LegendEntry[]} */
  legend = [
    [swatch(1), "label +1"],
    [swatch(-1), "label −1"],
    [glyph(UNLABELLED), "label hidden"],
    [glyph(CORRECT), "you were right"],
    [glyph(TIE), "you called a tie"],
    [glyph(WRONG), "you were wrong"],
    [cutEdge, "cut edge (labels differ)"],
  ];

  constructor(/** @type {Games} */ host) {
    this.host = host;
    const { parts } = host;
    // A held key would guess at nodes that nobody has seen.
    const guess = (/** @type {string} */ letter) => (/** @type {MouseEvent | KeyboardEvent} */ event) => {
      const held = event instanceof KeyboardEvent && event.repeat;
      if (this.#playing && !held) host.change({ guesses: host.state.guesses + letter });
    };
    const newRound = () => host.change({ round: String((Number(host.state.round) + 1) % SEEDS), guesses: "" });
    const [positive, tie, negative] = [..."ptn"].map(guess);
    this.guessButtons = [parts.guessPositive, parts.guessTie, parts.guessNegative];
    for (const [index, action] of [positive, tie, negative].entries()) this.guessButtons[index].onclick = action;
    parts.newRound.onclick = newRound;
    parts.watchRound.onclick = () => this.#round && !this.#playing && host.openPlayer(this.#round.player);
    this.keys = {
      ArrowLeft: positive,
      "+": positive,
      ArrowDown: tie,
      0: tie,
      ArrowRight: negative,
      "-": negative,
      n: newRound,
    };
  }

  get #round() {
    const { data, state } = this.host;
    return data.rounds[`${state.board} ${state.round}`];
  }

  get #playing() {
    return this.#round !== undefined && this.host.state.guesses.length < this.#round.picture.labels.length;
  }

  rings() {
    return this.#playing ? [{ node: this.run.length }] : [];
  }

  describe(/** @type {number} */ node) {
    const { run } = this;
    const answered = `Label ${signed(run.labels[node])} · your answer was ${VERDICTS[run.outcomes[node]]}`;
    const story = node < run.length ? answered : "Label hidden";
    return [`Node ${run.names[node]}`, story, this.#around(node)];
  }

  show() {
    const { host } = this;
    const { parts, state, data } = host;
    const round = this.#round;
    const { picture, rivals } = round ?? Object.values(data.rounds)[0];
    const learners = Object.entries(rivals).map(([key, answers]) => ({ ...answers, title: TITLES[key] }));
    const outcomes = outcomesOf(state.guesses, picture.labels);
    const done = outcomes.length;
    if (round || !this.run) {
      const labels = picture.labels.map((sign, node) => (node < done ? sign : 0));
      const learner = /** @type {LearnerPayload} */ ({ key: "you" });
      const order = [...outcomes.keys()];
      this.run = new Run({ ...picture, labels, outcomes, order, finalPredictions: labels, learner });
    }

    host.offer("board", (board) => host.change({ board, guesses: "" }));
    for (const button of this.guessButtons) enable(button, this.#playing);
    enable(parts.watchRound, Boolean(round) && !this.#playing);
    parts.newRound.classList.toggle("onward", Boolean(round) && !this.#playing);
    parts.credit.textContent = picture.about;
    parts.progress.textContent = `After ${done} of ${counted(picture.labels.length, "node")}`;
    const players = [{ title: YOU, outcomes }, ...learners];
    const scores = players.map((each) => scoreOf(each.title, each.outcomes.slice(0, done)));
    const leaders = leadersOf(scores);
    parts.scores.replaceChildren(...scores.map((score) => scoreRow(score, done > 0 && leaders.includes(score))));
    const inFull = scores.map(({ title, wrong, ties }) => `${title} ${wrong + ties}`).join(", ");
    parts.paperCount.textContent = `The paper counts a tie as a whole mistake: ${inFull}.`;

    if (!round) return ["Preparing a new round…"];
    const last = done ? lastGuess(done - 1, picture, outcomes, learners) : [];
    if (!this.#playing) return [...last, strong(result(leaders))];
    return [...last, "What is ", strong(`node ${picture.names[done]}`), `, in the ring? ${this.#around(done)}.`];
  }

  #around(/** @type {number} */ node) {
    /** @param {number} sign */
    const count = (sign) => this.run.neighbours(node).filter((other) => this.run.labels[other.node] === sign).length;
    return `Neighbours: ${count(1)} labelled +1, ${count(-1)} labelled −1, ${count(0)} hidden`;
  }
}

const withHalf = (/** @type {number} */ value) => (value === 0.5 ? "½" : `${Math.floor(value)}${value % 1 ? "½" : ""}`);

/**
 * The outcome of each guess. A guess is the letter p (+1), n (−1) or t (a tie).
 * @param {string} guesses @param {number[]} labels
 */
export function outcomesOf(guesses, labels) {
  return [...guesses].map((letter, node) => (letter === "t" ? TIE : SIGNS[letter] === labels[node] ? CORRECT : WRONG));
}

/** @param {string} title @param {number[]} outcomes */
export function scoreOf(title, outcomes) {
  const [wrong, ties] = [WRONG, TIE].map((kind) => outcomes.filter((outcome) => outcome === kind).length);
  return { title, wrong, ties, penalty: wrong + ties / 2 };
}

/** @param {Score[]} scores */
export const leadersOf = (scores) => scores.filter(({ penalty }) => scores.every((other) => penalty <= other.penalty));

/** @param {Score} score @param {boolean} leading */
function scoreRow({ title, wrong, ties, penalty }, leading) {
  const heading = Object.assign(element("th", "", title), { scope: "row" });
  const cells = [wrong, ties, withHalf(penalty)].map((value) => element("td", "", String(value)));
  return element("tr", leading ? "leading" : "", heading, ...cells);
}

/**
 * @param {number} node @param {GraphPayload} picture @param {number[]} outcomes
 * @param {(Answers & { title: string })[]} learners
 */
function lastGuess(node, { names, labels }, outcomes, learners) {
  const others = learners.flatMap(
    (each) => phrase`${each.title}: ${strong(VERDICTS[each.outcomes[node]])} (vote ${signed(each.votes[node])}). `,
  );
  const yours = strong(VERDICTS[outcomes[node]]);
  return phrase`Node ${names[node]} was ${tinted(labels[node])}. You: ${yours}. ${others}${element("br")}`;
}

export function result(/** @type {Score[]} */ leaders) {
  const names = new Intl.ListFormat("en-GB").format(leaders.map(({ title }) => title));
  const verb = leaders.length > 1 ? "share the win" : leaders[0].title === YOU ? "win" : "wins";
  return `${names} ${verb}, with a penalty of ${withHalf(leaders[0].penalty)}.`;
}
