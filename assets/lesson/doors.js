// Links to the full tool. A plain click stays in this visit, which is quicker; the address serves a new tab.
const CARRIED = ["present", "embed"];

export function aim(anchor, { page, keys }, send) {
  const carried = [...new URLSearchParams(location.search)].filter(([key]) => CARRIED.includes(key));
  anchor.href = `./${page === "player" ? "" : page}?${new URLSearchParams([...Object.entries(keys), ...carried])}`;
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    send("door", { page, keys });
  };
  return anchor;
}
