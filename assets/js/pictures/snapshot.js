// One of the player's cards as SVG: its canvases drawn again as vectors, with its chart, key and text where they stand.
import { all, svgElement } from "../shared/dom.js";
import { fitted, inXml, SvgContext } from "../shared/svg_context.js";

const CONTROLS = ".tools, .inspector";
const PAINT =
  "fill stroke stroke-width stroke-dasharray stroke-linejoin paint-order opacity font-size font-weight".split(" ");

/** @param {Element} card @param {{ redraw(standIn?: ContextOf): void }} view */
export function snapshot(card, view) {
  const drawings = /** @type {Map<Node, SvgContext>} */ (new Map());
  view.redraw((canvas) => drawings.set(canvas, new SvgContext(canvas)).get(canvas));
  const { left, top, width, bottom } = card.getBoundingClientRect();
  const below = Math.max(top, ...all(card, CONTROLS).map((controls) => controls.getBoundingClientRect().bottom));
  const frame = { x: left, y: below, width: Math.round(width), height: Math.round(bottom - below) };
  const style = getComputedStyle(card);
  const picture = svgElement(
    "svg",
    {
      viewBox: Object.values(frame).join(" "),
      width: frame.width,
      height: frame.height,
      "font-family": style.fontFamily,
    },
    svgElement("rect", { ...frame, fill: style.getPropertyValue("--paper") }),
    ...contents(card, drawings),
  );
  view.redraw();
  return new XMLSerializer().serializeToString(picture);
}

/** @param {Node} node @param {Map<Node, SvgContext>} drawings @returns {Element[]} */
function contents(node, drawings) {
  if (node instanceof Text) return words(node);
  if (!(node instanceof Element) || node.matches(CONTROLS) || !node.checkVisibility()) return [];
  const { x, y, width, height } = node.getBoundingClientRect();
  const place = { x, y, width, height };
  if (node instanceof HTMLCanvasElement && drawings.has(node)) {
    const viewBox = `0 0 ${node.width / devicePixelRatio} ${node.height / devicePixelRatio}`;
    return [svgElement("svg", { ...place, viewBox }, drawings.get(node).group)];
  }
  if (node instanceof SVGElement) {
    const viewBox = node.getAttribute("viewBox") ?? `0 0 ${width} ${height}`;
    return [svgElement("svg", { ...place, viewBox }, ...[...node.children].map(painted))];
  }
  if (node.matches(".key")) return swatch(getComputedStyle(node), place);
  return [...node.childNodes].flatMap((child) => contents(child, drawings));
}

/** A copy with the style sheet's paint written into it. @param {Element} original @returns {Element} */
function painted(original) {
  const [copy, style] = [/** @type {Element} */ (original.cloneNode()), getComputedStyle(original)];
  for (const name of PAINT) copy.setAttribute(name, style.getPropertyValue(name));
  copy.append(
    ...[...original.childNodes].map((child) => (child instanceof Element ? painted(child) : inXml(child.textContent))),
  );
  return copy;
}

/** @param {CSSStyleDeclaration} style @param {Record<string, number>} place */
function swatch(style, place) {
  const colours = style.backgroundImage.match(/rgba?\(.*?\)/g) ?? [style.backgroundColor];
  const border = { fill: "none", stroke: style.borderColor, "stroke-width": style.borderWidth };
  const paint = { opacity: style.opacity, ...(parseFloat(style.borderWidth) ? border : {}) };
  const width = place.width / colours.length;
  return colours.map((fill, at) => svgElement("rect", { ...place, x: place.x + at * width, width, fill, ...paint }));
}

/** One element for each line that the text takes. */
function words(/** @type {Text} */ text) {
  const [style, range] = [getComputedStyle(text.parentElement), new Range()];
  /** @type {Map<number, { left: number, right: number, baseline: number, words: string[] }>} */
  const lines = new Map();
  for (const word of text.data.matchAll(/\S+/g)) {
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    const { left, right, bottom, height } = range.getBoundingClientRect();
    const line = lines.get(bottom) ?? { left, baseline: bottom - 0.28 * height, right, words: [] };
    lines.set(bottom, { ...line, right, words: [...line.words, word[0]] });
  }
  const font = { fill: style.color, "font-size": style.fontSize, "font-weight": style.fontWeight };
  return [...lines.values()].map(({ left, right, baseline, words }) =>
    svgElement("text", { x: left, y: baseline, ...font, ...fitted(right - left) }, inXml(words.join(" "))),
  );
}
