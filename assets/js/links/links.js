// The graph of predicted links, with the list and the panel that follow its selected link.
import { all } from "../shared/dom.js";
import { counted, figure, shortened } from "../shared/format.js";
import { showTooltip } from "../shared/tooltip.js";
import { Workbench } from "../shared/workbench.js";
import { drawLinks, legendOf } from "./link_layer.js";
import { LinkTable } from "./link_table.js";
import { Panel } from "./panel.js";
import { Ranking } from "./ranking.js";

/** @import { Link } from "./ranking.js" */

export class Links extends Workbench {
  /** @type {Link | null} */ selected = null;
  /** @type {Link | null} */ #pointed = null;
  #hovered = "";
  #unheard = 0; // Answers that Python has not acknowledged.

  /** @param {Root} root @param {import("../shared/outbox.js").Outbox<unknown>} outbox */
  constructor(root, outbox) {
    super(root, outbox, {
      onHover: (nodes, event, point) => this.#hover(nodes, event, point),
      onClick: (place, _, point) => {
        if (place !== null) return listFor(this.run.data.nodes[place]);
        const link = this.#linkAt(point);
        if (link) select(link);
      },
      drawTop: (context, scene, nodes, _, hovered) =>
        drawLinks(context, scene, nodes, { run: this.run, selected: this.selected, pointed: this.#pointed, hovered }),
    });
    const select = (/** @type {Link} */ link) => {
      this.#request({ select: link.ends }, "select");
      this.#select(link);
    };
    const listFor = (/** @type {number} */ node) => this.#request({ node }, "scope");
    this.table = new LinkTable(this.parts, { onSelect: select, onPoint: (link) => this.#point(link, []) });
    this.panel = new Panel(this.parts, {
      onSelect: select,
      onNode: listFor,
      onShowAll: () => this.#request({ leave: this.run.data.scope.kind }, "scope"),
      onSearch: (find) => this.#request({ find }, "scope"),
      onAnswer: (answer) => {
        const { run, selected } = this;
        if (selected.answer === answer) return;
        // Every answer has a topic of its own, so that each stays one step of Undo.
        this.#request({ pair: selected.ends, answer }, `answer ${performance.now()}`);
        this.#unheard++;
        const next = run.answer(selected, answer);
        this.#build();
        select(next);
      },
      onUndo: () => {
        const keep = this.run.data.answerSteps + this.#unheard - 1;
        if (keep < 0) return;
        this.#unheard--;
        this.#request({ keep }, `undo ${performance.now()}`);
      },
    });
    this.views = /** @type {HTMLInputElement[]} */ (all(this.parts.views, "input"));
    for (const view of this.views) view.onchange = () => this.#request({ around: view.value }, "view");
  }

  load(/** @type {LinksData} */ data) {
    if (this.run && this.outbox.waiting) return; // The answer to a newer click is on its way.
    const { parts, root } = this;
    this.run = new Ranking(data);
    this.#unheard = 0;
    this.#pointed = null;
    root.style.setProperty("--right", data.colours.predicted);
    root.style.setProperty("--wrong", data.colours.wrong);
    parts.views.hidden = !data.drawable;
    for (const view of this.views) view.checked = Boolean(view.value) === data.closeUp;
    parts.hint.textContent = !data.drawable
      ? "Too large to draw whole. These are some of the nodes around the selected link."
      : data.closeUp
        ? "Only some nodes and edges."
        : "Click a link or a node.";
    this.#build();
    this.#select(data.why && this.run.find(data.why.link));
  }

  /** @param {object} request @param {string} topic */
  #request(request, topic) {
    this.ask({ ...request, tag: this.run.data.tag }, topic);
  }

  #build() {
    this.present(this.run, legendOf(this.run));
    this.panel.build(this.run);
    this.table.build(this.run);
  }

  #select(/** @type {Link | null} */ link) {
    this.selected = link;
    this.root.dataset.link = link?.names.join() ?? "";
    for (const view of [this.panel, this.table]) view.show(link);
    this.graph.show(0);
  }

  #linkAt(/** @type {Point} */ point) {
    const { run } = this;
    const drawn = [...run.links, ...run.answered].filter((link) => run.isDrawn(link));
    const [sources, targets] = [0, 1].map((end) => drawn.map((link) => run.places.get(link.ends[end])));
    return drawn[this.graph.camera.edgeAt(point, { sources, targets })] ?? null;
  }

  /** @param {Link | null} link @param {number[]} nodes */
  #point(link, nodes) {
    if (link === this.#pointed && nodes.join() === this.#hovered) return;
    this.#pointed = link;
    this.#hovered = nodes.join();
    this.graph.hover(nodes);
  }

  /** @param {number[]} nodes @param {PointerEvent} event @param {Point} point */
  #hover(nodes, event, point) {
    const { run, parts } = this;
    const link = point && !nodes.length ? this.#linkAt(point) : null;
    this.#point(link, nodes);
    parts.tooltip.hidden = true;
    if (link) {
      const standing = link.answer === undefined ? `Number ${figure(run.rankOf(link))}` : `You said ${link.answer}`;
      parts.surface.classList.add("over-node");
      showTooltip(parts.tooltip, event, [run.nameOf(link, 60), `${standing}. Click to see why.`]);
    }
    for (const place of nodes) {
      const edges = run.data.closeUp ? "" : counted(run.edgesAt[place].length, run.data.directed ? "arc" : "edge");
      const name = `Node ${shortened(run.names[place], 80)}`;
      showTooltip(parts.tooltip, event, [name, edges, "Click to list its likeliest links."]);
    }
  }
}
