// Around the list: whose links it holds, the reasons for the selected link, and the buttons that answer.
import { button, element, enable, strong } from "../shared/dom.js";
import { counted, figure, shortened } from "../shared/format.js";

/** @import { Link, Ranking } from "./ranking.js" */

const MOST_ANSWERS_LISTED = 20;

export class Panel {
  /**
   * @param {Parts} parts
   * @param {object} handlers
   * @param {(link: Link) => void} handlers.onSelect
   * @param {(node: number) => void} handlers.onNode
   * @param {() => void} handlers.onShowAll
   * @param {(text: string) => void} handlers.onSearch
   * @param {(answer: boolean) => void} handlers.onAnswer
   * @param {() => void} handlers.onUndo
   */
  constructor(parts, handlers) {
    this.parts = parts;
    this.handlers = handlers;
    parts.yes.onclick = () => this.link && handlers.onAnswer(true);
    parts.no.onclick = () => this.link && handlers.onAnswer(false);
    parts.reveal.onclick = () => handlers.onAnswer(this.link.real);
    parts.undo.onclick = handlers.onUndo;
    parts.showAll.onclick = handlers.onShowAll;
    parts.search.onsubmit = (event) => {
      event.preventDefault();
      handlers.onSearch(parts.field.value.trim());
    };
  }

  build(/** @type {Ranking} */ run) {
    const { parts } = this;
    const { scope, answerCount } = run.data;
    if (scope.find !== this.run?.data.scope.find) parts.field.value = scope.find; // Otherwise the user may be typing.
    this.run = run;
    parts.scope.textContent = parts.scope.title = scope.title;
    parts.showAll.hidden = scope.kind === "all";
    parts.undo.textContent = answerCount ? `Undo (${figure(answerCount)})` : "Undo";
    parts.undo.title = `Take back the last answer or file. You have given ${counted(answerCount, "answer")}.`;
    enable(parts.undo, run.answered.length > 0);
  }

  show(/** @type {Link | null} */ link) {
    const { run, parts } = this;
    const why = run.same(run.data.why?.link, link) ? run.data.why : null; // Null until Python has explained it.
    this.link = link;
    parts.reveal.hidden = link?.real == null;
    for (const each of [parts.yes, parts.no]) enable(each, Boolean(link));
    parts.verdict.replaceChildren(
      ...(link
        ? [strong(run.nameOf(link)), ` ${this.#standing(link)} `, why?.sentence ?? "Finding the reasons…"]
        : ["No link is left to propose here."]),
    );
    parts.reasons.replaceChildren(...(why ? this.#reasons(why) : []), ...this.#answers());
  }

  #standing(/** @type {Link} */ link) {
    if (link.answer !== undefined) return `is ${link.answer}, as you said.`;
    const rank = this.run.rankOf(link);
    return rank ? `is number ${figure(rank)}.` : "is not in this list.";
  }

  /** @param {number} node @param {string} name */
  #node(node, name) {
    const made = button(() => this.handlers.onNode(node), element("bdi", "", shortened(name, 16)));
    return Object.assign(made, { title: `List the likeliest links of ${name}` });
  }

  #reasons(/** @type {LinksData["why"]} */ { link, degrees, shared, sharedCount, paths }) {
    const more = sharedCount > shared.length ? `and ${figure(sharedCount - shared.length)} more` : "";
    const longer = paths.filter((path) => path.length > 3 || this.run.data.directed); // The rest are listed above.
    // The link's own ends are left out. Only an arc's direction is worth showing beside them.
    const outer = (/** @type {string} */ joint) => (this.run.data.directed ? joint : "");
    const route = (/** @type {(typeof paths)[0]} */ [first, ...rest]) =>
      element(
        "li",
        "",
        outer(first[2]),
        ...rest
          .slice(0, -1)
          .flatMap(([node, name, joint], at) => [this.#node(node, name), at < rest.length - 2 ? joint : outer(joint)]),
      );
    const ends = link.ends.map((node, end) =>
      element("span", "", this.#node(node, link.names[end]), ` has ${figure(degrees[end])}`),
    );
    return [
      shared.length ? line("Shared neighbours", ...shared.map((each) => this.#node(...each)), more) : "",
      longer.length ? line("Paths through", element("ul", "chips", ...longer.map(route))) : "",
      line("Neighbours", ...ends),
    ];
  }

  #answers() {
    const { run } = this;
    const chips = run.answered.slice(0, MOST_ANSWERS_LISTED).map((link) => {
      const mark = element("span", link.answer ? "right" : "wrong", link.answer ? "true" : "false");
      return button(() => this.handlers.onSelect(link), `${run.nameOf(link, 12)}:`, mark);
    });
    return chips.length ? [line("Your last answers", ...chips)] : [];
  }
}

/** @param {string} heading @param {...Content} content */
const line = (heading, ...content) => element("div", "chips", element("h2", "", heading), ...content);
