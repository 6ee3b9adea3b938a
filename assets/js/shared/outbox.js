// Edits on their way to the server. They are kept, and sent again, until Python's data acknowledges them.
import { recall, remember } from "./address.js";
import { isConnected, isIdle } from "./streamlit.js";

const RESEND_MS = 1000;

export const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** The outboxes that are waiting. Each component is a module of its own, so they meet on `window`. */
export function waitingOutboxes() {
  window.waitingOutboxes ??= new Set();
  return window.waitingOutboxes;
}

/** @template Item */
export class Outbox {
  /** @type {{ id: string, items: [topic: string, item: Item][] }} */ #letter;
  #timer = 0;
  since = 0;

  /**
   * @param {(letter: { id: string, items: Item[] }) => void} send
   * @param {{ keptAs?: string, silent?: boolean }} [options] With `keptAs`, the items outlast a reload. If `silent`,
   *   they are not the visitor's work.
   */
  constructor(send, { keptAs, silent = false } = {}) {
    this.send = send;
    this.keptAs = keptAs;
    this.silent = silent;
    this.#hold((keptAs && recall(keptAs)) || null);
  }

  get waiting() {
    return this.#letter !== null;
  }

  /** It takes the place of a waiting item with the same topic. @param {Item} item */
  post(item, topic = "") {
    const others = (this.#letter?.items ?? []).filter(([other]) => other !== topic);
    this.#hold({ id: randomName(), items: [...others, [topic, item]] });
    if (isConnected()) this.#send();
  }

  /** Returns whether `received` ended the wait. */
  acknowledge(/** @type {string} */ received) {
    const delivered = this.waiting && received === this.#letter.id;
    if (delivered) this.clear();
    return delivered;
  }

  clear() {
    this.#hold(null);
  }

  /** What it has kept stays for the next outbox of that name. */
  close() {
    clearInterval(this.#timer);
    waitingOutboxes().delete(this);
  }

  /** @param {{ id: string, items: [string, Item][] } | null} letter */
  #hold(letter) {
    if (!this.#letter) this.since = performance.now();
    this.#letter = letter;
    if (this.keptAs) remember(this.keptAs, letter);
    this.close();
    if (!letter) return;
    waitingOutboxes().add(this);
    this.#timer = setInterval(() => isIdle() && this.#send(), RESEND_MS);
  }

  #send() {
    this.send({ id: this.#letter.id, items: this.#letter.items.map(([, item]) => item) });
  }
}
