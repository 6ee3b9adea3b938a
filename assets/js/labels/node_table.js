// The sortable table of nodes.
import { classChip } from "../shared/classes.js";
import { element, originOf } from "../shared/dom.js";
import { figure, percent } from "../shared/format.js";
import { VirtualRows } from "../shared/virtual_rows.js";

/** @import { Prediction } from "./prediction.js" */

const HEADINGS = { node: "Node", label: "Label", confidence: "Confidence", status: "Status", truth: "True label" };
const byName = new Intl.Collator("en", { numeric: true }).compare;

export class NodeTable {
  /**
   * @param {Parts} parts
   * @param {{ onSelect(node: number): void, onHover(nodes: number[]): void, onSort(sort: string): void }} handlers
   */
  constructor(parts, { onSelect, onHover, onSort }) {
    this.parts = parts;
    this.onSort = onSort;
    this.rows = new VirtualRows(
      parts,
      (place) => this.#row(this.sorted[place - 1]),
      (place) => onSelect(this.sorted[place - 1]),
    );
    parts.tableRows.onpointerover = (event) => {
      const row = originOf(event).closest("[data-row]");
      onHover(row ? [this.sorted[Number(row.getAttribute("data-row")) - 1]] : []);
    };
    parts.tableRows.onpointerleave = () => onHover([]);
  }

  build(/** @type {Prediction} */ run) {
    this.run = run;
    const some =
      run.nodeCount < run.data.nodeCount
        ? `Only ${figure(run.nodeCount)} are listed, mostly the least sure. Save has them all. `
        : "";
    this.parts.tableNote.textContent = `${some}Click a heading to sort, or a row to select its node.`;
    this.#sort(run.data.sort);
  }

  show(/** @type {number} */ node) {
    this.selected = node;
    this.rows.show(this.sorted.indexOf(node) + 1);
  }

  #sort(/** @type {string} */ sort) {
    const { run, parts } = this;
    const { confidence, kinds, truths } = run.data;
    const [column, direction] = sort[0] === "-" ? [sort.slice(1), -1] : [sort, 1];
    /** @type {Record<string, (a: number, b: number) => number>} */
    const orders = {
      node: (a, b) => byName(run.names[a], run.names[b]),
      label: (a, b) => run.labels[a] - run.labels[b],
      confidence: (a, b) => confidence[a] - confidence[b],
      status: (a, b) => kinds[a] - kinds[b],
      truth: (a, b) => Number(run.isWrong(b)) - Number(run.isWrong(a)),
    };
    // A known node has no confidence, so it comes last either way.
    const last = (/** @type {number} */ node) => Number(column === "confidence" && !run.isPredicted(node));
    this.sorted = [...run.names.keys()].sort(
      (a, b) => last(a) - last(b) || direction * orders[column](a, b) || confidence[a] - confidence[b],
    );
    const headings = Object.entries(HEADINGS)
      .slice(0, truths ? 5 : 4)
      .map(([key, title]) => {
        const button = element("button", "", title, key === column ? (direction > 0 ? " ▲" : " ▼") : "");
        button.onclick = () => {
          const next = sort === key ? `-${key}` : key;
          this.#sort(next);
          this.show(this.selected);
          parts.tableScroll.scrollTop = 0;
          parts.tableHead.querySelector(/** @type {"button"} */ ("[aria-sort] button")).focus();
          this.onSort(next);
        };
        const ariaSort = key === column ? (direction > 0 ? "ascending" : "descending") : null;
        return Object.assign(element("span", "", button), { role: "columnheader", ariaSort });
      });
    parts.tableHead.replaceChildren(...headings);
    this.rows.reset(this.sorted.length);
  }

  #row(/** @type {number} */ node) {
    const { run } = this;
    const { confidence, truths } = run.data;
    const cells = [
      Object.assign(element("span", "", run.names[node]), { title: run.names[node] }),
      element("span", "", run.labels[node] ? classChip(run, run.labels[node]) : ""),
      element("span", "", run.isPredicted(node) && run.labels[node] ? percent(confidence[node]) : ""),
      element("span", "", run.statusName(node)),
    ];
    if (truths)
      cells.push(
        element("span", "", classChip(run, truths[node]), run.isWrong(node) ? element("small", "", " differs") : ""),
      );
    return cells;
  }
}
