// The player inside Streamlit, which calls this again whenever the data or the theme changes.
import { Player } from "./player.js";

const STEP_KEY = "step";
const SETTLE_MS = 120; // Browsers limit how often a page may rewrite its URL.
let pendingWrite;

function writeStepToUrl(step) {
  clearTimeout(pendingWrite);
  pendingWrite = setTimeout(() => {
    const url = new URL(location.href);
    url.searchParams.set(STEP_KEY, step);
    history.replaceState(history.state, "", url);
  }, SETTLE_MS);
}

export default function mount({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector('[data-testid="player"]');
  root.player ??= new Player(root, { onRest: writeStepToUrl, onEdits: (edits) => setTriggerValue("edits", edits) });
  root.player.load(data);
  return () => {
    if (root.isConnected) return; // Streamlit also calls this for a render that a newer one has overtaken.
    clearTimeout(pendingWrite);
    root.player.close();
  };
}
