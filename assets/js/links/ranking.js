// The ranked links and the user's answers, on a graph in the form that the player's canvas draws.
import { shortened } from "../shared/format.js";
import { Run, UNASKED, UNLABELLED } from "../shared/run.js";

/** @typedef {LinkPayload & { score?: number, precision?: number | null, answer?: boolean }} Link */

export class Ranking extends Run {
  constructor(/** @type {LinksData} */ data) {
    const { names, drawing, focus } = data;
    const edgeCount = drawing.sources.length;
    super({ names, labels: names.map(() => 0), classes: [], edgeCount, drawing, focus, order: [] });
    this.data = data;
    /** @type {Link[]} */
    this.links = data.links;
    /** @type {Link[]} */
    this.answered = data.answered;
    this.places = new Map(data.nodes.map((node, place) => [node, place]));
  }

  /** @param {number} place @returns {Glyph} */
  glyph(place) {
    return { status: this.data.secondKind?.[place] ? UNLABELLED : UNASKED, sign: 0 };
  }

  /** No node has a class here. @returns {number[]} */
  get numbers() {
    return [];
  }

  mark() {
    return "";
  }

  /** @param {Link | null} one @param {Link | null} other */
  same(one, other) {
    if (!one || !other) return false;
    const [[a, b], [c, d]] = [one.ends, other.ends];
    return (a === c && b === d) || (!this.data.directed && a === d && b === c);
  }

  /** The fullest record of this link. */
  find(/** @type {Link} */ link) {
    return [...this.answered, ...this.links].find((each) => this.same(each, link)) ?? link;
  }

  /** From 1; 0 if it is not listed. */
  rankOf(/** @type {Link} */ link) {
    return this.links.findIndex((each) => this.same(each, link)) + 1;
  }

  /** The link leaves the list at once. Returns the one to check next. @param {Link} link @param {boolean} answer */
  answer(link, answer) {
    const rank = this.rankOf(link);
    const others = (/** @type {Link[]} */ links) => links.filter((each) => !this.same(each, link));
    this.links = others(this.links);
    this.answered = [{ ...link, answer }, ...others(this.answered)];
    return this.links[Math.max(rank - 1, 0)] ?? this.links[0] ?? this.answered[0];
  }

  isDrawn(/** @type {Link} */ link) {
    const { closeUp, nodes } = this.data;
    // A close-up has only its own link, whose ends are its first nodes.
    return !closeUp || link.ends.every((node) => nodes.slice(0, 2).includes(node));
  }

  nameOf(/** @type {Link} */ { names }, longest = 28) {
    // Each name is isolated, so that right-to-left names do not turn the arrow round.
    return names.map((name) => `\u2068${shortened(name, longest)}\u2069`).join(this.data.directed ? " → " : " – ");
  }
}
