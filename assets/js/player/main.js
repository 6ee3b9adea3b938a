// The player as a component. It keeps its step and speed in the address.
import { Outbox } from "../shared/outbox.js";
import { StepInAddress } from "../shared/step_in_address.js";
import { component } from "../shared/streamlit.js";
import { Player } from "./player.js";

/** @param {Root} root @param {Send} send */
function create(root, send) {
  const outbox = new Outbox((letter) => send("edits", letter));
  const player = new Player(root, { onMove: () => address.moved(), onEdits: (edits) => outbox.post(edits) });
  const address = new StepInAddress("player", player, () => outbox.clear());
  root.player = player;
  root.update = (/** @type {PlayerData} */ data) => {
    const opening = address.opening(data.opening);
    if (opening.number !== player.openingNumber) outbox.clear();
    const answersEdit = outbox.acknowledge(data.received);
    player.load({ ...data, opening }, { answersEdit, isBehind: outbox.waiting });
  };
  root.close = () => {
    for (const each of [address, outbox, player]) each.close();
  };
}

export default component((root, /** @type {PlayerData} */ data, send) => {
  if (!root.player) create(root, send);
  root.update(data);
  return root.close;
});
