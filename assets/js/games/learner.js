// Be the learner. The picture is given only the labels that have been guessed, so it cannot betray the others.
import { element, enable, strong } from "../shared/dom.js";
import { counted, signed, tinted } from "../shared/format.js";
import { cutEdge, glyph, swatch } from "../shared/legend_marks.js";
import { CORRECT, Run, TIE, UNLABELLED, WRONG } from "../shared/run.js";

const SIGNS = { p: 1, n: -1, t: 0 };
const TITLES = { you: "You", graphtron: "Graphtron", majority: "Majority vote" };
const VERDICTS = ["right", "a tie", "wrong"];
const SEEDS = 2 ** 32;

export class Learner {
  showsVotes = false;
  legend = [
    [swatch(1), "label +1"], [swatch(-1), "label −1"], [glyph(UNLABELLED), "label hidden"], [glyph(CORRECT), "you were right"],
    [glyph(TIE), "you called a tie"], [glyph(WRONG), "you were wrong"], [cutEdge, "cut edge (labels differ)"],
  ];

  constructor(host) {
    const { parts } = (this.host = host);
    // A held key would guess at nodes that nobody has seen.
    const guess = (letter) => (event) => this.#playing && !event.repeat && host.change({ guesses: host.state.guesses + letter });
    const newRound = () => host.change({ round: String((Number(host.state.round) + 1) % SEEDS), guesses: "" });
    const [positive, tie, negative] = [..."ptn"].map(guess);
    this.guessButtons = [parts.guessPositive, parts.guessTie, parts.guessNegative];
    [positive, tie, negative].forEach((action, index) => (this.guessButtons[index].onclick = action));
    parts.newRound.onclick = newRound;
    parts.watchRound.onclick = () => this.#round && !this.#playing && host.openPlayer(this.#round.player);
    this.keys = { ArrowLeft: positive, "+": positive, ArrowDown: tie, 0: tie, ArrowRight: negative, "-": negative, n: newRound };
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

  describe(node) {
    const { run } = this;
    const story = node < run.length ? `Label ${signed(run.labels[node])} · your answer was ${VERDICTS[run.outcomes[node]]}` : "Label hidden";
    return [`Node ${run.names[node]}`, story, this.#around(node)];
  }

  show() {
    const { host } = this;
    const { parts, state, data } = host;
    const round = this.#round;
    const { picture, rivals } = round ?? Object.values(data.rounds)[0];
    const guesses = [...state.guesses].map((letter) => SIGNS[letter]);
    const done = guesses.length;
    const outcomes = guesses.map((guess, node) => (guess === 0 ? TIE : guess === picture.labels[node] ? CORRECT : WRONG));
    if (round || !this.run) {
      const labels = picture.labels.map((sign, node) => (node < done ? sign : 0));
      this.run = new Run({ ...picture, labels, outcomes, order: [...guesses.keys()], finalPredictions: labels, learner: { key: "you" } });
    }

    host.offer("board", (board) => host.change({ board, guesses: "" }));
    for (const button of this.guessButtons) enable(button, this.#playing);
    enable(parts.watchRound, Boolean(round) && !this.#playing);
    parts.newRound.classList.toggle("onward", Boolean(round) && !this.#playing);
    parts.credit.textContent = picture.about;
    parts.progress.textContent = `After ${done} of ${counted(picture.labels.length, "node")}`;
    const scores = Object.entries({ you: { outcomes }, ...rivals }).map(([name, each]) => scoreOf(name, each.outcomes.slice(0, done)));
    const leaders = scores.filter(({ penalty }) => scores.every((other) => penalty <= other.penalty));
    parts.scores.replaceChildren(...scores.map((score) => scoreRow(score, done > 0 && leaders.includes(score))));
    const inFull = scores.map(({ name, wrong, ties }) => `${TITLES[name]} ${wrong + ties}`).join(", ");
    parts.paperCount.textContent = `The paper counts a tie as a whole mistake: ${inFull}.`;

    if (!round) return ["Dealing a new round…"];
    const last = done ? lastGuess(done - 1, picture, outcomes, rivals) : [];
    if (!this.#playing) return [...last, strong(result(leaders))];
    return [...last, "What is ", strong(`node ${picture.names[done]}`), `, in the ring? ${this.#around(done)}.`];
  }

  #around(node) {
    const count = (sign) => this.run.neighbours(node).filter((other) => this.run.labels[other.node] === sign).length;
    return `Neighbours: ${count(1)} labelled +1, ${count(-1)} labelled −1, ${count(0)} hidden`;
  }
}

const withHalf = (value) => (value === 0.5 ? "½" : `${Math.floor(value)}${value % 1 ? "½" : ""}`);

function scoreOf(name, outcomes) {
  const [wrong, ties] = [WRONG, TIE].map((kind) => outcomes.filter((outcome) => outcome === kind).length);
  return { name, wrong, ties, penalty: wrong + ties / 2 };
}

function scoreRow({ name, wrong, ties, penalty }, leading) {
  const cells = [wrong, ties, withHalf(penalty)].map((value) => element("td", "", String(value)));
  return element("tr", leading ? "leading" : "", Object.assign(element("th", "", TITLES[name]), { scope: "row" }), ...cells);
}

function lastGuess(node, picture, outcomes, { graphtron, majority }) {
  const rival = ({ votes, outcomes }) => [strong(VERDICTS[outcomes[node]]), ` (vote ${signed(votes[node])})`];
  return [
    `Node ${picture.names[node]} was `, tinted(picture.labels[node]), ". You: ", strong(VERDICTS[outcomes[node]]),
    ". Graphtron: ", ...rival(graphtron), ". Majority vote: ", ...rival(majority), ". ", element("br"),
  ];
}

function result(leaders) {
  const names = new Intl.ListFormat("en-GB").format(leaders.map(({ name }) => TITLES[name]));
  const verb = leaders.length > 1 ? "share the win" : leaders[0].name === "you" ? "win" : "wins";
  return `${names} ${verb}, with a penalty of ${withHalf(leaders[0].penalty)}.`;
}
