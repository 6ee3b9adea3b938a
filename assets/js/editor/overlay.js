// The editor's top canvas: weights, what is selected or under the pointer, and the edge being drawn.
import { wipe } from "../shared/dom.js";
import { strokeEdge } from "../shared/edge_layers.js";
import { figure } from "../shared/format.js";
import { drawRing, drawTag, REACH } from "../shared/glyphs.js";

/** @import { Target } from "./tools.js" */
/** @typedef {{ from: number, point: Point }} Line */

const MOST_TAGGED_EDGES = 60;

/**
 * @param {Context} context @param {Scene} scene @param {NodeLayer} nodes
 * @param {{ selected: Target, hovered: Target, line: Line | null, allWeights: boolean }} state
 */
export function drawOverlay(context, { run, camera, palette }, nodes, { selected, hovered, line, allWeights }) {
  const { sources, targets, weights } = run.drawing;
  const tagWeight = (/** @type {number} */ edge) => {
    const [x, y] = [camera.x, camera.y].map((values) => (values[sources[edge]] + values[targets[edge]]) / 2);
    drawTag(context, palette, figure(weights[edge]), x, y, { fill: palette.paper, colour: palette.ink });
  };
  wipe(context);
  Object.assign(context, { strokeStyle: palette.ink, lineWidth: 3 });
  if (line) {
    context.beginPath();
    context.moveTo(...camera.point(line.from));
    context.lineTo(...line.point);
    context.stroke();
    nodes.draw(context, line.from, camera.radius);
  }
  const marked = [hovered.edge, selected.edge].filter((edge) => edge !== null);
  for (const edge of marked) {
    Object.assign(context, { strokeStyle: palette.ink, lineWidth: 4 });
    strokeEdge(context, run, camera, edge);
    for (const end of [sources[edge], targets[edge]]) nodes.draw(context, end, camera.radius);
  }
  if (weights.length <= MOST_TAGGED_EDGES) {
    for (const [edge, weight] of weights.entries()) if (allWeights || weight !== 1) tagWeight(edge);
  }
  marked.forEach(tagWeight);
  const ring = REACH * Math.max(camera.radius, 4) + 3;
  const target = line ? camera.nodeAt(line.point) : hovered.node;
  if (target !== null) drawRing(context, palette, ...camera.point(target), ring, true);
  if (selected.node !== null) drawRing(context, palette, ...camera.point(selected.node), ring);
}
