// Beside the matrices: what happened to the selected pair and why, and the values of its two nodes, which can be edited.
import { all, element, enable } from "../shared/dom.js";
import { figure, shortened, signed } from "../shared/format.js";

/** @import { Pairs } from "./pairs.js" */

export class Panel {
  #tab = 0; // The reasons, the source or the target.
  #shown = "";

  /** @param {Parts} parts @param {(node: number, kind: string, attribute: string, value: string) => void} onEdit */
  constructor(parts, onEdit) {
    this.parts = parts;
    this.onEdit = onEdit;
    this.tabs = [0, 1, 2].map((tab) =>
      Object.assign(element("button"), {
        onclick: () => {
          this.#tab = tab;
          this.show(this.pairs, this.cell);
        },
      }),
    );
    parts.tabs.append(...this.tabs);
  }

  /** @param {Pairs} pairs @param {number} cell */
  show(pairs, cell) {
    const { parts } = this;
    const { selected, matrices } = pairs.data;
    this.pairs = pairs;
    this.cell = cell;
    const explained = pairs.cellOf(selected.pair) === cell; // False until Python has heard of this selection.
    const [title, ...lines] = pairs.describe(cell);
    parts.verdict.textContent = explained ? selected.verdict : `${title}: ${lines.filter(Boolean).join(", ")}.`;
    parts.toggle.textContent = pairs.isKnown(cell) ? "Hide" : "Reveal";
    enable(parts.toggle, pairs.mayToggle(cell));
    enable(parts.flip, !pairs.isLoop(cell));
    for (const [name, present] of Object.entries({ yes: true, no: false })) {
      enable(parts[name], pairs.mayAnswer(cell));
      parts[name].ariaPressed = String(pairs.isAnswered(cell) && pairs.isEdge(cell) === present);
    }
    const ends = pairs.pairOf(cell).map((node) => `Edit ${shortened(matrices.names[node], 12)}`);
    for (const [tab, text] of ["Why", ...ends].entries())
      Object.assign(this.tabs[tab], { textContent: text, ariaPressed: String(tab === this.#tab) });

    parts.detail.inert = !explained;
    const end = selected.ends[this.#tab - 1];
    const shown = JSON.stringify([this.#tab, end ?? selected.reasons, pairs.data.mayPin, pairs.data.received]);
    if (!explained || shown === this.#shown) return;
    this.#shown = shown;
    // A refit may arrive while the visitor types.
    const typing = /** @type {HTMLInputElement} */ (parts.detail.querySelector("input:focus"));
    const unsent = typing && typing.value !== typing.defaultValue ? typing.value : null;
    if (typing) typing.onchange = null;
    parts.detail.replaceChildren(...(end ? this.#fields(end) : this.#reasons(selected.reasons)));
    const again = /** @type {HTMLInputElement[]} */ (all(parts.detail, "input")).find(
      ({ name }) => name === typing?.name,
    );
    again?.focus({ preventScroll: true });
    if (again && unsent !== null) again.value = unsent;
  }

  #reasons(/** @type {CompletionData["selected"]["reasons"]} */ reasons) {
    if (!reasons.length) {
      const unknown = !this.pairs.isKnown(this.cell) && !this.pairs.isLoop(this.cell);
      return [element("p", "aside", unknown ? "Click a pair to see its reasons." : "Only a hidden pair has a score.")];
    }
    const largest = Math.max(...reasons.map(([, share]) => Math.abs(share))) || 1;
    const own = reasons.slice(0, -1).sort((a, b) => Math.abs(b[1]) - Math.abs(a[1])); // The last is the common shift.
    const rows = [...own, reasons.at(-1)].map(([title, share, background]) => {
      const [bar, width] = [element("i"), (50 * Math.abs(share)) / largest];
      Object.assign(bar.style, { background, width: `${width}%`, marginLeft: `${share < 0 ? 50 - width : 50}%` });
      const text = Object.assign(element("span", "", title), { title });
      return element(
        "li",
        "",
        text,
        element("span", "bar", bar),
        element("span", "", signed(Number(share.toPrecision(2)))),
      );
    });
    const key =
      "The parts add up to the score, and pairs above 0 are chosen. A degree term is what one more edge gains or costs at that node. The common shift is the same for every pair.";
    return [element("ul", "reasons", ...rows), element("p", "aside", key)];
  }

  #fields(/** @type {PairEnd} */ { node, degrees, attributes }) {
    const { mayPin, matrices } = this.pairs.data;
    /** @param {string} title @param {string} note @param {string} kind @param {string} attribute @param {object} more */
    const field = (title, note, kind, attribute, more) => {
      const input = Object.assign(element("input"), { name: `${node} ${kind} ${attribute}`, maxLength: 200, ...more });
      const send = () => {
        if (input.value === input.defaultValue) return;
        input.defaultValue = input.value;
        this.onEdit(node, kind, attribute, input.value);
      };
      input.onchange = send;
      input.onkeydown = (event) => event.key === "Enter" && send();
      return element(
        "label",
        "",
        Object.assign(element("span", "", title, element("small", "", note)), { title }),
        input,
      );
    };
    const pins = degrees.map(({ side, known, total, pin }) =>
      field(
        `Pin ${matrices.directed ? `${side}-` : ""}degree`,
        `now ${figure(total)}, ${figure(known)} known`,
        side,
        "",
        {
          defaultValue: String(pin ?? ""),
          placeholder: "free",
          inputMode: "numeric",
        },
      ),
    );
    const values = attributes.map(({ name, value, was }) =>
      field(name, was === null ? "" : `was ${was}`, "attribute", name, { defaultValue: value, placeholder: "blank" }),
    );
    return [...(mayPin ? pins : [element("p", "aside", "The oracle is given every degree.")]), ...values];
  }
}
