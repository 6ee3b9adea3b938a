// The editor: a sketch with its history, on the player's canvas. An edit shows at once; Python then sends its figures.
import { clamp, drawingOn, enable, partsOf, readPalette } from "../shared/dom.js";
import { counted, figure } from "../shared/format.js";
import { GraphView } from "../shared/graph_view.js";
import { fillLegend } from "../shared/legend.js";
import { Inspector } from "./inspector.js";
import { drawOverlay } from "./overlay.js";
import { frameOf, runOf } from "./shown_run.js";
import { blank, complete } from "./graph_edits.js";
import { TOOLS, erase } from "./tools.js";

const NOTHING = { node: null, edge: null };
const MOST_UNDOS = 200;

export class Editor {
  selected = NOTHING;
  #hovered = NOTHING;
  #line = null;
  #framings = 0;
  #listeners = new AbortController();
  #resizes = new ResizeObserver(() => this.redraw());

  /** `history` outlives this editor, so that undo still works after a visit to another page. */
  constructor(root, history, onEdit) {
    const parts = partsOf(root);
    Object.assign(this, { root, parts, history, onEdit });
    this.inspector = new Inspector(parts, this);
    this.graph = new GraphView(parts, {
      onHover: (nodes, _, point) => this.#hover(nodes[0] ?? null, point),
      onClick: (node, _, point) => this.editable && TOOLS[this.tool].click(this, { ...this.#under(node, point), place: this.placeAt(point) }),
      onGrab: (node) => this.#grab(node),
      drawTop: (context, scene, nodes) =>
        drawOverlay(context, scene, nodes, { selected: this.selected, hovered: this.#hovered, line: this.#line, allWeights: this.tool === "weigh" }),
    });
    this.camera = this.graph.camera;
    parts.toolChoice.onchange = () => this.select(NOTHING);
    parts.undo.onclick = () => this.#travel(history.past, history.future);
    parts.redo.onclick = () => this.#travel(history.future, history.past);
    parts.clear.onclick = () => {
      parts.toolChoice.querySelector("input").checked = true;
      if (this.sketch?.nodes.length !== 0) this.commit(blank(), true);
    };
    const { signal } = this.#listeners;
    window.addEventListener("keydown", (event) => this.#key(event), { signal });
    document.fonts.addEventListener("loadingdone", () => this.redraw(), { signal });
  }

  get tool() {
    return this.parts.toolChoice.querySelector(":checked").value;
  }

  get brush() {
    return Number(this.parts.brushChoice.querySelector(":checked").value);
  }

  get sketch() {
    return this.history.now?.sketch;
  }

  get editable() {
    return Boolean(this.sketch) && this.#fits(this.sketch);
  }

  load(data) {
    const { history } = this;
    if (this.data && data.seen < history.sent) return; // A newer edit is on its way.
    const isOurs = data.key === history.key || (data.edited && data.seen > history.seen);
    const reframe = !isOurs || !this.data;
    if (!isOurs) {
      // Another graph has taken the place of this one. If that was a drawing, undo brings it back.
      history.past = history.now?.drawn ? [...history.past, history.now] : history.past.filter(({ drawn }) => drawn);
      history.now = { sketch: data.sketch && complete(data.sketch), drawn: data.drawn, family: {} };
      Object.assign(history, { future: [], familySent: history.now.family });
      if (data.sketch?.labels.every((label) => !label)) this.parts.toolChoice.querySelector('[value="paint"]').checked = true;
    }
    Object.assign(history, { key: data.key, seen: data.seen, sent: data.seen });
    this.data = data;
    if (reframe) this.#changed(true);
    else this.redraw();
    this.#resizes.observe(this.parts.surface);
  }

  close() {
    this.#listeners.abort();
    this.#resizes.disconnect();
  }

  /** Keep a changed sketch. A new family is another graph, and the one before it stays on offer. */
  commit(sketch, newFamily = false) {
    const { history } = this;
    if (sketch === this.sketch || !this.#fits(sketch)) {
      this.#changed();
      return sketch === this.sketch || this.inspector.say(`A drawing holds up to ${this.#limits()}.`, true);
    }
    if (this.editable) history.past = [...history.past, history.now].slice(-MOST_UNDOS);
    Object.assign(history, { now: { sketch, drawn: true, family: newFamily ? {} : history.now.family }, future: [] });
    this.#send(newFamily);
  }

  preview(sketch) {
    this.#draw(sketch);
  }

  stretchLine(line) {
    this.#line = line;
    this.graph.show(this.graph.step);
  }

  select({ node = null, edge = null }) {
    this.selected = { node, edge };
    this.inspector.show(this.#hint());
    this.stretchLine(null);
    if (edge === null) return;
    this.parts.field.focus({ preventScroll: true });
    this.parts.field.select();
  }

  /** The place on the sheet, for a point that is kept in sight. */
  placeAt([x, y]) {
    const { camera } = this;
    return camera.placeAt([clamp(x, 8, camera.width - 8), clamp(y, 8, camera.height - 8)]);
  }

  redraw(standIn) {
    drawingOn(standIn, () => this.#build());
  }

  #build() {
    const { parts, root, sketch, data, history } = this;
    const empty = sketch?.nodes.length === 0;
    const [nodes, edges] = sketch ? [sketch.nodes.length, sketch.sources.length] : data.size;
    parts.title.textContent = history.now.drawn ? sketch?.title ?? data.title : data.title;
    parts.facts.textContent = `${counted(nodes, "node")} · ${counted(edges, "edge")}`;
    for (const name of ["cut", "bound", "degreeSum", "mistakes"]) parts[name].textContent = empty ? "–" : figure(data[name]);
    parts.kinds.textContent = empty ? "ties and wrong votes" : `${counted(data.ties, "tie")}, ${counted(data.mistakes - data.ties, "wrong vote")}`;
    enable(parts.undo, history.past.length > 0);
    enable(parts.redo, history.future.length > 0);
    parts.empty.hidden = !empty;
    root.classList.toggle("locked", !this.editable);
    root.classList.toggle("undrawn", !sketch);
    root.dataset.settled = history.seen === history.sent;
    this.palette = readPalette(root);
    if (sketch) fillLegend(parts.legend, this.#draw(sketch), this.palette, { still: true });
  }

  #draw(sketch) {
    const run = runOf(sketch, this.data, this.frame, this.#framings);
    this.graph.build(run, this.palette);
    this.graph.show(run.length);
    return run;
  }

  #changed(reframe = false) {
    [this.selected, this.#hovered, this.#line] = [NOTHING, NOTHING, null];
    if (reframe && this.sketch) [this.frame, this.#framings] = [frameOf(this.sketch, this.data.sheet), this.#framings + 1];
    this.inspector.show(this.#hint());
    this.redraw();
  }

  #send(reframe) {
    const { history } = this;
    // The library has no empty graph, so Python hears of a new drawing at its first node.
    if (this.sketch.nodes.length) {
      if (history.now.family !== history.familySent) Object.assign(history, { familySent: history.now.family, familyBegan: history.sent + 1 });
      this.onEdit({ sketch: this.sketch, number: ++history.sent, familyBegan: history.familyBegan });
    }
    this.#changed(reframe);
  }

  #travel(from, to) {
    const { history } = this;
    if (!from.length) return;
    const before = history.now;
    if (this.editable) to.push(before);
    history.now = { ...from.pop(), drawn: true };
    this.#send(history.now.family !== before.family);
  }

  #grab(node) {
    const { grab, grabsAnywhere } = TOOLS[this.tool];
    this.parts.field.blur(); // What was typed counts before this press changes the selection.
    return this.editable && grab && (node !== null || grabsAnywhere) ? { cancel: () => this.#changed(), ...grab(this, node) } : null;
  }

  #under(node, point) {
    return { node, edge: node === null && point && TOOLS[this.tool].takesEdges ? this.camera.edgeAt(point) : null };
  }

  #hover(node, point) {
    const hovered = this.editable ? this.#under(node, point) : NOTHING;
    if (hovered.node === this.#hovered.node && hovered.edge === this.#hovered.edge) return;
    this.#hovered = hovered;
    this.parts.surface.title = hovered.node === null ? "" : this.sketch.nodes[node];
    this.stretchLine(null);
  }

  #key(event) {
    if (event.composedPath()[0].closest?.('input:not([type="radio"]), textarea, [role="dialog"]')) return;
    const [key, command] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    if (command && (key === "y" || key === "z")) this.parts[key === "y" || event.shiftKey ? "redo" : "undo"].click();
    else if (key === "delete" || key === "backspace") erase(this, this.selected);
    else if (key === "escape") this.select(NOTHING);
    else return;
    event.preventDefault();
  }

  #fits({ nodes, sources }) {
    return nodes.length <= this.data.limits[0] && sources.length <= this.data.limits[1];
  }

  #limits() {
    return `${counted(this.data.limits[0], "node")} and ${counted(this.data.limits[1], "edge")}`;
  }

  #hint() {
    return this.editable ? TOOLS[this.tool].hint : `Only graphs of up to ${this.#limits()} can be edited.`;
  }
}
