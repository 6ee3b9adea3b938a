// A reload starts a new visit on the server, so the tab keeps the link keys of the visitor's own graphs.
const KEY = "graphtron.shelf";
let isFirst = true;

/** @param {UrlKeys[]} graphs @param {(earlier: UrlKeys[]) => void} restore */
export function rememberOwnGraphs(graphs, restore) {
  try {
    /** @type {UrlKeys[]} */
    const earlier = isFirst ? JSON.parse(sessionStorage.getItem(KEY) ?? "[]") : [];
    const name = (/** @type {UrlKeys} */ keys) => keys.drawing ?? keys.kept;
    isFirst = false;
    if (earlier.some((keys) => !graphs.map(name).includes(name(keys)))) restore(earlier);
    else sessionStorage.setItem(KEY, JSON.stringify(graphs));
  } catch {
    // A browser may deny storage to a page in a frame. The address still holds the current graph.
  }
}
