// The graph of predicted labels, with the table and the panel that follow its selected node.
import { wipe } from "../shared/dom.js";
import { strokeEdge } from "../shared/edge_layers.js";
import { counted, figure, percent, shortened } from "../shared/format.js";
import { drawGlyph, drawRing, drawTag, REACH } from "../shared/glyphs.js";
import { colourEntries } from "../shared/legend.js";
import { glyph, ring } from "../shared/legend_marks.js";
import { KNOWN, UNLABELLED } from "../shared/run.js";
import { showTooltip } from "../shared/tooltip.js";
import { Workbench } from "../shared/workbench.js";
import { NodeTable } from "./node_table.js";
import { Panel } from "./panel.js";
import { Prediction } from "./prediction.js";

export class Labels extends Workbench {
  #hovered = "";

  /** @param {Root} root @param {import("../shared/outbox.js").Outbox<unknown>} outbox */
  constructor(root, outbox) {
    super(root, outbox, {
      onHover: (nodes, event) => this.#hover(nodes, event),
      onClick: (node) => node !== null && select(node),
      drawTop: (context, scene, nodes, _, hovered) => this.#drawTop(context, scene, nodes, hovered),
    });
    const { parts } = this;
    /** @param {object} request @param {string} topic */
    const ask = (request, topic) => this.ask({ ...request, tag: this.run.data.tag }, topic);
    const select = (/** @type {number} */ node) => {
      ask({ select: this.run.data.nodes[node] }, "select");
      this.#select(node);
    };
    this.table = new NodeTable(parts, {
      onSelect: (node) => {
        select(node);
        parts.verdict.scrollIntoView({ block: "nearest" });
      },
      onHover: (nodes) => this.graph.hover(nodes),
      onSort: (sort) => ask({ sort }, "sort"),
    });
    this.panel = new Panel(parts, {
      onSelect: select,
      onAnswer: (answer) => ask({ node: this.run.data.nodes[this.selected], answer }, `answer ${this.selected}`),
      onUndo: () => ask({ keep: this.run.data.answerSteps - 1 }, "undo"),
    });
  }

  load(/** @type {LabelsData} */ data) {
    if (this.run && this.outbox.waiting) return; // The answer to a newer click is on its way.
    this.run = new Prediction(data);
    this.selected = data.why.node;
    this.root.classList.toggle("undrawn", !data.drawing);
    this.table.build(this.run);
    this.panel.build(this.run);
    this.parts.tooLarge.textContent =
      `This graph has ${counted(data.nodeCount, "node")} and ${counted(data.edgeCount, "edge")}. Above ` +
      `${figure(data.drawingLimits.nodes)} nodes or ${figure(data.drawingLimits.edges)} edges it is not drawn.`;
    this.present(this.run, legendOf(this.run));
    this.#select(this.selected);
  }

  #select(/** @type {number} */ node) {
    this.selected = node;
    this.root.dataset.node = this.run.names[node];
    for (const view of [this.table, this.panel]) view.show(node);
    this.graph.show(0);
  }

  /** @param {number[]} nodes @param {PointerEvent} event */
  #hover(nodes, event) {
    const { run, parts } = this;
    if (nodes.join() !== this.#hovered) this.graph.hover(nodes);
    this.#hovered = nodes.join();
    parts.tooltip.hidden = true;
    for (const node of nodes) {
      const how = run.isPredicted(node) ? `${percent(run.data.confidence[node])} confidence` : run.statusName(node);
      const label = run.labels[node] ? `${shortened(run.className(run.labels[node]), 60)}: ${how}` : "Undecided";
      showTooltip(parts.tooltip, event, [`Node ${shortened(run.names[node], 80)}`, label]);
    }
  }

  /** @param {Context} context @param {Scene} scene @param {NodeLayer} nodes @param {number[]} hovered */
  #drawTop(context, { camera, palette }, nodes, hovered) {
    const { run, selected } = this;
    const { why, proposed } = run.data;
    const radius = Math.max(camera.radius, 5.5);
    const shown = (/** @type {number} */ node) => camera.shows(node);
    wipe(context);
    Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1.5, globalAlpha: 0.7 });
    for (const node of [selected, ...hovered])
      for (const edge of run.edgesAt[node]) strokeEdge(context, run, camera, edge);
    context.globalAlpha = 1;
    for (const { node } of run.neighbours(selected)) nodes.draw(context, node, camera.radius);
    for (const node of proposed.filter(shown))
      drawRing(context, palette, ...camera.point(node), REACH * radius + 2, true);
    for (const [node, share] of why.node === selected
      ? why.knownNodes
          .slice(0, 3)
          .filter(([each]) => shown(each))
          .reverse()
      : []) {
      const [x, y] = camera.point(node);
      nodes.draw(context, node, radius);
      drawTag(context, palette, percent(share), x, y - radius - 9, {
        fill: palette.ink,
        colour: palette.paper,
        size: 11,
      });
    }
    if (shown(selected)) drawRing(context, palette, ...camera.point(selected), REACH * radius + 3);
    for (const node of [selected, ...hovered]) nodes.draw(context, node, radius);
  }
}

/** @param {Prediction} run @returns {LegendEntry[]} */
function legendOf(run) {
  /** @type {Mark} */
  const fading = (context, palette) => {
    for (const [x, opacity] of [
      [5, 0.9],
      [15, 0.25],
    ]) {
      drawGlyph(context, palette, { status: UNLABELLED, sign: 0, colour: palette.muted, x, y: 10, radius: 5, opacity });
    }
  };
  /** @type {LegendEntry[]} */
  const entries = [
    ...colourEntries(run),
    [glyph(KNOWN), "known"],
    [fading, run.focus.colouring ? "predicted" : "predicted (fainter is less sure)"],
    run.labels.includes(0) && [glyph(UNLABELLED), "undecided"],
    [ring(false), "selected (%: the weight of known nodes)"],
    [ring(true), "check next"],
  ];
  return entries.filter(Boolean);
}
