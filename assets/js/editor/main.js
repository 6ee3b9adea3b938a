// The editor inside Streamlit, which calls this again whenever the data or the theme changes.
import { Editor } from "./editor.js";

const history = { past: [], now: null, future: [], key: null, sent: 0, seen: 0, familyBegan: 0 };

export default function mount({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector('[data-testid="editor"]');
  root.editor ??= new Editor(root, history, (edit) => setTriggerValue("edit", edit));
  root.editor.parts.play.onclick = () => setTriggerValue("play", true);
  root.editor.load(data);
  return () => root.isConnected || root.editor.close();
}
