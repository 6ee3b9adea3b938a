// The dialog for opening a file. A cut ends an upload, and a new session has neither the dialog nor its files.
import { isIdle, SELECTORS } from "../shared/streamlit.js";

const marker = () => document.getElementById("open-dialog");
const inDialog = (/** @type {string} */ selector) => [
  ...(marker()?.closest(SELECTORS.dialog).querySelectorAll(selector) ?? []),
];

export class OpenDialog {
  /** @type {object | null} What Python needs to open it again. */ state = null;
  /** @type {File[]} The last file chosen in each uploader. */ #chosen = [];
  /** @type {File[]} Those that were on screen at the cut. */ #wanted = [];
  #timer = 0;

  constructor() {
    const chosen = (/** @type {Event} */ event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      const file = (event instanceof DragEvent ? event.dataTransfer : input).files?.[0];
      const place = inDialog(SELECTORS.uploader).findIndex((each) => each.contains(input));
      if (file && place >= 0) this.#chosen[place] = file;
    };
    for (const type of ["change", "drop"]) addEventListener(type, chosen, true);
  }

  /** Call it at the cut. */
  note() {
    if (this.#timer) return; // The last cut has not been made good yet.
    const texts = inDialog("textarea").map((box) => /** @type {HTMLTextAreaElement} */ (box).value);
    this.state = marker() && { ...JSON.parse(marker().dataset.state).given, ...(texts.length && { texts }) };
    const shows = (/** @type {Element} */ uploader, /** @type {File} */ file) =>
      file && [...uploader.querySelectorAll("[title]")].some((each) => each.getAttribute("title") === file.name);
    this.#wanted = inDialog(SELECTORS.uploader).map((each, at) => shows(each, this.#chosen[at]) && this.#chosen[at]);
  }

  /** Once the server has heard from the tab, upload the files that it does not hold. @param {() => boolean} heard */
  refillOnce(heard) {
    clearInterval(this.#timer);
    this.#timer = setInterval(() => {
      if (!heard() || !isIdle()) return;
      clearInterval(this.#timer);
      this.#timer = 0;
      const held = marker() ? JSON.parse(marker().dataset.state).held : [];
      inDialog(SELECTORS.uploader).forEach((uploader, at) => {
        if (this.#wanted[at] && !held[at]) upload(uploader.querySelector("input"), this.#wanted[at]);
      });
    }, 200);
  }
}

/** @param {HTMLInputElement} input @param {File} file */
function upload(input, file) {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}
