// One entry in the browser's history for each thing that the visitor does. Streamlit adds one whenever the address
// changes, even just to spell out a page's settings, and Back would then only lead to the same page again.
if (!history.pushAlways) {
  let acted = false;
  history.pushAlways = history.pushState;
  for (const type of ["pointerdown", "keydown", "input", "drop"]) addEventListener(type, () => (acted = true), true);
  addEventListener("popstate", () => (acted = false));
  history.pushState = (...entry) => {
    history[acted ? "pushAlways" : "replaceState"](...entry);
    acted = false;
  };
}
