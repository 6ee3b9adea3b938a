// The editor as a component.
import { Outbox } from "../shared/outbox.js";
import { component } from "../shared/streamlit.js";
import { Editor } from "./editor.js";

/** @type {import("./editor.js").EditHistory} */
const history = { past: [], now: null, future: [], key: null };

export default component((root, /** @type {EditorData} */ data, send) => {
  root.outbox ??= new Outbox((letter) => send("edit", letter), { keptAs: "edits" });
  root.editor ??= new Editor(root, history, root.outbox);
  root.editor.parts.play.onclick = () => send("play", true);
  root.editor.load(data);
  return () => {
    root.outbox.close();
    root.editor.close();
  };
});
