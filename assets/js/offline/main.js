// The player in a file of its own. With no Python behind it, it takes no what-if edits.
import { Player } from "../player/player.js";

const root = /** @type {Root} */ (document.querySelector(".player"));
root.player = new Player(root, { onMove() {} });
root.player.load(JSON.parse(document.getElementById("run").textContent));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => root.player.redraw());
