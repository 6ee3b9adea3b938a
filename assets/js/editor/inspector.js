// The line above the canvas: the tool's hint, or the name of the selected node, or the weight of the selected edge.
import { shortened } from "../shared/format.js";
import { rename, weigh } from "./graph_edits.js";
import { erase } from "./tools.js";

const HEAVIEST = 1e100;

export class Inspector {
  constructor(parts, editor) {
    Object.assign(this, { parts, editor });
    parts.remove.onclick = () => erase(editor, editor.selected);
    parts.field.onchange = () => this.#apply(parts.field.value.trim());
  }

  show(hint) {
    const { parts } = this;
    const { sketch, selected } = this.editor;
    parts.fields.hidden = selected.node === null && selected.edge === null;
    this.say(parts.fields.hidden ? hint : selected.node !== null && this.editor.tool === "draw" ? "Click another node to join them." : "");
    if (parts.fields.hidden) return;
    const ends = () => [sketch.sources, sketch.targets].map((list) => shortened(sketch.nodes[list[selected.edge]], 14)).join("–");
    parts.fieldName.textContent = selected.node === null ? `Weight of ${ends()}` : "Name";
    parts.field.inputMode = selected.node === null ? "decimal" : "text";
    parts.field.value = selected.node === null ? sketch.weights[selected.edge] : sketch.nodes[selected.node];
  }

  say(text, isProblem = false) {
    this.parts.hint.textContent = text;
    this.parts.hint.classList.toggle("problem", isProblem);
  }

  #apply(text) {
    const { editor } = this;
    const { sketch, selected } = editor;
    if (selected.node !== null) {
      if (!text) return this.say("A node needs a name.", true);
      if (sketch.nodes.some((name, node) => name === text && node !== selected.node)) return this.say("Another node has that name.", true);
      return editor.commit(rename(sketch, selected.node, text));
    }
    if (selected.edge === null) return;
    if (/^[1-9]\d{0,2},\d{3}$/.test(text)) return this.say(`Write ${text.replace(",", "")} or ${text.replace(",", ".")}.`, true);
    const weight = Number(text.replace(",", "."));
    if (!(weight > 0 && weight <= HEAVIEST)) return this.say("A weight is a number above 0, such as 2 or 0.5.", true);
    editor.commit(weigh(sketch, selected.edge, weight));
  }
}
