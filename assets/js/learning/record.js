// A learner's record, as graphtron/views/learning.py packs it. A matrix is unpacked only when its step is shown.
const bytesOf = (/** @type {string} */ base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** Whole numbers, in seven bits a byte with the lowest first. The eighth bit says that more follow. */
export function unpack(/** @type {string} */ base64) {
  const numbers = [];
  let [value, scale] = [0, 1];
  for (const byte of bytesOf(base64)) {
    value += (byte & 127) * scale;
    scale *= 128;
    if (byte < 128) {
      numbers.push(value);
      [value, scale] = [0, 1];
    }
  }
  return numbers;
}

/** Each cell is sent as its distance from the one before. */
function cellsOf(/** @type {string} */ gaps) {
  let cell = 0;
  return unpack(gaps).map((gap) => (cell += gap));
}

export class LearningRecord {
  constructor(/** @type {LearningPayload} */ payload) {
    this.payload = payload;
    this.steps = payload.steps;
    this.length = payload.steps.length - 1;
    this.size = payload.names.length;
    this.known = bytesOf(payload.known);
    this.edges = new Set(cellsOf(payload.edges));
    this.hiddenEdges = payload.hiddenEdges === null ? null : new Set(cellsOf(payload.hiddenEdges));
  }

  isKnown(/** @type {number} */ cell) {
    return Boolean((this.known[cell >> 3] >> (7 - (cell & 7))) & 1);
  }

  /** What an edge in this cell would be. @returns {keyof LearningData["kinds"]} */
  kindOf(/** @type {number} */ cell) {
    if (this.edges.has(cell)) return "observed";
    return this.isKnown(cell) || (this.hiddenEdges && !this.hiddenEdges.has(cell)) ? "false" : "hit";
  }

  /** @param {number} step @param {"completion" | "rival"} graph */
  matrix(step, graph) {
    const packed = this.steps[step][graph];
    const [amounts, degrees] = [packed.amounts, packed.degrees].map(unpack);
    const { amountUnit, degreeUnit } = this.payload;
    return {
      amounts: new Map(cellsOf(packed.cells).map((cell, at) => [cell, amounts[at] * amountUnit])),
      // The sums of the rows, and then those of the columns.
      degrees: [0, this.size].map((from) => degrees.slice(from, from + this.size).map((each) => each * degreeUnit)),
      whole: packed.whole,
    };
  }

  nextMark(/** @type {number} */ step) {
    return this.payload.milestones.find((each) => each > step);
  }
}
