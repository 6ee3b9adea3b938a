// On every page. It lets the tab carry on after a reload or a lost connection, and says when an edit is not saved.
import { recall, remember } from "../shared/address.js";
import { element } from "../shared/dom.js";
import { Outbox, waitingOutboxes } from "../shared/outbox.js";
import { component, isConnected, isRunning, watchConnection } from "../shared/streamlit.js";
import { OpenDialog } from "./open_dialog.js";

const MEMORY = "pages";
const LATE_MS = 1500;
const UNSAVED = "Not saved yet: the server does not answer. Keep this tab open, and your changes will be sent.";

/** @type {Send} */ let sendNow;
/** @type {Outbox<object>} */ let outbox;
/** @type {TabData["memory"]} */ let memory;

function showUnsaved() {
  const notice = Object.assign(element("div", "unsaved", UNSAVED), { role: "status" });
  setInterval(() => {
    const edits = [...waitingOutboxes()].filter((each) => !each.silent);
    const isLate = (/** @type {{ since: number }} */ { since }) => !isRunning() && performance.now() - since > LATE_MS;
    if (!edits.some((each) => !isConnected() || isLate(each))) notice.remove();
    else if (!notice.isConnected) document.body.append(notice);
  }, 200);
}

function resumeAfterCuts() {
  const dialog = new OpenDialog();
  let missedBack = false;
  addEventListener("popstate", () => (missedBack = !isConnected()));
  watchConnection((connected) => {
    if (!connected) return dialog.note();
    if (missedBack) dispatchEvent(new PopStateEvent("popstate"));
    // Streamlit reconnects without running the page, and a new session knows none of its buttons until it does.
    outbox.post({ memory, dialog: dialog.state });
    dialog.refillOnce(() => !outbox.waiting);
  });
}

export default component((_, /** @type {TabData} */ data, send) => {
  sendNow = send;
  if (!outbox) {
    outbox = new Outbox((letter) => sendNow("resume", letter), { silent: true });
    showUnsaved();
    resumeAfterCuts();
    memory = recall(MEMORY) ?? data.memory;
    if (Object.keys(memory.pages).length) outbox.post({ memory });
  }
  outbox.acknowledge(data.received);
  // A new session has no pages until it has heard from this tab, and may answer before it has noted them.
  if (!outbox.waiting) memory = { ...data.memory, pages: { ...memory.pages, ...data.memory.pages } };
  remember(MEMORY, memory);
});
