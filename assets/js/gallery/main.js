// The gallery: a card for each graph, under headings.
import { element, svgElement } from "../shared/dom.js";
import { component, pageScroller } from "../shared/streamlit.js";

export default component((root, /** @type {GalleryData} */ data, send) => {
  const card = (/** @type {Card} */ { id, title, line, paths }) => {
    const strokes = paths.map(([kind, d, width, opacity]) =>
      svgElement("path", { class: kind, d, "stroke-width": width, opacity }),
    );
    const picture = svgElement("svg", { viewBox: "-12 -12 274 224", "aria-hidden": true }, ...strokes);
    const words = element("span", "", element("strong", "", title), element("small", "", line));
    const button = element("button", "", picture, words);
    button.dataset.id = id;
    button.onclick = () => {
      send("pick", id);
      // On a phone the editor is above the gallery, and out of sight.
      if (root.scrollHeight <= root.clientHeight) pageScroller().scrollTo({ top: 0 });
    };
    return element("li", "", button);
  };
  const contents = JSON.stringify(data.groups); // Cards that are made anew lose the focus.
  if (root.contents !== contents) {
    root.contents = contents;
    const sections = data.groups.map(([heading, cards]) =>
      element("section", "", element("h2", "", heading), element("ul", "", ...cards.map(card))),
    );
    root.replaceChildren(...sections);
  }
  for (const button of root.querySelectorAll("button")) button.ariaCurrent = String(button.dataset.id === data.current);
});
