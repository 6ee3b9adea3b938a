// The lesson inside Streamlit, which calls this again whenever the data or the theme changes.
import { Reader } from "./reader.js";

const lessonPath = location.pathname;
let left = null;

function writeStepToUrl(step) {
  const url = new URL(location.href);
  if (url.pathname !== lessonPath || url.searchParams.get("step") === String(step)) return;
  url.searchParams.set("step", step);
  history.replaceState(history.state, "", url);
}

export default function mount({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector('[data-testid="lesson"]');
  root.reader ??= new Reader(root, { onRest: writeStepToUrl, onTurn: (turn) => setTriggerValue("turn", turn) });
  // Back from another page, the reader is new but the visit is not: it goes on where it was.
  const resumed = left?.number === data.opening.number ? left : data.opening;
  root.reader.load({ ...data, opening: resumed });
  return () => {
    if (root.isConnected) return; // Streamlit also calls this for a render that a newer one has overtaken.
    left = { ...data.opening, step: root.reader.step };
    root.reader.close();
  };
}
