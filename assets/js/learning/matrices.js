// The completion and its rival, with each node's degrees as bars beside them. The two zoom together.
import { freshContext, wipe } from "../shared/dom.js";
import { figure, shortened } from "../shared/format.js";
import { watchGestures } from "../shared/gestures.js";
import { drawPair, MatrixCamera, shadeCells } from "../shared/pair_matrix.js";
import { showTooltip } from "../shared/tooltip.js";

const GRAPHS = /** @type {const} */ (["completion", "rival"]);
const BARS = 0.12; // Of a picture's side.
const GAP = 3;
const LEAST_TAKEN = 0.5; // An edge with less is marked as missed.
const SMALLEST_WITH_MISSES = 2.5; // Pixels a cell. Below it, a missed edge would look like one that was taken.

/** @typedef {ReturnType<LearningRecord["matrix"]>} Matrix @typedef {(typeof GRAPHS)[number]} Graph */

export class Matrices {
  camera = new MatrixCamera();
  /** @type {Record<string, Context>} */ contexts = {};
  /** @type {Record<string, Matrix>} */ shown = {};

  constructor(/** @type {Parts} */ parts) {
    this.parts = parts;
    const { camera } = this;
    for (const graph of GRAPHS) {
      watchGestures(parts[graph], camera, {
        onHover: (point, event) => this.#hover(graph, point, event),
        onClick: (point, event) => this.#hover(graph, point, event), // A finger cannot hover.
        onMove: () => this.#moved(),
        onGrab: () => null,
      });
    }
    for (const [name, factor] of Object.entries({ zoomIn: 1.6, zoomOut: 1 / 1.6, zoomFit: 0 })) {
      parts[name].onclick = () => {
        camera.zoomAbout([camera.side / 2, camera.side / 2], factor);
        this.#moved();
      };
    }
  }

  /** @param {LearningRecord} record @param {Palette} palette @param {LearningData["kinds"]} kinds */
  build(record, palette, kinds) {
    this.record = record;
    this.palette = palette;
    this.kinds = kinds;
    const { parts, camera } = this;
    this.side = parts.completion.clientWidth;
    camera.frame(record.size, Math.round(this.side * (1 - BARS)));
    for (const graph of GRAPHS) {
      for (const [layer, side] of Object.entries({ Known: camera.side, Pairs: camera.side, Degrees: this.side })) {
        const canvas = parts[`${graph}${layer}Layer`];
        canvas.style.width = canvas.style.height = `${side}px`;
        this.contexts[graph + layer] = freshContext(canvas, side, side);
      }
    }
    this.#shade();
  }

  show(/** @type {number} */ step) {
    this.step = step;
    for (const graph of GRAPHS) {
      this.shown[graph] = this.record.matrix(step, graph);
      this.#drawPairs(graph);
      this.#drawDegrees(graph);
    }
  }

  #moved() {
    this.#shade();
    this.show(this.step);
  }

  #shade() {
    const { record, camera } = this;
    // Set by the unzoomed size, so that the key does not move the matrices during a zoom.
    this.parts.kinds.closest(".card").classList.toggle("too-fine", camera.cell / camera.zoom < SMALLEST_WITH_MISSES);
    for (const graph of GRAPHS) {
      const context = this.contexts[`${graph}Known`];
      wipe(context);
      context.fillStyle = context.strokeStyle = this.palette.muted;
      context.globalAlpha = 0.15;
      shadeCells(context, camera, (cell) => record.isKnown(cell));
      context.globalAlpha = 0.4;
      context.strokeRect(0.5, 0.5, camera.side - 1, camera.side - 1);
      this.parts[graph].classList.toggle("zoomed", camera.zoom > 1);
    }
  }

  #drawPairs(/** @type {Graph} */ graph) {
    const { record, camera, kinds } = this;
    const [context, { amounts, whole }] = [this.contexts[`${graph}Pairs`], this.shown[graph]];
    wipe(context);
    if (whole && camera.cell >= SMALLEST_WITH_MISSES) {
      for (const cell of [...record.edges, ...(record.hiddenEdges ?? [])]) {
        if ((amounts.get(cell) ?? 0) < LEAST_TAKEN) drawPair(context, camera, cell, kinds.missed);
      }
    }
    for (const [cell, amount] of amounts) drawPair(context, camera, cell, kinds[record.kindOf(cell)], amount);
  }

  #drawDegrees(/** @type {Graph} */ graph) {
    const { camera, palette, record } = this;
    const { trueDegrees, largestDegree } = record.payload;
    const [context, { rowSums, columnSums }] = [this.contexts[`${graph}Degrees`], this.shown[graph]];
    const [start, thickness] = [camera.side + GAP, Math.max(0.8 * camera.cell, 0.5)];
    const perEdge = (this.side - start - 1) / largestDegree;
    wipe(context);
    [columnSums, rowSums].forEach((degrees, axis) => {
      for (let node = camera.indexAt(0, axis); node <= camera.indexAt(camera.side, axis); node++) {
        const middle = camera.startOf(node + 0.5, axis);
        const [from, to] = [Math.max(middle - thickness / 2, 0), Math.min(middle + thickness / 2, camera.side)];
        if (to <= from) continue;
        /** @param {string} colour @param {number} offset @param {number} length */
        const bar = (colour, offset, length) => {
          context.fillStyle = colour;
          if (axis) context.fillRect(start + offset, from, length, to - from);
          else context.fillRect(from, start + offset, to - from, length);
        };
        context.globalAlpha = 0.55;
        bar(palette.muted, 0, degrees[node] * perEdge);
        context.globalAlpha = 1;
        if (trueDegrees) bar(palette.ink, trueDegrees[1 - axis][node] * perEdge, 1);
      }
    });
  }

  /** @param {Graph} graph @param {Point | null} point @param {PointerEvent} [event] */
  #hover(graph, point, event) {
    const { camera, record, parts } = this;
    parts.tooltip.hidden = true;
    if (!point || Math.min(...point) > camera.side) return;
    const { names, directed, trueDegrees } = record.payload;
    const { amounts, rowSums, columnSums, whole } = this.shown[graph];
    const [column, row] = point.map((pixels, axis) => camera.indexAt(pixels, axis));
    const degree = (/** @type {number} */ side) => {
      const [node, name] = side ? [column, "in-degree"] : [row, "out-degree"];
      const truth = trueDegrees ? ` (true: ${figure(trueDegrees[side][node])})` : "";
      const value = figure((side ? columnSums : rowSums)[node]);
      return `${shortened(names[node])} has ${directed ? name : "degree"} ${value}${truth}`;
    };
    if (Math.max(...point) > camera.side) return showTooltip(parts.tooltip, event, [degree(+(point[1] > point[0]))]);
    const cell = row * record.size + column;
    const isEdge = record.edges.has(cell) || record.hiddenEdges?.has(cell);
    const status = `${record.isKnown(cell) ? "Known" : "Hidden"}: ${isEdge ? "an edge" : "no edge"}`;
    showTooltip(parts.tooltip, event, [
      `${shortened(names[row])} ${directed ? "→" : "–"} ${shortened(names[column])}`,
      row === column ? "The same node" : record.isKnown(cell) || record.hiddenEdges ? status : "Unknown",
      (whole || amounts.has(cell)) && `Amount in the ${graph}: ${figure(amounts.get(cell) ?? 0)}`,
      degree(0),
      degree(1),
    ]);
  }
}
