// Copy link and Save. The player keeps its step in the address, which is where both find it.
import { element, partsOf } from "../shared/dom.js";
import { component } from "../shared/streamlit.js";
import { rememberOwnGraphs } from "./recent_graphs.js";

const step = () => new URLSearchParams(location.search).get("step");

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
  rememberOwnGraphs(data.shelf, (earlier) => send("restore", earlier));
  const parts = partsOf(root);
  parts.save.onclick = () => send("open", { step: Number(step()) || 0 });
  parts.copy.onclick = async () => {
    if (data.query === null) return parts.save.click(); // The dialog says why, and offers the file.
    const link = `${location.origin}${location.pathname}?${data.query}${step() === null ? "" : `&step=${step()}`}`;
    try {
      await copy(link);
      parts.copyText.textContent = "Copied";
      setTimeout(() => (parts.copyText.textContent = "Copy link"), 2000);
    } catch {
      prompt("Copy this link:", link);
    }
  };
});
