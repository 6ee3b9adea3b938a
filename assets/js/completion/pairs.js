// What Python sent about every pair. A cell is row · size + column, with the nodes in the order of the matrices.
import { figure, shortened } from "../shared/format.js";

const bytesOf = (/** @type {string} */ text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {Bits} text @returns {(cell: number) => boolean} */
function bitsOf(text) {
  const bytes = bytesOf(text);
  return (cell) => cell >> 3 < bytes.length && (bytes[cell >> 3] & (128 >> (cell & 7))) > 0;
}

/** The cells whose bit is set. @param {Bits} text */
function cellsIn(text) {
  const bytes = bytesOf(text);
  const cells = [];
  for (let at = 0; at < bytes.length; at++)
    for (let bit = 0; bytes[at] && bit < 8; bit++) if (bytes[at] & (128 >> bit)) cells.push(8 * at + bit);
  return cells;
}

export const scoreText = (/** @type {number} */ score) => figure(Number(score.toPrecision(3)));

export class Pairs {
  constructor(/** @type {CompletionData} */ data) {
    const { names, order, known, edges, truth, answered, edited, changed, scores } = data.matrices;
    this.data = data;
    this.size = names.length;
    this.places = Array(this.size);
    for (const [place, node] of order.entries()) this.places[node] = place;
    this.hasTruth = truth !== null;
    this.isKnown = bitsOf(known);
    this.isEdge = bitsOf(edges); // Known or predicted.
    this.isReal = bitsOf(truth ?? "");
    this.isAnswered = bitsOf(answered);
    this.isEdited = bitsOf(edited);
    this.isChanged = bitsOf(changed);
    this.scores = new Float32Array(bytesOf(scores).buffer);
    this.listed = data.ranking.sources.map((source, at) => this.cellOf([source, data.ranking.targets[at]]));

    const real = cellsIn(truth ?? "");
    /** @type {Record<string, number[]>} */
    this.cells = { observed: [], missed: [], false: [], hit: [], predicted: [] };
    for (const cell of cellsIn(edges)) this.cells[this.kindOf(cell)].push(cell);
    this.cells.hidden = real.filter((cell) => !this.isKnown(cell));
    this.cells.missed = this.cells.hidden.filter((cell) => !this.isEdge(cell));
    this.cells.own = [...cellsIn(answered), ...cellsIn(edited)];
    this.cells.changed = cellsIn(changed);
  }

  cellOf(/** @type {number[]} */ [source, target]) {
    return this.places[source] * this.size + this.places[target];
  }

  pairOf(/** @type {number} */ cell) {
    return [Math.floor(cell / this.size), cell % this.size].map((place) => this.data.matrices.order[place]);
  }

  isLoop(/** @type {number} */ cell) {
    return cell % (this.size + 1) === 0;
  }

  /** Its place in the ranked list, from 1, or 0. */
  rankOf(/** @type {number} */ cell) {
    const mirrored = this.data.matrices.directed ? cell : this.cellOf(this.pairOf(cell).reverse());
    return this.listed.findIndex((each) => each === cell || each === mirrored) + 1;
  }

  /** A key of `data.kinds`, or "" for a pair with no mark in the completed matrix. */
  kindOf(/** @type {number} */ cell) {
    if (this.isKnown(cell)) return this.isEdge(cell) ? "observed" : "";
    if (!this.isEdge(cell)) return this.isReal(cell) ? "missed" : "";
    return this.hasTruth ? (this.isReal(cell) ? "hit" : "false") : "predicted";
  }

  /** An answer is a fact, so it is not given on top of a what-if. */
  mayAnswer(/** @type {number} */ cell) {
    return !this.isLoop(cell) && !this.isEdited(cell) && (this.isAnswered(cell) || !this.isKnown(cell));
  }

  mayToggle(/** @type {number} */ cell) {
    return !this.isLoop(cell) && (this.isKnown(cell) || this.hasTruth || this.isEdited(cell));
  }

  title(/** @type {number} */ cell, longest = 28) {
    // The isolates keep a right-to-left name from turning the arrow round.
    const names = this.pairOf(cell).map((node) => shortened(this.data.matrices.names[node], longest));
    const apart = names.map((name) => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name));
    return apart.join(this.data.matrices.directed ? " → " : " – ");
  }

  /** The lines of a tooltip. */
  describe(/** @type {number} */ cell) {
    if (this.isLoop(cell)) return [this.title(cell, 60), "the same node"];
    const score = this.scores[cell] ?? this.data.ranking.scores[this.rankOf(cell) - 1];
    return [
      this.title(cell, 60),
      this.data.kinds[this.kindOf(cell)]?.name ?? (this.isKnown(cell) ? "known: no edge" : "hidden, and not predicted"),
      Number.isFinite(score) && `score ${scoreText(score)}`,
      this.isAnswered(cell) && "your answer",
      this.isEdited(cell) && "your what-if edit",
      this.isChanged(cell) && `${this.isEdge(cell) ? "not predicted" : "predicted"} before your changes`,
    ];
  }
}
