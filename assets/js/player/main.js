// The player as a component. It keeps its step and speed in the address.
import { remember, resumed, writeKeys } from "../shared/address.js";
import { Outbox } from "../shared/outbox.js";
import { component } from "../shared/streamlit.js";
import { Player } from "./player.js";

const NAME = "player";
const [RESTING_MS, PLAYING_MS] = [120, 500]; // Browsers limit how often a page may rewrite its URL.

/** @param {Root} root @param {Send} send */
function create(root, send) {
  const path = location.pathname;
  const listeners = new AbortController();
  const outbox = new Outbox((letter) => send("edits", letter));
  let timer = 0;
  let isStale = false; // After Back, until Python answers: the address is no longer this run's.

  function write() {
    clearTimeout(timer);
    timer = 0;
    if (isStale || location.pathname !== path) return;
    const { step, chosenSpeed: speed } = player.transport;
    writeKeys({ step: String(step), speed });
    remember(NAME, { number: player.openingNumber, at: { step, speed } });
  }

  function onMove() {
    const { playing } = player.transport;
    if (!playing) clearTimeout(timer);
    if (!playing || !timer) timer = setTimeout(write, playing ? PLAYING_MS : RESTING_MS);
  }

  const player = new Player(root, { onMove, onEdits: (edits) => outbox.post(edits) });
  const listen = (/** @type {string} */ type, /** @type {() => void} */ hear) =>
    addEventListener(type, hear, { capture: true, signal: listeners.signal });
  // A click may lead to a new history entry, and Back should find the step in the old one.
  for (const type of ["pointerdown", "beforeunload"]) listen(type, () => timer && write());
  listen("graphtron-pause", () => {
    player.transport.seek(player.transport.step);
    write();
  });
  listen("popstate", () => {
    isStale = true;
    outbox.clear();
    player.transport.stop();
  });
  root.player = player;
  root.update = (/** @type {PlayerData} */ data) => {
    const opening = resumed(data.opening, NAME, isStale ? undefined : player.openingNumber);
    if (opening.number !== player.openingNumber) {
      isStale = false;
      outbox.clear();
    }
    const answersEdit = outbox.acknowledge(data.received);
    player.load({ ...data, opening }, { answersEdit, isBehind: outbox.waiting });
  };
  root.close = () => {
    clearTimeout(timer);
    for (const each of [outbox, player]) each.close();
    listeners.abort();
  };
}

export default component((root, /** @type {PlayerData} */ data, send) => {
  if (!root.player) create(root, send);
  root.update(data);
  return root.close;
});
