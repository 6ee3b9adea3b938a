// A clicker's page keys move through the lesson from anywhere on the page. Arrows step the picture, unless a control needs them.
export function watchKeys(actions, signal) {
  const listener = (event) => {
    const target = event.composedPath()[0];
    const taken = target.closest?.(event.key.startsWith("Page") ? '[role="dialog"]' : 'input, select, [role="dialog"], [role="menu"]');
    if (!actions[event.key] || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat || !event.key.startsWith("Page")) actions[event.key]();
  };
  window.addEventListener("keydown", listener, { capture: true, signal });
}
