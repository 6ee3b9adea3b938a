// The keyboard drives a player from anywhere on the page, except from a control that needs the key itself.
import { originOf } from "./dom.js";

/** @type {Record<string, string>} */
const ACTIONS = {
  ArrowRight: "forward",
  ArrowLeft: "back",
  " ": "play",
  Home: "restart",
  End: "finish",
  m: "nextMark",
  M: "nextMark",
};
/** @type {Record<string, string>} */
const CLICKER = { PageDown: "forward", PageUp: "back" }; // Only in presenter mode. Otherwise they scroll.

/**
 * Returns the actions pressed since the user last chose something, for a graph that was still on its way.
 * @param {Record<string, () => void>} actions @param {AbortSignal} signal
 */
export function watchKeys(actions, signal) {
  const sinceChoice = /** @type {string[]} */ ([]);
  // After a click, focus lingers on a slider or a button by accident. After Tab it is there on purpose.
  let tabbed = false;
  const options = { capture: true, signal };
  window.addEventListener("pointerdown", () => (tabbed = false), options);
  for (const type of ["pointerdown", "change", "drop"])
    window.addEventListener(type, () => sinceChoice.splice(0), options);

  const actionFor = (/** @type {KeyboardEvent} */ event) => {
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    const presenting = () => getComputedStyle(document.documentElement).getPropertyValue("--mark-scale");
    const action = ACTIONS[event.key] ?? (event.key in CLICKER && presenting() && CLICKER[event.key]);
    return plain && !needsKey(originOf(event), event.key, tabbed) && action;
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
      if (!tabbed) originOf(event).blur?.();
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
      const doneTyping = event.key === "Enter" && !tabbed && event.target instanceof HTMLInputElement;
      if (doneTyping) event.target.blur();
    },
    options,
  );
  return sinceChoice;
}

/** @param {EventTarget} target @param {string} key @param {boolean} tabbed */
function needsKey(target, key, tabbed) {
  if (!(target instanceof Element)) return false;
  if (target.closest('[role="dialog"], [role="menu"], [role="listbox"]')) return true;
  if (target.matches('[role="combobox"]'))
    return tabbed || key.toLowerCase() === "m" || target.getAttribute("aria-expanded") === "true";
  if (target.matches('textarea, input:not([type="range"], [type="radio"], [type="file"])')) return true;
  if (!tabbed) return false;
  return (
    target.matches('input, select, [role="slider"], [role="radio"]') ||
    (key === " " && target.matches("button, summary, a"))
  );
}
