// The keys that the browser itself writes into the address, and what the tab remembers of them.
const OWN_KEYS = ["step", "speed"];
const STREAMLIT_KEYS = ["embed", "embed_options"];

/** Without the keys that Python does not write. */
export function settingsIn(/** @type {string | UrlKeys} */ query = location.search) {
  const keys = new URLSearchParams(query);
  for (const key of [...OWN_KEYS, ...STREAMLIT_KEYS]) keys.delete(key);
  keys.sort();
  return keys;
}

export const sameSettings = (/** @type {string | UrlKeys} */ query) => `${settingsIn(query)}` === `${settingsIn()}`;

/** With no new entry in the history. An empty text removes its key. @param {UrlKeys} keys */
export function writeKeys(keys) {
  const url = new URL(location.href);
  for (const [key, text] of Object.entries(keys)) {
    if (text) url.searchParams.set(key, text);
    else url.searchParams.delete(key);
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

/** It outlasts a reload. @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`graphtron.${name}`, JSON.stringify(value));
  } catch {
    // A browser may deny storage to a page in a frame. The address still holds what is on screen.
  }
}

export function recall(/** @type {string} */ name) {
  try {
    return JSON.parse(sessionStorage.getItem(`graphtron.${name}`));
  } catch {
    return null;
  }
}

/**
 * Where a component with a cursor should be.
 * @template {Opening} Given
 * @param {Given} opening From Python.
 * @param {string} name Under which it is remembered.
 * @param {string} [shown] The number of the opening that is on screen, if the component has drawn one.
 * @returns {Given}
 */
export function resumed(opening, name, shown) {
  if (opening.how === "new" && shown) return { ...opening, number: shown }; // Only the server's session is new.
  const left = recall(name);
  return opening.how === "return" || left?.number === opening.number ? { ...opening, ...left?.at } : opening;
}
