// The player as a component. It keeps its step in the address.
import { component } from "../shared/streamlit.js";
import { Player } from "./player.js";

const STEP_KEY = "step";
const SETTLE_MS = 120; // Browsers limit how often a page may rewrite its URL.
const playerPath = location.pathname;
let pendingWrite = 0;
/** @type {number | null} */ let unwritten = null;
/** @type {{ opening: number, step: number } | null} */ let left = null;

function flush() {
  if (unwritten === null || location.pathname !== playerPath) return;
  const url = new URL(location.href);
  url.searchParams.set(STEP_KEY, String(unwritten));
  history.replaceState(history.state, "", url);
  unwritten = null;
}

// A click may lead to a new history entry, and Back should find the step in the old one.
window.addEventListener("pointerdown", flush, true);

function writeStepToUrl(/** @type {number} */ step) {
  clearTimeout(pendingWrite);
  unwritten = step;
  pendingWrite = setTimeout(flush, SETTLE_MS);
}

export default component((root, /** @type {PlayerData} */ data, send) => {
  root.player ??= new Player(root, { onRest: writeStepToUrl, onEdits: (edits) => send("edits", edits) });
  // Back from another page, the player is new but the visit is not: it goes on where it was.
  const step = Number(new URLSearchParams(location.search).get(STEP_KEY) ?? left?.step) || 0;
  const resumed = left?.opening === data.opening.number ? { ...data.opening, step } : data.opening;
  root.player.load({ ...data, opening: resumed });
  return () => {
    unwritten = null;
    left = { opening: data.opening.number, step: root.player.transport.step };
    root.player.close();
  };
});
