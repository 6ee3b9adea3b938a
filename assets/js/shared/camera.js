// From layout coordinates to the screen, with zoom and pan.
import { clamp } from "./dom.js";

const MOST_ZOOM = 80;
const LARGEST_RADIUS = 21;
const MOST_STRETCH = 1.5; // A computed layout has no true proportions, so it may fill the frame.

export class Camera {
  roomForMarks = 1; // Above 1 if the nodes hold the marks of their classes.
  zoom = 1;
  pan = [0, 0]; // In shares of the frame, so that a resize keeps the view.

  /** @type {number[]} */ around = [];

  /** @param {FramedDrawing} drawing @param {number[]} around If there are any, only these nodes are shown. */
  aim(drawing, around = []) {
    if (around[0] !== this.around[0]) this.reset();
    this.around = around;
    const sameLayout = drawing.layoutKey === this.drawing?.layoutKey;
    this.drawing = drawing;
    if (sameLayout) return;
    const { x, y } = drawing.frame ?? drawing; // An editor's frame holds still while its nodes come and go.
    this.spans = [x, y].map((values) => {
      const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
      return { middle: (low + high) / 2, size: high - low };
    });
    this.spacing = Math.min(typicalSpacing(drawing) ?? Infinity, drawing.frame?.spacing ?? Infinity);
    this.reset();
  }

  reset() {
    this.zoom = 1;
    this.pan = [0, 0];
  }

  /** Fix `x`, `y` and `radius`, in pixels, for a frame of this size. @param {number} width @param {number} height */
  project(width, height, scale = 1) {
    this.width = width;
    this.height = height;
    this.scale = scale;
    const { x, y } = this.drawing;
    const [across, down] = this.spans;
    const scalesWithin = (/** @type {number} */ margin) => {
      const room = [(width - 2 * margin) / (across.size || 1e-9), (height - 2 * margin) / (down.size || 1e-9)];
      return room.map((fit) => Math.min(fit, Math.min(...room) * (this.drawing.mayStretch ? MOST_STRETCH : 1)));
    };
    // Random points crowd each other, so their spacing alone would make the nodes needlessly small.
    const byArea = 0.17 * Math.sqrt((width * height) / x.length);
    const largest = LARGEST_RADIUS * scale * clamp(Math.min(width / 560, height / 380), 0.7, 1.6);
    /** @param {number[]} scales @param {number} zoom */
    const radiusAt = (scales, zoom) => {
      const roomy = Math.max(0.3 * this.spacing * Math.min(...scales), Math.min(byArea, 8) * this.roomForMarks);
      return clamp(roomy * zoom ** 0.85 * scale ** 0.4, 1.1, largest);
    };
    const fitted = scalesWithin(8 + 1.8 * radiusAt(scalesWithin(30), 1));
    const [scaleX, scaleY] = fitted.map((fit) => fit * this.zoom);
    this.radius = radiusAt(fitted, this.zoom);
    const [middleX, middleY] = [width * (0.5 + this.pan[0]), height * (0.5 + this.pan[1])];
    this.x = Float64Array.from(x, (value) => (value - across.middle) * scaleX + middleX);
    this.y = Float64Array.from(y, (value) => (down.middle - value) * scaleY + middleY);
    /** @type {(point: Point) => Point} */
    this.placeAt = ([px, py]) => [across.middle + (px - middleX) / scaleX, down.middle - (py - middleY) / scaleY];
    this.projected = { zoom: this.zoom, pan: [...this.pan] };
    if (this.around.length) this.#isolate(middleX, middleY, largest);
  }

  /** The neighbours form a ring around their node. In the editor they stay in place, since a drag moves them. */
  #isolate(/** @type {...number} */ ...[middleX, middleY, largest]) {
    const [centre, ...others] = this.around;
    const [x, y] = [this.x, this.y];
    [this.x, this.y] = [x, y].map((values) => values.map(() => NaN));
    if (this.drawing.frame) {
      for (const node of this.around) [this.x[node], this.y[node]] = [x[node], y[node]];
      return;
    }
    const angle = (/** @type {number} */ node) => Math.atan2(y[node] - y[centre], x[node] - x[centre]);
    const down = Math.max(this.height / 2 - 42, 20) * this.zoom;
    const across = Math.min(1.6 * down, Math.max(this.width / 2 - 48, 20) * this.zoom);
    this.radius = clamp((2.1 * Math.min(across, down)) / (others.length + 1), 2, Math.min(largest, 16 * this.scale));
    [this.x[centre], this.y[centre]] = [middleX, middleY];
    others
      .sort((a, b) => angle(a) - angle(b))
      .forEach((node, place) => {
        const turn = (2 * Math.PI * place) / others.length;
        [this.x[node], this.y[node]] = [middleX - across * Math.cos(turn), middleY - down * Math.sin(turn)];
      });
  }

  shows(/** @type {number} */ node) {
    return !Number.isNaN(this.x[node]);
  }

  /** @param {number} node @returns {Point} */
  point(node) {
    return [this.x[node], this.y[node]];
  }

  /** @param {Point} point @param {number} factor */
  zoomAbout([x, y], factor) {
    const zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    const anchor = [x / this.width - 0.5, y / this.height - 0.5];
    this.pan = this.pan.map((pan, axis) => anchor[axis] + ((pan - anchor[axis]) * zoom) / this.zoom);
    this.zoom = zoom;
    if (zoom === 1) this.reset();
  }

  /** @param {number} dx @param {number} dy */
  panBy(dx, dy) {
    const limit = this.zoom / 2 + 0.25; // Some of the graph always stays in the frame.
    this.pan = [this.pan[0] + dx / this.width, this.pan[1] + dy / this.height].map((pan) => clamp(pan, -limit, limit));
  }

  /** The CSS transform that makes the last projection look like the present view. */
  preview() {
    const grown = this.zoom / this.projected.zoom;
    const [dx, dy] = this.pan.map((pan, axis) => 100 * (pan - grown * this.projected.pan[axis]));
    return `translate(${dx}%, ${dy}%) scale(${grown})`;
  }

  /** @param {Point} point @param {{ sources: number[], targets: number[] }} edges */
  edgeAt([x, y], { sources, targets } = this.drawing) {
    let found = /** @type {number} */ (null);
    let nearest = 9;
    sources.forEach((source, edge) => {
      const [[x0, y0], [x1, y1]] = [this.point(source), this.point(targets[edge])];
      const [dx, dy] = [x1 - x0, y1 - y0];
      const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx ** 2 + dy ** 2 || 1), 0, 1);
      const distance = Math.hypot(x0 + along * dx - x, y0 + along * dy - y);
      if (distance < nearest) [found, nearest] = [edge, distance];
    });
    return found;
  }

  nodeAt(/** @type {Point} */ [x, y]) {
    let found = /** @type {number} */ (null);
    let nearest = Math.max(1.35 * this.radius, 8) ** 2;
    for (let node = 0; node < this.x.length; node++) {
      const distance = (this.x[node] - x) ** 2 + (this.y[node] - y) ** 2;
      if (distance < nearest) [found, nearest] = [node, distance];
    }
    return found;
  }
}

/** The median distance to the nearest node, over a sample. */
function typicalSpacing(/** @type {Drawing} */ { x, y }) {
  const nearest = [];
  for (let node = 0; node < x.length; node += Math.ceil(x.length / 100)) {
    let least = Infinity;
    for (let other = 0; other < x.length; other++) {
      if (other !== node) least = Math.min(least, (x[node] - x[other]) ** 2 + (y[node] - y[other]) ** 2);
    }
    nearest.push(Math.sqrt(least));
  }
  return nearest.sort((a, b) => a - b)[nearest.length >> 1];
}
