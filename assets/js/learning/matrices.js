// The completion and its rival, with each node's degrees as bars beside them. The two zoom together.
import { freshContext, pointIn } from "../shared/dom.js";
import { figure, shortened } from "../shared/format.js";
import { MatrixCanvas, MatrixWindow } from "../shared/matrix_canvas.js";
import { showTooltip } from "../shared/tooltip.js";

const GAP = 3;
const LEAST_TAKEN = 0.5; // An edge with less is marked as missed.
const FAINTEST = 0.12;

export class Matrices {
  constructor(/** @type {Parts} */ parts) {
    const view = new MatrixWindow();
    view.useButtons(parts);
    this.view = view;
    this.graphs = /** @type {const} */ (["completion", "rival"]).map((name) => new RelaxedGraph(parts, view, name));
  }

  /** @param {LearningRecord} record @param {Palette} palette @param {LearningData["kinds"]} kinds */
  build(record, palette, kinds) {
    this.view.resize(record.size);
    for (const graph of this.graphs) Object.assign(graph, { record, palette, kinds });
  }

  show(/** @type {number} */ step) {
    for (const graph of this.graphs) graph.show(step);
  }
}

class RelaxedGraph extends MatrixCanvas {
  /** @type {LearningRecord} */ record;
  /** @type {Palette} */ palette;
  /** @type {LearningData["kinds"]} */ kinds;

  /** @param {Parts} parts @param {MatrixWindow} view @param {"completion" | "rival"} name */
  constructor(parts, view, name) {
    super(parts[`${name}PairsLayer`], view, { onHover: (cell, event) => this.#tell(event, this.#aboutPair(cell)) });
    this.name = name;
    this.tooltip = parts.tooltip;
    this.bars = parts[`${name}DegreesLayer`];
    this.bars.onpointermove = (event) => this.#tell(event, this.#aboutBar(pointIn(this.bars, event)));
    this.bars.onpointerleave = (event) => this.#tell(event, null);
  }

  show(/** @type {number} */ step) {
    const { record, palette, kinds } = this;
    this.matrix = record.matrix(step, this.name);
    const { amounts, whole } = this.matrix;
    // A cell that was left out of the record may have been taken.
    const edges = whole ? [...record.edges, ...(record.hiddenEdges ?? [])] : [];
    const missed = edges.filter((cell) => (amounts.get(cell) ?? 0) < LEAST_TAKEN);
    const taken = [...Map.groupBy(amounts.keys(), (cell) => record.kindOf(cell))].sort().map(([kind, cells]) => ({
      ...kinds[kind],
      cells,
      opacities: cells.map((cell) => Math.max(amounts.get(cell), FAINTEST)),
    }));
    this.draw({
      palette,
      layers: [{ ...kinds.missed, cells: missed }, ...taken],
      isShaded: (row, column) => record.isKnown(row * record.size + column),
    });
  }

  draw(picture = this.picture) {
    super.draw(picture);
    if (picture) this.#drawDegrees();
  }

  #drawDegrees() {
    const { palette, view, cellSide } = this;
    const { trueDegrees, largestDegree } = this.record.payload;
    const [side, outer] = [this.canvas.clientWidth, this.bars.clientWidth];
    const context = freshContext(this.bars, outer, outer);
    const [start, half] = [side + GAP, Math.max(0.4 * cellSide, 0.25)];
    const perEdge = (outer - start - 1) / largestDegree;
    this.matrix.degrees.forEach((degrees, ofColumns) => {
      degrees.forEach((degree, node) => {
        const middle = (node + 0.5 - view.corner[1 - ofColumns]) * cellSide;
        const [from, to] = [Math.max(middle - half, 0), Math.min(middle + half, side)];
        if (to <= from) return;
        /** @param {string} colour @param {number} opacity @param {number} offset @param {number} length */
        const bar = (colour, opacity, offset, length) => {
          Object.assign(context, { fillStyle: colour, globalAlpha: opacity });
          if (ofColumns) context.fillRect(from, start + offset, to - from, length);
          else context.fillRect(start + offset, from, length, to - from);
        };
        bar(palette.muted, 0.55, 0, degree * perEdge);
        if (trueDegrees) bar(palette.ink, 1, trueDegrees[ofColumns][node] * perEdge, 1);
      });
    });
  }

  /** @type {Tell} */
  #tell(event, lines) {
    this.tooltip.hidden = true;
    if (lines) showTooltip(this.tooltip, event, lines);
  }

  #aboutPair(/** @type {number | null} */ cell) {
    if (cell === null) return null;
    const { record } = this;
    const [{ names, directed }, { amounts, whole }] = [record.payload, this.matrix];
    const [row, column] = [Math.floor(cell / record.size), cell % record.size];
    const isEdge = record.edges.has(cell) || record.hiddenEdges?.has(cell);
    const status = `${record.isKnown(cell) ? "Known" : "Hidden"}: ${isEdge ? "an edge" : "no edge"}`;
    return [
      `${shortened(names[row])} ${directed ? "→" : "–"} ${shortened(names[column])}`,
      row === column ? "The same node" : record.isKnown(cell) || record.hiddenEdges ? status : "Unknown",
      (whole || amounts.has(cell)) && `Amount in the ${this.name}: ${figure(amounts.get(cell) ?? 0)}`,
      this.#aboutDegree(0, row),
      this.#aboutDegree(1, column),
    ];
  }

  #aboutBar(/** @type {Point} */ [x, y]) {
    if (!this.picture || Math.min(x, y) >= this.canvas.clientWidth) return null;
    const ofColumns = Number(y > x);
    const node = Math.floor(this.view.corner[1 - ofColumns] + Math.max(Math.min(x, y), 0) / this.cellSide);
    return [this.#aboutDegree(ofColumns, node)];
  }

  /** @param {number} ofColumns @param {number} node */
  #aboutDegree(ofColumns, node) {
    const { names, directed, trueDegrees } = this.record.payload;
    const kind = directed ? ["out-degree", "in-degree"][ofColumns] : "degree";
    const truth = trueDegrees ? ` (true: ${figure(trueDegrees[ofColumns][node])})` : "";
    return `${shortened(names[node])} has ${kind} ${figure(this.matrix.degrees[ofColumns][node])}${truth}`;
  }
}
