// What a click or a drag does with each tool. A click gets `{ node, edge, place }`; a grab gets the node under it.
import { addEdge, addNode, moveNode, paint, removeEdges, removeNode } from "./graph_edits.js";

const selectOnly = (editor, { node, edge }) => editor.select({ node, edge });

export const TOOLS = {
  draw: {
    hint: "Click to add a node. Drag from one node to another, or click both, to join them.",
    click(editor, { node, place }) {
      const from = editor.selected.node;
      if (node === null) editor.commit(addNode(editor.sketch, place, editor.brush));
      else if (from === null) editor.select({ node });
      else editor.commit(addEdge(editor.sketch, from, node));
    },
    grab: (editor, from) => ({
      move: (point) => editor.stretchLine({ from, point }),
      drop(point) {
        const { sketch, camera } = editor;
        const to = camera.nodeAt(point);
        if (to !== null) return editor.commit(addEdge(sketch, from, to));
        const inSight = point[0] > 0 && point[1] > 0 && point[0] < camera.width && point[1] < camera.height;
        editor.commit(inSight ? addEdge(addNode(sketch, editor.placeAt(point), editor.brush), from, sketch.nodes.length) : sketch);
      },
    }),
  },
  move: {
    hint: "Drag a node to move it, or the background to pan. Click a node to rename it.",
    click: selectOnly,
    grab: (editor, node) => ({
      move: (point) => editor.preview(moveNode(editor.sketch, node, editor.placeAt(point))),
      drop: (point) => editor.commit(moveNode(editor.sketch, node, editor.placeAt(point))),
    }),
  },
  paint: {
    hint: "Click a node to give it the chosen label, or drag across several. A second click flips it.",
    click(editor, { node }) {
      const { sketch, brush } = editor;
      if (node !== null) editor.commit(paint(sketch, node, sketch.labels[node] === brush ? -brush || 0 : brush));
    },
    grabsAnywhere: true,
    grab(editor, first) {
      let painted = editor.sketch;
      const touch = (node) => node !== null && (painted = paint(painted, node, editor.brush));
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
  erase: {
    hint: "Click a node or an edge to delete it.",
    takesEdges: true,
    click: erase,
  },
};

export function erase(editor, { node, edge }) {
  if (node !== null) editor.commit(removeNode(editor.sketch, node));
  else if (edge !== null) editor.commit(removeEdges(editor.sketch, (other) => other === edge));
}
