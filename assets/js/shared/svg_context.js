// A stand-in for a canvas's 2D context that writes SVG. It has only the calls that the player makes.
import { svgElement } from "./dom.js";

/** @type {OffscreenCanvasRenderingContext2D} */ let ruler;
/** @type {Record<string, string>} */
const ANCHORS = { start: "start", left: "start", center: "middle", end: "end", right: "end" };
const short = (/** @type {number} */ value) => Number(value.toFixed(2));

export class SvgContext {
  group = svgElement("g", {});
  fillStyle = "#000";
  strokeStyle = "#000";
  lineWidth = 1;
  lineJoin = "miter";
  globalAlpha = 1;
  font = "10px sans-serif";
  textAlign = "start";
  textBaseline = "alphabetic";
  /** @type {number[]} */ dashes = [];
  transform = "";
  /** @type {object[]} */ #saved = [];
  #path = "";

  constructor(/** @type {HTMLCanvasElement} */ canvas = null) {
    this.canvas = canvas;
  }

  // A picture is drawn once and whole, so there is nothing to wipe or clip.
  /** @type {CanvasRect["clearRect"]} */ clearRect() {}
  clip() {}

  save() {
    this.#saved.push({ ...this });
  }

  restore() {
    Object.assign(this, this.#saved.pop());
  }

  /** @param {number} x @param {number} y */
  translate(x, y) {
    this.transform += `translate(${short(x)} ${short(y)})`;
  }

  /** Only ever from CSS pixels to the screen's, which a vector picture has no use for. */
  /** @type {CanvasTransform["scale"]} */ scale() {}

  rotate(/** @type {number} */ angle) {
    this.transform += `rotate(${short((angle * 180) / Math.PI)})`;
  }

  setLineDash(/** @type {number[]} */ dashes) {
    this.dashes = dashes;
  }

  beginPath() {
    this.#path = "";
  }

  closePath() {
    this.#path += "Z";
  }

  /** @param {number} x @param {number} y */
  moveTo(x, y) {
    this.#path += `M${short(x)} ${short(y)}`;
  }

  /** @param {number} x @param {number} y */
  lineTo(x, y) {
    this.#path += `${this.#path ? "L" : "M"}${short(x)} ${short(y)}`;
  }

  /** Always a whole circle. @type {CanvasPath["arc"]} */
  arc(x, y, radius) {
    this.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius);
  }

  /** @type {CanvasPath["rect"]} */
  rect(...sides) {
    this.#path += box(...sides);
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {number} radius */
  roundRect(x, y, width, height, radius) {
    const [r, across, down] = [radius, width - 2 * radius, height - 2 * radius].map(short);
    /** @param {number} dx @param {number} dy */
    const corner = (dx, dy) => `a${r} ${r} 0 0 1 ${dx * r} ${dy * r}`;
    this.moveTo(x + radius, y);
    this.#path += `h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}Z`;
  }

  fill() {
    this.#add("path", { d: this.#path, fill: this.fillStyle });
  }

  stroke() {
    this.#add("path", { d: this.#path, ...this.#pen() });
  }

  /** @type {CanvasRect["fillRect"]} */
  fillRect(...sides) {
    this.#add("path", { d: box(...sides), fill: this.fillStyle });
  }

  /** @type {CanvasRect["strokeRect"]} */
  strokeRect(...sides) {
    this.#add("path", { d: box(...sides), ...this.#pen() });
  }

  /** @type {CanvasText["fillText"]} */
  fillText(...placed) {
    this.#text({ fill: this.fillStyle }, ...placed);
  }

  /** @type {CanvasText["strokeText"]} */
  strokeText(...placed) {
    this.#text(this.#pen(), ...placed);
  }

  measureText(/** @type {string} */ text) {
    ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
    ruler.font = this.font;
    return ruler.measureText(text);
  }

  #pen() {
    const dashes = this.dashes.length ? { "stroke-dasharray": this.dashes.map(short).join(" ") } : {};
    const line = { "stroke-width": short(this.lineWidth), "stroke-linejoin": this.lineJoin, ...dashes };
    return { fill: "none", stroke: this.strokeStyle, ...line };
  }

  /** @param {Attributes} paint @param {string} text @param {number} x @param {number} y */
  #text(paint, text, x, y, widest = Infinity) {
    const { width } = this.measureText(text);
    const size = Number(ruler.font.match(/([\d.]+)px/)[1]);
    const attributes = {
      x: short(x),
      y: short(y + (this.textBaseline === "middle" ? 0.3 * size : 0)),
      "text-anchor": ANCHORS[this.textAlign],
      "font-size": short(size),
      "font-weight": ruler.font.match(/^(bold|\d00) /)?.[1] ?? "normal",
      ...fitted(Math.min(width, widest)),
    };
    this.#add("text", { ...attributes, ...paint }, inXml(text));
  }

  /** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {...string} children */
  #add(tag, attributes, ...children) {
    if (this.globalAlpha < 1) attributes.opacity = Number(this.globalAlpha.toFixed(3));
    if (this.transform) attributes.transform = this.transform;
    this.group.append(svgElement(tag, attributes, ...children));
  }
}

/** Whatever font the reader has, a text keeps the width that it had on screen. */
export const fitted = (/** @type {number} */ width) => ({ textLength: short(width), lengthAdjust: "spacingAndGlyphs" });

/** XML has no way to write most control characters. */
export const inXml = (/** @type {string} */ text) => text.toWellFormed().replace(/[\p{Cc}\ufffe\uffff]/gu, " ");

/** @param {number} x @param {number} y @param {number} width @param {number} height */
const box = (x, y, width, height) => `M${short(x)} ${short(y)}h${short(width)}v${short(height)}h${short(-width)}Z`;
