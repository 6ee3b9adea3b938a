// The edges: all of them, drawn once, and those of the mistake subgraph, which grow with the step.
import { clamp, wipe } from "./dom.js";

export const MISTAKE_EDGE_OPACITY = 0.27;

/** @param {Context} context @param {Scene} scene */
export function drawEdges(context, { run, camera, palette }) {
  const { weights } = run.drawing;
  const visible = weights.map((_, edge) => edge).filter((edge) => mayShow(run, camera, edge));
  const heaviest = weights.reduce((a, b) => Math.max(a, b), 0);
  const thickness = clamp(camera.radius / 10, 0.6, 1.8) * camera.scale;
  const uneven = weights.some((weight) => weight !== heaviest);
  const width = (/** @type {number} */ edge) => thickness * (uneven ? 0.4 + (1.8 * weights[edge]) / heaviest : 1);

  for (const cut of [false, true]) {
    const edges = visible.filter((edge) => run.isCut(edge) === cut);
    const share = (cut ? 0.035 : 0.09) * camera.scale * (camera.radius < 3 ? 0.45 : 1);
    const opacity = opacityFor(run, camera, edges, share, width);
    context.strokeStyle = cut ? palette.cut : palette.muted;
    context.globalAlpha = Math.min(opacity, cut ? 1 : 0.55);
    // Among many edges, dashes are hard to see and slow to draw.
    context.setLineDash(cut && opacity > 0.3 ? [4 * thickness, 3 * thickness] : []);
    for (const edge of edges) {
      context.lineWidth = width(edge) * (cut ? 1.5 : 1);
      strokeEdge(context, run, camera, edge);
    }
  }
}

export class MistakeEdges {
  #drawn = 0;

  /** @param {Context} context @param {Scene} scene */
  constructor(context, scene) {
    const { run, camera, palette } = scene;
    this.context = context;
    this.run = run;
    this.camera = camera;
    const width = clamp(camera.radius * (camera.radius > 16 ? 1 : 0.6), 1, 26);
    context.strokeStyle = palette.ink;
    context.lineWidth = width;
    const opacity = opacityFor(run, camera, run.mistakeEdges, width > 2.5 ? 0.07 : 0.03, () => width);
    context.globalAlpha = Math.min(opacity, width > 2.5 ? MISTAKE_EDGE_OPACITY : 0.7);
  }

  show(/** @type {number} */ step) {
    const count = this.run.mistakeEdgesBy[step];
    if (count < this.#drawn) {
      wipe(this.context);
      this.#drawn = 0;
    }
    for (; this.#drawn < count; this.#drawn++) {
      strokeEdge(this.context, this.run, this.camera, this.run.mistakeEdges[this.#drawn]);
    }
  }
}

/** @param {Context} context @param {Run} run @param {Camera} camera @param {number} edge */
export function strokeEdge(context, run, camera, edge) {
  const [source, target] = [run.drawing.sources[edge], run.drawing.targets[edge]];
  if (!camera.shows(source) || !camera.shows(target)) return;
  context.beginPath();
  context.moveTo(camera.x[source], camera.y[source]);
  context.lineTo(camera.x[target], camera.y[target]);
  context.stroke();
}

/**
 * The opacity at which these edges together ink about `share` of the frame.
 * @param {Run} run @param {Camera} camera @param {number[]} edges @param {number} share
 * @param {(edge: number) => number} widthOf
 */
function opacityFor(run, { x, y, width, height }, edges, share, widthOf) {
  const { sources, targets } = run.drawing;
  let inked = 0;
  for (const edge of edges) {
    const length = Math.hypot(x[sources[edge]] - x[targets[edge]], y[sources[edge]] - y[targets[edge]]);
    inked += Math.min(length || 0, width / 2) * widthOf(edge);
  }
  return clamp((share * width * height) / inked, 0.015, 1);
}

/** @param {Run} run @param {Camera} camera @param {number} edge */
function mayShow(run, { x, y, width, height }, edge) {
  const [a, b] = [run.drawing.sources[edge], run.drawing.targets[edge]];
  /** @param {Float64Array} values @param {number} size */
  const crosses = (values, size) => Math.max(values[a], values[b]) >= 0 && Math.min(values[a], values[b]) <= size;
  return crosses(x, width) && crosses(y, height);
}
