// The keyboard drives the player from anywhere on the page, except from a control that needs the key itself.
const ACTIONS = {
  ArrowRight: "forward",
  ArrowLeft: "back",
  " ": "play",
  Home: "restart",
  End: "finish",
  m: "nextMistake",
};
const CLICKER = { PageDown: "forward", PageUp: "back" }; // Only in presenter mode. Otherwise they scroll.

/** Returns the actions pressed since the user last chose something, for a graph that was still on its way. */
export function watchKeys(actions, signal) {
  const sinceChoice = [];
  // After a click, focus lingers on a slider or a button by accident. After Tab it is there on purpose.
  let tabbed = false;
  const options = { capture: true, signal };
  window.addEventListener("pointerdown", () => (tabbed = false), options);
  for (const type of ["pointerdown", "change", "drop"]) window.addEventListener(type, () => sinceChoice.splice(0), options);

  const actionFor = (event) => {
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    const presenting = () => getComputedStyle(document.documentElement).getPropertyValue("--mark-scale");
    const action = ACTIONS[event.key] ?? (event.key in CLICKER && presenting() && CLICKER[event.key]);
    return plain && !needsKey(event.composedPath()[0], event.key, tabbed) && action;
  };
  window.addEventListener(
    "keydown",
    (event) => {
      tabbed ||= event.key === "Tab";
      if (event.key === "Enter") sinceChoice.splice(0);
      const action = actionFor(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      if (!tabbed) event.composedPath()[0].blur?.();
      if (event.repeat && action === "play") return;
      sinceChoice.push(action);
      actions[action]();
    },
    options,
  );
  window.addEventListener(
    "keyup",
    (event) => {
      if (actionFor(event)) event.preventDefault(); // Firefox clicks a focused button when space is released.
      if (event.key === "Enter" && !tabbed && event.target.matches?.("input")) event.target.blur(); // Done typing.
    },
    options,
  );
  return sinceChoice;
}

function needsKey(target, key, tabbed) {
  if (!(target instanceof Element)) return false;
  if (target.closest('[role="dialog"], [role="menu"], [role="listbox"]')) return true;
  if (target.matches('[role="combobox"]')) return tabbed || key === "m" || target.getAttribute("aria-expanded") === "true";
  if (target.matches('textarea, input:not([type="range"], [type="radio"], [type="file"])')) return true;
  if (!tabbed) return false;
  return target.matches('input, select, [role="slider"]') || (key === " " && target.matches("button, summary, a"));
}
