// The nodes. A step repaints only the patch around the node that changed, so it costs the same on any graph.
import { shortened } from "./format.js";
import { drawGlyph, drawTag, REACH } from "./glyphs.js";
import { TIE, UNLABELLED, WRONG } from "./run.js";

const MOST_PATCHES = 120; // Past this many, one full repaint is quicker.
const NAME_WIDTH = 84;

export class NodeLayer {
  /** @type {number} */ #step = null;

  /** @param {Context} context @param {Scene} scene */
  constructor(context, { run, camera, palette }) {
    this.context = context;
    this.run = run;
    this.camera = camera;
    this.palette = palette;
    const { radius } = camera;
    const short = run.names.every((name) => name.length <= 2 || (name.length === 3 && radius >= 11));
    this.names = short && radius >= 7.5 ? "inside" : radius >= 10 ? "below" : null;
    this.reach = Math.max(
      REACH * radius + 4,
      this.names === "below" ? Math.max(NAME_WIDTH / 2, 1.3 * radius + 18) + 2 : 0,
    );
  }

  show(/** @type {number} */ step) {
    const { run, camera, reach } = this;
    const before = this.#step;
    if (step === before) return;
    this.#step = step;
    const predictionsChange = run.hasUnlabelled && Math.max(step, before) === run.length;
    if (before === null || Math.abs(step - before) > MOST_PATCHES || predictionsChange) {
      return this.#repaint(0, 0, camera.width, camera.height);
    }
    for (const node of run.order.slice(Math.min(step, before), Math.max(step, before))) {
      const [x, y] = camera.point(node);
      this.#repaint(x - reach, y - reach, x + reach, y + reach);
    }
  }

  #repaint(/** @type {...number} */ ...box) {
    const { context, camera, reach, run } = this;
    // On whole device pixels, or the patch would leave a seam.
    /** @param {number} value @param {number} corner */
    const snap = (value, corner) => (corner < 2 ? Math.floor : Math.ceil)(value * devicePixelRatio) / devicePixelRatio;
    const [left, top, right, bottom] = box.map(snap);
    const [forgotten, remembered] = /** @type {number[][]} */ ([[], []]);
    for (let node = 0; node < run.nodeCount; node++) {
      const x = camera.x[node];
      const y = camera.y[node];
      if (x < left - reach || x > right + reach || y < top - reach || y > bottom + reach) continue;
      (run.joinedAt[node] <= this.#step ? remembered : forgotten).push(node);
    }
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    context.clearRect(left, top, right - left, bottom - top);
    for (const node of forgotten.concat(remembered)) this.draw(context, node, camera.radius);
    context.restore();
  }

  /** @param {Context} context @param {number} node @param {number} radius */
  draw(context, node, radius) {
    const { run, palette } = this;
    const [x, y] = this.camera.point(node);
    const status = run.status(node, this.#step);
    const sign = status !== UNLABELLED ? run.labels[node] : this.#step === run.length ? run.finalPredictions[node] : 0;
    drawGlyph(context, palette, { status, sign, x, y, radius });
    if (this.names) this.#drawName(context, run.names[node], status, sign, x, y, radius);
    if (radius >= 12) {
      // The sign repeats the colour, for greyscale and for readers who cannot tell the two apart.
      const style = { fill: palette.of(sign), colour: palette.textOn(sign), size: radius * 0.55 };
      drawTag(context, palette, sign > 0 ? "+" : sign < 0 ? "−" : "?", x + 0.88 * radius, y - 0.88 * radius, style);
    }
  }

  /**
   * @param {Context} context @param {string} name @param {number} status @param {number} sign @param {number} x
   * @param {number} y @param {number} radius
   */
  #drawName(context, name, status, sign, x, y, radius) {
    const { palette } = this;
    context.textAlign = "center";
    context.textBaseline = "middle";
    if (this.names === "inside") {
      context.font = `600 ${radius * [0, 1.05, 0.98, 0.76][name.length]}px ${palette.font}`;
      context.fillStyle = status === TIE || status === WRONG ? palette.textOn(sign) : palette.ink;
      context.fillText(name, x, y + radius * 0.06);
      return;
    }
    context.font = `${13 * Math.sqrt(palette.scale)}px ${palette.font}`;
    context.fillStyle = palette.ink;
    context.strokeStyle = palette.paper;
    context.lineWidth = 3;
    const [text, below] = [shortened(name, 14), y + 1.3 * radius + 9];
    context.strokeText(text, x, below, NAME_WIDTH);
    context.fillText(text, x, below, NAME_WIDTH);
  }
}
