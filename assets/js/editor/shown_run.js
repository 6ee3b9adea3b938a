// A graph in the form that the player's canvas draws. Outcomes come from Python, by name, so they outlast an edit.
import { Run } from "../shared/run.js";

const SPACING = 120; // On the sheet. It sets the size of the nodes in a sparse drawing.

/** @param {GraphRecord} graph @param {Pair} sheet */
export function frameOf({ positions }, [width, height]) {
  return { x: [0, width, ...positions.x], y: [0, height, ...positions.y], spacing: SPACING };
}

/** @param {GraphRecord} graph @param {EditorData} data @param {Frame} frame @param {number} framing */
export function runOf(graph, { asked, outcomes, predictions, focus }, frame, framing) {
  const position = new Map(graph.nodes.map((name, node) => [name, node]));
  const steps = [...asked.keys()].filter((step) => graph.labels[position.get(asked[step])]);
  const predicted = new Map(predictions);
  const isClass = (sign = 0) => (graph.classes.length > 2 ? sign > 0 && sign <= graph.classes.length : sign < 2);
  const { sources, targets, weights } = graph;
  return new Run({
    names: graph.nodes,
    labels: graph.labels,
    classes: graph.classes,
    focus,
    edgeCount: sources.length,
    order: steps.map((step) => position.get(asked[step])),
    outcomes: steps.map((step) => outcomes[step]),
    finalPredictions: graph.nodes.map((name) => (isClass(predicted.get(name)) ? predicted.get(name) : 0)),
    drawing: { ...graph.positions, sources, targets, weights, frame, layoutKey: String(framing) },
  });
}
