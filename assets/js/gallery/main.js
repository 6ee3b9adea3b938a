// The gallery: a card for each graph, under headings. The visitor's own can be renamed and deleted.
import { classColour } from "../shared/classes.js";
import { all, element, svgElement } from "../shared/dom.js";
import { Outbox } from "../shared/outbox.js";
import { component, pageScroller } from "../shared/streamlit.js";

/** @typedef {(request: { action: "open" | "rename" | "delete", id: string, title?: string }) => void} Ask */

const ICONS = { Rename: "M2.5 13.5l.7-3 7.8-7.8 2.3 2.3-7.8 7.8z", Delete: "M2.5 4h11M6 4V2h4v2M4 4l.7 10h6.6L12 4" };
const LONGEST_TITLE = 80;

/** @param {Card} card @param {Ask} ask */
function cardButton({ id, title, line, paths }, ask) {
  const strokes = paths.map(([kind, d, width, opacity]) =>
    svgElement("path", {
      class: kind,
      stroke: classColour(Number(kind.split("-")[1] ?? 0)),
      d,
      "stroke-width": width,
      opacity,
    }),
  );
  const picture = svgElement("svg", { viewBox: "-12 -12 274 224", "aria-hidden": true }, ...strokes);
  const words = element("span", "", element("strong", "", title), element("small", "", line));
  const button = element("button", "", picture, words);
  button.dataset.id = id;
  button.onclick = () => ask({ action: "open", id });
  return button;
}

/** @param {Card} card @param {Ask} ask */
function ownCard(card, ask) {
  const { id, title } = card;
  const item = element("li", "own");
  const showCard = () => item.replaceChildren(open, actions);

  /** A question in the card's place. @param {HTMLElement} field @param {string} verb @param {() => void} confirm */
  function question(field, verb, confirm) {
    const cancel = Object.assign(element("button", "", "Cancel"), { type: "button", onclick: showCard });
    const form = element("form", "", field, element("button", "", verb), cancel);
    form.onsubmit = (event) => {
      event.preventDefault();
      showCard();
      confirm();
    };
    form.addEventListener("keydown", (event) => event.key === "Escape" && showCard());
    item.replaceChildren(form);
    (field.tagName === "INPUT" ? field : cancel).focus();
  }

  /** @param {keyof typeof ICONS} verb @param {() => void} onclick */
  const action = (verb, onclick) => {
    const icon = svgElement(
      "svg",
      { viewBox: "0 0 16 16", "aria-hidden": true },
      svgElement("path", { d: ICONS[verb] }),
    );
    return Object.assign(element("button", "", icon), { title: verb, ariaLabel: verb, onclick });
  };
  const rename = action("Rename", () => {
    const field = Object.assign(document.createElement("input"), { value: title, maxLength: LONGEST_TITLE });
    field.ariaLabel = "New name";
    question(field, "Rename", () => ask({ action: "rename", id, title: field.value }));
    field.select();
  });
  const remove = action("Delete", () => {
    const words = element("span", "", `Delete “${title}” from the server? You cannot undo this.`);
    question(words, "Delete", () => ask({ action: "delete", id }));
  });
  const [open, actions] = [cardButton(card, ask), element("div", "actions", rename, remove)];
  showCard();
  return item;
}

export default component((root, /** @type {GalleryData} */ data, send) => {
  root.outbox ??= new Outbox((letter) => send("pick", letter));
  root.outbox.acknowledge(data.received);
  /** @type {Ask} */
  const ask = (request) => {
    const opens = request.action === "open";
    root.outbox.post(request, opens ? "" : `${request.action} ${request.id}`);
    // On a phone the editor is above the gallery, and out of sight.
    if (opens && root.scrollHeight <= root.clientHeight) pageScroller().scrollTo({ top: 0 });
  };
  const section = (
    /** @type {string} */ heading,
    /** @type {HTMLElement[]} */ cards,
    /** @type {Content} */ about = "",
  ) => element("section", "", element("h2", "", heading), about, element("ul", "", ...cards));

  const contents = JSON.stringify([data.yours, data.aboutYours, data.groups]); // Cards that are made anew lose the focus.
  if (root.contents !== contents) {
    root.contents = contents;
    const about = element("details", "about", element("summary", "", "Where are these kept?"), data.aboutYours);
    const yours = data.yours.map((card) => ownCard(card, ask));
    const builtIn = data.groups.map(([heading, cards]) =>
      section(
        heading,
        cards.map((card) => element("li", "", cardButton(card, ask))),
      ),
    );
    root.replaceChildren(yours.length ? section("Yours", yours, about) : "", ...builtIn);
  }
  for (const button of all(root, "[data-id]")) button.ariaCurrent = String(button.dataset.id === data.current);
  return () => root.outbox.close();
});
