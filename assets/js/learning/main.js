// "Watch it learn" as a component. It keeps its step and speed in the address.
import { StepInAddress } from "../shared/step_in_address.js";
import { component } from "../shared/streamlit.js";
import { LearningPlayer } from "./learning.js";

function create(/** @type {Root} */ root) {
  const player = new LearningPlayer(root, () => address.moved());
  const address = new StepInAddress("learning", player);
  root.learning = player;
  root.update = (/** @type {LearningData} */ data) => player.load({ ...data, opening: address.opening(data.opening) });
  root.close = () => {
    for (const each of [address, player]) each.close();
  };
}

export default component((root, /** @type {LearningData} */ data) => {
  if (!root.learning) create(root);
  root.update(data);
  return root.close;
});
