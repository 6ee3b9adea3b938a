// Keeps a player's step and speed in the address, so that a reload, a copied link and Back all find them.
import { remember, resumed, writeKeys } from "./address.js";

const [RESTING_MS, PLAYING_MS] = [120, 500]; // Browsers limit how often a page may rewrite its URL.

export class StepInAddress {
  #path = location.pathname;
  #listeners = new AbortController();
  #timer = 0;
  #isStale = false; // After Back, until Python answers: the address is no longer this run's.

  /**
   * @param {string} name Under which the tab remembers the step.
   * @param {{ transport: import("./transport.js").Transport, openingNumber?: string }} player
   * @param {() => void} [onLeave] Hears of Back and Forward.
   */
  constructor(name, player, onLeave) {
    this.name = name;
    this.player = player;
    const { transport } = player;
    const listen = (/** @type {string} */ type, /** @type {() => void} */ hear) =>
      addEventListener(type, hear, { capture: true, signal: this.#listeners.signal });
    // A click may lead to a new history entry, and Back should find the step in the old one.
    for (const type of ["pointerdown", "beforeunload"]) listen(type, () => this.#timer && this.#write());
    listen("graphtron-pause", () => {
      transport.seek(transport.step);
      this.#write();
    });
    listen("popstate", () => {
      this.#isStale = true;
      onLeave?.();
      transport.stop();
    });
  }

  /** Where the player should be. @template {Opening} Given @param {Given} given From Python. */
  opening(given) {
    const shown = this.player.openingNumber;
    const opening = resumed(given, this.name, this.#isStale ? undefined : shown);
    if (opening.number !== shown) this.#isStale = false;
    return opening;
  }

  moved() {
    const { playing } = this.player.transport;
    if (!playing) clearTimeout(this.#timer);
    if (!playing || !this.#timer) this.#timer = setTimeout(() => this.#write(), playing ? PLAYING_MS : RESTING_MS);
  }

  close() {
    clearTimeout(this.#timer);
    this.#listeners.abort();
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#isStale || location.pathname !== this.#path) return;
    const { step, chosenSpeed: speed } = this.player.transport;
    writeKeys({ step: String(step), speed });
    remember(this.name, { number: this.player.openingNumber, at: { step, speed } });
  }
}
