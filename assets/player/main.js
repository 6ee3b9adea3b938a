// The player inside Streamlit, which calls this again whenever the data or the theme changes.
import { Player } from "./player.js";

const STEP_KEY = "step";
const SETTLE_MS = 120; // Browsers limit how often a page may rewrite its URL.
let pendingWrite;
let unwritten = null;

function flush() {
  if (unwritten === null) return;
  const url = new URL(location.href);
  url.searchParams.set(STEP_KEY, unwritten);
  history.replaceState(history.state, "", url);
  unwritten = null;
}

// A click may lead to a new history entry, and Back should find the step in the old one.
window.addEventListener("pointerdown", flush, true);

function writeStepToUrl(step) {
  clearTimeout(pendingWrite);
  unwritten = step;
  pendingWrite = setTimeout(flush, SETTLE_MS);
}

export default function mount({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector('[data-testid="player"]');
  root.player ??= new Player(root, { onRest: writeStepToUrl, onEdits: (edits) => setTriggerValue("edits", edits) });
  root.player.load(data);
  return () => {
    if (root.isConnected) return; // Streamlit also calls this for a render that a newer one has overtaken.
    unwritten = null;
    root.player.close();
  };
}
