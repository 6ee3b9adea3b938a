// What a click or a drag does with each tool.
import { addEdge, addNode, moveNode, paint, removeEdges, removeNode } from "./graph_edits.js";

/**
 * @typedef {{ node?: number | null, edge?: number | null }} Target
 * @typedef {object} Tool
 * @property {string} hint
 * @property {(editor: Editor, target: Target & { place: Point }) => void} click
 * @property {(editor: Editor, node: number | null) => Drag} [grab]
 * @property {boolean} [grabsAnywhere] Otherwise a drag must begin on a node.
 * @property {boolean} [takesEdges]
 */

/** @type {Tool["click"]} */
const selectOnly = (editor, target) => editor.select(target);

/** @type {Record<string, Tool>} */
export const TOOLS = {
  draw: {
    hint: "Click to add a node. Drag from one node to another, or click both, to join them.",
    click(editor, { node, place }) {
      const from = editor.selected.node;
      if (node === null) editor.commit(addNode(editor.graph, place, editor.brush));
      else if (from === null) editor.select({ node });
      else editor.commit(addEdge(editor.graph, from, node));
    },
    grab: (editor, from) => ({
      move: (point) => editor.stretchLine({ from, point }),
      drop(point) {
        const { graph, camera } = editor;
        const to = camera.nodeAt(point);
        if (to !== null) return editor.commit(addEdge(graph, from, to));
        const inSight = point[0] > 0 && point[1] > 0 && point[0] < camera.width && point[1] < camera.height;
        if (!inSight) return editor.commit(graph);
        editor.commit(addEdge(addNode(graph, editor.placeAt(point), editor.brush), from, graph.nodes.length));
      },
    }),
  },
  move: {
    hint: "Drag a node to move it, or the background to pan. Click a node to rename it.",
    click: selectOnly,
    grab: (editor, node) => ({
      move: (point) => editor.preview(moveNode(editor.graph, node, editor.placeAt(point))),
      drop: (point) => editor.commit(moveNode(editor.graph, node, editor.placeAt(point))),
    }),
  },
  paint: {
    hint: "Click a node to give it the chosen label, or drag across several. With two classes, a second click flips it.",
    click(editor, { node }) {
      const { graph, brush } = editor;
      if (node !== null)
        editor.commit(
          paint(graph, node, graph.labels[node] === brush && graph.classes.length === 2 ? -brush || 0 : brush),
        );
    },
    grabsAnywhere: true,
    grab(editor, first) {
      let painted = editor.graph;
      const touch = (/** @type {number} */ node) => {
        if (node !== null) painted = paint(painted, node, editor.brush);
      };
      touch(first);
      return {
        move(point) {
          touch(editor.camera.nodeAt(point));
          editor.preview(painted);
        },
        drop: () => editor.commit(painted),
      };
    },
  },
  weigh: { hint: "Click an edge, then type its weight.", takesEdges: true, click: selectOnly },
  erase: { hint: "Click a node or an edge to delete it.", takesEdges: true, click: erase },
};

/** @param {Editor} editor @param {Target} target */
export function erase(editor, { node, edge }) {
  if (node !== null) editor.commit(removeNode(editor.graph, node));
  else if (edge !== null) editor.commit(removeEdges(editor.graph, (other) => other === edge));
}
