// The list of predicted links, best first.
import { clamp, element, originOf } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { VirtualRows } from "../shared/virtual_rows.js";

/** @import { Link, Ranking } from "./ranking.js" */

const STEPS = /** @type {Record<string, number>} */ ({ ArrowDown: 1, ArrowUp: -1 });
const threeDigits = new Intl.NumberFormat("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

function scoreText(/** @type {number} */ score) {
  const size = Math.abs(score);
  if (size && (size < 1e-3 || size >= 1e6)) return score.toExponential(1);
  return Number.isInteger(score) ? score.toLocaleString("en") : threeDigits.format(score);
}

export class LinkTable {
  /** @param {Parts} parts @param {{ onSelect(link: Link): void, onPoint(link: Link | null): void }} handlers */
  constructor(parts, { onSelect, onPoint }) {
    this.parts = parts;
    const linkAt = (/** @type {number} */ rank) => this.run.links[rank - 1];
    this.rows = new VirtualRows(
      parts,
      (rank) => this.#row(rank, linkAt(rank)),
      (rank) => onSelect(linkAt(rank)),
    );
    parts.tableRows.onpointerover = (event) =>
      onPoint(linkAt(Number(originOf(event).closest("[data-row]")?.getAttribute("data-row"))) ?? null);
    parts.tableRows.onpointerleave = () => onPoint(null);
    parts.tableScroll.onkeydown = (event) => {
      if (!STEPS[event.key] || !this.rows.count) return;
      event.preventDefault();
      onSelect(linkAt(clamp(this.rows.current + STEPS[event.key], 1, this.rows.count)));
    };
  }

  build(/** @type {Ranking} */ run) {
    this.run = run;
    const [first] = run.links;
    const columns = [
      ["#", "2.3em", "The rank."],
      ["Link", "minmax(5em, 1fr)", ""],
      ["Score", "3.7em", "Higher is likelier. A score is not a probability."],
      first?.precision != null && [
        "Est. precision",
        "6.2em",
        "The estimated share of real links among this one and those above it.",
      ],
      first?.real != null && ["Truth", "4.8em", "Right if the link is one of the hidden edges."],
    ].filter(Boolean);
    this.parts.tableScroll.style.setProperty("--columns", columns.map(([, width]) => width).join(" "));
    this.parts.tableHead.replaceChildren(
      ...columns.map(([text, , title]) => Object.assign(element("span", "", text), { role: "columnheader", title })),
    );
    this.rows.reset(run.links.length);
  }

  show(/** @type {Link | null} */ link) {
    this.rows.show(this.run.rankOf(link));
  }

  /** @param {number} rank @param {Link} link */
  #row(rank, link) {
    return [
      element("span", "", String(rank)),
      Object.assign(element("span", "", this.run.nameOf(link)), { title: this.run.nameOf(link, 200) }),
      element("span", "", scoreText(link.score)),
      link.precision !== null && element("span", "", percent(link.precision)),
      link.real !== null && element("span", link.real ? "right" : "wrong", link.real ? "right" : "wrong"),
    ].filter(Boolean);
  }
}
