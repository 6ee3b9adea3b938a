// The graph being drawn, as plain data in the form that is saved. Each change returns a new sketch, so undo is a list.
const without = (list, gone) => list.filter((_, at) => !gone(at));

/** Fill in what a saved graph may leave out. */
export const complete = (sketch) => ({ classes: ["+1", "-1"], ...sketch, weights: sketch.weights ?? sketch.sources.map(() => 1) });

export const blank = () => complete({ title: "Drawing", nodes: [], labels: [], sources: [], targets: [], positions: { x: [], y: [] } });

export function addNode(sketch, [x, y], label) {
  const taken = new Set(sketch.nodes);
  let number = sketch.nodes.length;
  while (taken.has(String(number))) number++;
  const positions = { x: [...sketch.positions.x, Math.round(x)], y: [...sketch.positions.y, Math.round(y)] };
  return { ...sketch, nodes: [...sketch.nodes, String(number)], labels: [...sketch.labels, label], positions };
}

export function moveNode(sketch, node, [x, y]) {
  return { ...sketch, positions: { x: sketch.positions.x.with(node, Math.round(x)), y: sketch.positions.y.with(node, Math.round(y)) } };
}

export const paint = (sketch, node, label) => (sketch.labels[node] === label ? sketch : { ...sketch, labels: sketch.labels.with(node, label) });

export const rename = (sketch, node, name) => ({ ...sketch, nodes: sketch.nodes.with(node, name) });

export function removeNode(sketch, node) {
  const rest = removeEdges(sketch, (edge) => sketch.sources[edge] === node || sketch.targets[edge] === node);
  const [nodes, labels, x, y] = [sketch.nodes, sketch.labels, sketch.positions.x, sketch.positions.y].map((list) => list.toSpliced(node, 1));
  const [sources, targets] = [rest.sources, rest.targets].map((ends) => ends.map((end) => end - (end > node)));
  return { ...rest, nodes, labels, sources, targets, positions: { x, y } };
}

/** A loop, or an edge that is there already, changes nothing. */
export function addEdge(sketch, one, other) {
  const [source, target] = [Math.min(one, other), Math.max(one, other)];
  if (source === target || sketch.sources.some((end, edge) => end === source && sketch.targets[edge] === target)) return sketch;
  return { ...sketch, sources: [...sketch.sources, source], targets: [...sketch.targets, target], weights: [...sketch.weights, 1] };
}

export const weigh = (sketch, edge, weight) => ({ ...sketch, weights: sketch.weights.with(edge, weight) });

export function removeEdges(sketch, gone) {
  const [sources, targets, weights] = [sketch.sources, sketch.targets, sketch.weights].map((list) => without(list, gone));
  return { ...sketch, sources, targets, weights };
}
