// The editor as a component.
import { component } from "../shared/streamlit.js";
import { Editor } from "./editor.js";

/** @type {import("./editor.js").EditHistory} */
const history = { past: [], now: null, future: [], key: null, sent: 0, seen: 0, familyBegan: 0 };

export default component((root, /** @type {EditorData} */ data, send) => {
  root.editor ??= new Editor(root, history, (edit) => send("edit", edit));
  root.editor.parts.play.onclick = () => send("play", true);
  root.editor.load(data);
  return () => root.editor.close();
});
