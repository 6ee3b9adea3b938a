// Links to the full tool. They open in a new tab, so that the lesson keeps its place.
const CARRIED = ["present", "embed"];

/** @param {HTMLAnchorElement} anchor @param {PageLink} link */
export function aim(anchor, { page, keys }) {
  const carried = [...new URLSearchParams(location.search)].filter(([key]) => CARRIED.includes(key));
  const href = `./${page === "player" ? "" : page}?${new URLSearchParams([...Object.entries(keys), ...carried])}`;
  return Object.assign(anchor, { href, target: "_blank", title: "Opens in a new tab" });
}
