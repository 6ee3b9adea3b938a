// Copy link and Save. The player keeps its step in the address, which is where both find it.
import { sameSettings, settingsIn } from "../shared/address.js";
import { element, partsOf } from "../shared/dom.js";
import { waitingOutboxes } from "../shared/outbox.js";
import { component, isConnected, isIdle, isShown, watchConnection } from "../shared/streamlit.js";

const inAddress = (/** @type {string} */ key) => new URLSearchParams(location.search).get(key);
/** @type {{ data: SharingData, send: Send }} */ let latest;

/** Stop the player, and wait until the server has every edit and has answered with the new page. */
async function caughtUp(needsServer = false) {
  dispatchEvent(new Event("graphtron-pause"));
  if (!waitingOutboxes().size && (isConnected() || !needsServer)) return;
  do await new Promise((done) => setTimeout(done, 100));
  while (waitingOutboxes().size || !isIdle());
}

let saving = false;
async function save() {
  if (saving) return;
  saving = true;
  await caughtUp(true);
  saving = false;
  latest.send("open", { step: Number(inAddress("step")) || 0 });
}

// The run that follows a reconnection closes the dialog.
watchConnection((connected) => !connected && isShown("pictures") && save());

/** Null if no link can hold what is on screen. */
function link() {
  const address = settingsIn();
  address.delete("stopped");
  // A page that waits for a worker has a new address, and has not reached these buttons yet.
  const query = sameSettings(latest.data.address) ? latest.data.query : address;
  const own = ["step", "speed"].filter(inAddress).map((key) => `&${key}=${encodeURIComponent(inAddress(key))}`);
  return query === null ? null : `${location.origin}${location.pathname}?${query}${own.join("")}`;
}

async function copy(/** @type {string} */ text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A class that reaches the app over plain HTTP has only the old way.
  const box = document.body.appendChild(element("textarea", "", text));
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  if (!copied) throw new Error("The browser refused to copy.");
}

export default component((root, /** @type {SharingData} */ data, send) => {
  latest = { data, send };
  const parts = partsOf(root);
  parts.save.onclick = save;
  parts.copy.onclick = async () => {
    await caughtUp();
    const text = link();
    if (text === null) return save(); // The dialog says why, and offers the file.
    try {
      await copy(text);
      parts.copyText.textContent = "Copied";
      setTimeout(() => (parts.copyText.textContent = "Copy link"), 2000);
    } catch {
      prompt("Copy this link:", text);
    }
  };
});
