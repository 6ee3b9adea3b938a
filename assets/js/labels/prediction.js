// Known and predicted labels, in the form that the player's canvas draws.
import { KNOWN, Run, UNLABELLED } from "../shared/run.js";

export const [PREDICTED, GIVEN, CHECKED, DISPUTED] = [0, 1, 2, 3];
const STATUSES = ["predicted", "known", "checked", "possible mistake"];

export class Prediction extends Run {
  constructor(/** @type {LabelsData} */ data) {
    const { names, labels, classes, edgeCount, drawing, drawingLimits, focus } = data;
    super({ names, labels, classes, edgeCount, drawing, drawingLimits, focus, order: [] });
    this.data = data;
    this.manyClasses = true; // Even two classes go by the numbers 1 and 2 here.
  }

  /** @param {number} node @returns {Glyph} */
  glyph(node) {
    const sign = this.labels[node];
    if (this.data.kinds[node] !== PREDICTED) return { status: KNOWN, sign };
    const chance = 1 / this.classes.length;
    return {
      status: UNLABELLED,
      sign,
      opacity: 0.15 + (0.85 * Math.max(this.data.confidence[node] - chance, 0)) / (1 - chance),
    };
  }

  isCut() {
    return false;
  }

  statusName(/** @type {number} */ node) {
    return this.labels[node] ? STATUSES[this.data.kinds[node]] : "undecided";
  }

  isPredicted(/** @type {number} */ node) {
    return this.data.kinds[node] === PREDICTED;
  }

  /** Whether the prediction differs from a label that was hidden. */
  isWrong(/** @type {number} */ node) {
    return Boolean(this.data.truths) && this.labels[node] !== this.data.truths[node];
  }
}
