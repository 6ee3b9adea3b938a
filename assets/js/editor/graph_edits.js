// The graph being drawn, as plain data in the form that is saved. Each change returns a new graph, so undo is a list.
import { classMarks } from "../shared/classes.js";

/** Fill in what a saved graph may leave out. @type {(graph: GraphRecord) => GraphRecord} */
export const complete = (graph) => ({
  classes: ["+1", "-1"],
  ...graph,
  weights: graph.weights ?? graph.sources.map(() => 1),
});

export const blank = () =>
  complete({ title: "Drawing", nodes: [], labels: [], sources: [], targets: [], positions: { x: [], y: [] } });

/** @param {GraphRecord} graph @param {Point} point @param {number} label */
export function addNode(graph, [x, y], label) {
  const taken = new Set(graph.nodes);
  let number = graph.nodes.length;
  while (taken.has(String(number))) number++;
  const positions = { x: [...graph.positions.x, Math.round(x)], y: [...graph.positions.y, Math.round(y)] };
  return { ...graph, nodes: [...graph.nodes, String(number)], labels: [...graph.labels, label], positions };
}

/** @param {GraphRecord} graph @param {number} node @param {Point} point */
export function moveNode(graph, node, [x, y]) {
  const positions = { x: graph.positions.x.with(node, Math.round(x)), y: graph.positions.y.with(node, Math.round(y)) };
  return { ...graph, positions };
}

/** @param {GraphRecord} graph @param {number} node @param {number} label */
export const paint = (graph, node, label) =>
  graph.labels[node] === label ? graph : { ...graph, labels: graph.labels.with(node, label) };

/** With a third class, −1 becomes class 2, and the classes +1 and −1 get letters for names. @param {GraphRecord} graph */
export function addClass(graph) {
  const classes = graph.classes.map(Number).join() === "1,-1" ? ["A", "B"] : graph.classes;
  const names = classMarks(Array(2 * classes.length + 1).fill("letters"));
  const name = names.slice(classes.length).find((each) => !classes.includes(each));
  return { ...graph, classes: [...classes, name], labels: graph.labels.map((label) => (label < 0 ? 2 : label)) };
}

/** @param {GraphRecord} graph @param {number} node @param {string} name */
export const rename = (graph, node, name) => ({ ...graph, nodes: graph.nodes.with(node, name) });

/** @param {GraphRecord} graph @param {number} node */
export function removeNode(graph, node) {
  const rest = removeEdges(graph, (edge) => graph.sources[edge] === node || graph.targets[edge] === node);
  const [labels, x, y] = [graph.labels, graph.positions.x, graph.positions.y].map((list) => list.toSpliced(node, 1));
  const [sources, targets] = [rest.sources, rest.targets].map((ends) =>
    ends.map((end) => (end > node ? end - 1 : end)),
  );
  return { ...rest, nodes: graph.nodes.toSpliced(node, 1), labels, sources, targets, positions: { x, y } };
}

/**
 * A loop, or an edge that is there already, changes nothing.
 * @param {GraphRecord} graph @param {number} one @param {number} other
 */
export function addEdge(graph, one, other) {
  const [source, target] = [Math.min(one, other), Math.max(one, other)];
  const { sources, targets, weights } = graph;
  if (source === target || sources.some((end, edge) => end === source && targets[edge] === target)) return graph;
  return { ...graph, sources: [...sources, source], targets: [...targets, target], weights: [...weights, 1] };
}

/** @param {GraphRecord} graph @param {number} edge @param {number} weight */
export const weigh = (graph, edge, weight) => ({ ...graph, weights: graph.weights.with(edge, weight) });

/** @param {GraphRecord} graph @param {(edge: number) => boolean} gone */
export function removeEdges(graph, gone) {
  const lists = [graph.sources, graph.targets, graph.weights];
  const [sources, targets, weights] = lists.map((list) => list.filter((_, edge) => !gone(edge)));
  return { ...graph, sources, targets, weights };
}
