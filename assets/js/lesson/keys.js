// A clicker's page keys move through the lesson from anywhere on the page.
// Arrows step the picture, unless a control needs them.
import { originOf } from "../shared/dom.js";

/** @param {Record<string, () => void>} actions @param {AbortSignal} signal */
export function watchKeys(actions, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const isPageKey = event.key.startsWith("Page");
    const controls = isPageKey ? '[role="dialog"]' : 'input, select, [role="dialog"], [role="menu"]';
    const taken = originOf(event).closest?.(controls);
    if (!actions[event.key] || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat || !isPageKey) actions[event.key]();
  };
  window.addEventListener("keydown", listener, { capture: true, signal });
}
