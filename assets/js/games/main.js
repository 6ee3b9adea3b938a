// The games as a component.
import { component } from "../shared/streamlit.js";
import { Games } from "./games.js";

export default component((root, /** @type {GamesData} */ data, send) => {
  root.games ??= new Games(root, (move) => send("move", move));
  root.games.load(data);
  return () => root.games.close();
});
