// A sketch in the form that the player's canvas draws. Outcomes come from Python, by name, so they outlast an edit.
import { Run } from "../shared/run.js";

const SPACING = 120; // On the sheet. It sets the size of the nodes in a sparse drawing.

export function frameOf({ positions }, [width, height]) {
  return { x: [0, width, ...positions.x], y: [0, height, ...positions.y], spacing: SPACING };
}

export function runOf(sketch, { asked, outcomes, predictions }, frame, layoutKey) {
  const position = new Map(sketch.nodes.map((name, node) => [name, node]));
  const steps = [...asked.keys()].filter((step) => sketch.labels[position.get(asked[step])]);
  const predicted = new Map(predictions);
  const { sources, targets, weights } = sketch;
  return new Run({
    names: sketch.nodes,
    labels: sketch.labels,
    classes: { positive: sketch.classes[0], negative: sketch.classes[1] },
    edgeCount: sources.length,
    order: steps.map((step) => position.get(asked[step])),
    outcomes: steps.map((step) => outcomes[step]),
    finalPredictions: sketch.nodes.map((name) => predicted.get(name) ?? 0),
    drawing: { ...sketch.positions, sources, targets, weights, frame, layoutKey },
  });
}
