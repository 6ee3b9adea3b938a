// The games as a component.
import { Outbox } from "../shared/outbox.js";
import { component } from "../shared/streamlit.js";
import { Games } from "./games.js";

export default component((root, /** @type {GamesData} */ data, send) => {
  root.games ??= new Games(root, new Outbox((letter) => send("move", letter)));
  root.games.load(data);
  return () => root.games.close();
});
