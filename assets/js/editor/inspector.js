// The line above the canvas: the tool's hint, or the name of the selected node, or the weight of the selected edge.
import { shortened } from "../shared/format.js";
import { rename, weigh } from "./graph_edits.js";
import { erase } from "./tools.js";

const HEAVIEST = 1e100;

export class Inspector {
  /** @param {Parts} parts @param {Editor} editor */
  constructor(parts, editor) {
    this.parts = parts;
    this.editor = editor;
    parts.remove.onclick = () => erase(editor, editor.selected);
    parts.field.onchange = () => this.#apply(parts.field.value.trim());
  }

  show(/** @type {string} */ hint) {
    const { parts } = this;
    const { graph, selected, tool } = this.editor;
    const { node, edge } = selected;
    parts.fields.hidden = node === null && edge === null;
    if (parts.fields.hidden) return this.say(hint);
    this.say(node !== null && tool === "draw" ? "Click another node to join them." : "");
    const end = (/** @type {number[]} */ ends) => shortened(graph.nodes[ends[edge]], 14);
    parts.fieldName.textContent = node === null ? `Weight of ${end(graph.sources)}–${end(graph.targets)}` : "Name";
    parts.field.inputMode = node === null ? "decimal" : "text";
    parts.field.value = node === null ? String(graph.weights[edge]) : graph.nodes[node];
  }

  /** @param {string} text */
  say(text, isProblem = false) {
    this.parts.hint.textContent = text;
    this.parts.hint.classList.toggle("problem", isProblem);
  }

  #apply(/** @type {string} */ text) {
    const { editor } = this;
    const { graph, selected } = editor;
    if (selected.node !== null) {
      if (!text) return this.say("A node needs a name.", true);
      const taken = graph.nodes.some((name, node) => name === text && node !== selected.node);
      if (taken) return this.say("Another node has that name.", true);
      return editor.commit(rename(graph, selected.node, text));
    }
    if (selected.edge === null) return;
    const ambiguous = /^[1-9]\d{0,2},\d{3}$/.test(text);
    if (ambiguous) return this.say(`Write ${text.replace(",", "")} or ${text.replace(",", ".")}.`, true);
    const weight = Number(text.replace(",", "."));
    if (!(weight > 0 && weight <= HEAVIEST)) return this.say("A weight is a number above 0, such as 2 or 0.5.", true);
    editor.commit(weigh(graph, selected.edge, weight));
  }
}
