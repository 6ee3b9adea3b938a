// The games inside Streamlit, which calls this again whenever the data or the theme changes.
import { Games } from "./games.js";

export default function mount({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector('[data-testid="games"]');
  root.games ??= new Games(root, (move) => setTriggerValue("move", move));
  root.games.load(data);
  return () => root.isConnected || root.games.close();
}
