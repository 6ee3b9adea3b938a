// The table of steps. Only the rows in view exist, so its length costs nothing.
import { element, originOf } from "../shared/dom.js";
import { figure, signClass, signed } from "../shared/format.js";
import { CORRECT, OUTCOME_NAMES, TIE, WRONG } from "../shared/run.js";

const ROW_HEIGHT = 28; // As in player.css.
const SPARE_ROWS = 3;
/** @type {Record<number, string>} */
const SHAPES = { [CORRECT]: "circle", [TIE]: "diamond", [WRONG]: "triangle" };

export class StepTable {
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map(); // By step. A row keeps its element, so a click on it survives a repaint.

  /** @param {Parts} parts @param {(step: number) => void} onSeek */
  constructor(parts, onSeek) {
    this.parts = parts;
    parts.tableScroll.onscroll = () => this.#fill();
    parts.tableRows.onclick = (event) => {
      const row = originOf(event).closest("[data-row]");
      if (row) onSeek(Number(row.getAttribute("data-row")));
    };
  }

  build(/** @type {Run} */ run) {
    this.run = run;
    this.#rows.clear();
    this.parts.tableRows.replaceChildren();
    this.parts.tableRows.style.height = `${run.length * ROW_HEIGHT}px`;
    this.parts.tableScroll.ariaRowCount = String(run.length + 1);
    this.height = this.parts.tableScroll.clientHeight - ROW_HEIGHT; // Less the header.
  }

  show(/** @type {number} */ step) {
    this.step = step;
    const { tableScroll } = this.parts;
    const top = Math.max(step - 1, 0) * ROW_HEIGHT;
    if (top < tableScroll.scrollTop) tableScroll.scrollTop = top;
    else if (top + ROW_HEIGHT > tableScroll.scrollTop + this.height)
      tableScroll.scrollTop = top + ROW_HEIGHT - this.height;
    this.#fill();
  }

  #fill() {
    const { tableScroll, tableRows } = this.parts;
    const first = Math.max(1, Math.floor(tableScroll.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const last = Math.min(this.run.length, first + Math.ceil(this.height / ROW_HEIGHT) + 2 * SPARE_ROWS);
    for (const [step, row] of this.#rows) {
      if (step < first || step > last) {
        row.remove();
        this.#rows.delete(step);
      }
    }
    for (let step = last; step >= first; step--) {
      if (!this.#rows.has(step)) {
        this.#rows.set(step, tableRows.insertBefore(this.#row(step), this.#rows.get(step + 1) ?? null));
      }
      this.#rows.get(step).classList.toggle("to-come", step > this.step);
      this.#rows.get(step).ariaCurrent = String(step === this.step);
    }
  }

  #row(/** @type {number} */ step) {
    const { name, vote, prediction, truth, outcome } = this.run.at(step);
    /** @param {string} className @param {...Content} content */
    const cell = (className, ...content) => Object.assign(element("span", className, ...content), { role: "cell" });
    const row = element(
      "div",
      "row",
      cell("", figure(step)),
      Object.assign(cell("", name), { title: name }),
      cell("", signed(vote)),
      cell(signClass(prediction), prediction ? signed(prediction) : "none"),
      cell(signClass(truth), signed(truth)),
      cell("", element("i", `shape ${SHAPES[outcome]}`), OUTCOME_NAMES[outcome]),
      cell("", figure(this.run.runningTotal(step))),
    );
    Object.assign(row, { role: "row", ariaRowIndex: step + 1 });
    row.dataset.row = String(step);
    row.style.top = `${(step - 1) * ROW_HEIGHT}px`;
    return row;
  }
}
