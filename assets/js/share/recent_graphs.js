// A reload starts a new visit on the server, so the tab keeps the link keys of the visitor's own graphs.
const KEY = "graphtron.shelf";
let isFirst = true;

export function rememberShelf(shelf, restore) {
  try {
    const earlier = isFirst ? JSON.parse(sessionStorage.getItem(KEY) ?? "[]") : [];
    const name = ({ drawing, kept }) => drawing ?? kept;
    isFirst = false;
    if (earlier.some((keys) => !shelf.map(name).includes(name(keys)))) restore(earlier);
    else sessionStorage.setItem(KEY, JSON.stringify(shelf));
  } catch {
    // A browser may deny storage to a page in a frame. The address still holds the current graph.
  }
}
