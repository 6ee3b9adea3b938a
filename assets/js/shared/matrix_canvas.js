// A square matrix on a canvas, with zoom and pan. A cell is the number row · size + column.
import { clamp, freshContext } from "./dom.js";
import { watchGestures } from "./gestures.js";

const FEWEST_CELLS = 6; // Along a side, at the largest zoom.
const SMALLEST_MARK = 1.6; // Pixels.
const SMALLEST_SHAPE = 3.5; // A smaller mark is a square, since an outline would swamp its neighbours.
const SMALLEST_OUTLINE = 7;
const REACH = 5; // Where cells are smaller than this, the pointer takes the nearest mark within it.

/**
 * @typedef {object} MatrixLayer
 * @property {ArrayLike<number>} cells
 * @property {string} colour
 * @property {string} [shape] square, circle, x or diamond-open; or ring or box, which go around a cell.
 * @property {ArrayLike<number>} [opacities] One for each cell.
 *
 * @typedef {object} MatrixPicture
 * @property {Palette} palette
 * @property {MatrixLayer[]} layers The last is on top.
 * @property {(row: number, column: number) => boolean} [isShaded]
 * @property {number | null} [cursor] The cell under the cross-hair.
 */

/** The part of a matrix that is in view. Matrices that share one zoom and pan together. */
export class MatrixWindow {
  size = 1;
  zoom = 1;
  corner = [0, 0]; // The column and the row at the top left. They need not be whole.
  /** @type {MatrixCanvas[]} */ matrices = [];

  /** Cells along a side. */
  get span() {
    return this.size / this.zoom;
  }

  resize(/** @type {number} */ size) {
    if (size !== this.size) Object.assign(this, { size, zoom: 1, corner: [0, 0] });
  }

  /** @param {number} factor @param {number[]} [about] The point that stays, in shares of the side. */
  zoomBy(factor, about = [0.5, 0.5]) {
    const before = this.span;
    this.zoom = clamp(this.zoom * factor, 1, Math.max(1, this.size / FEWEST_CELLS));
    this.moveBy(about.map((share) => share * (before - this.span)));
  }

  moveBy(/** @type {number[]} */ cells) {
    this.corner = this.corner.map((at, axis) => clamp(at + cells[axis], 0, this.size - this.span));
  }

  /** Where a cell's centre is, in shares of the side. */
  sharesOf(/** @type {number} */ cell) {
    return [cell % this.size, Math.floor(cell / this.size)].map(
      (at, axis) => (at + 0.5 - this.corner[axis]) / this.span,
    );
  }

  /** If the cell is out of view, move it to the middle. */
  bringIntoView(/** @type {number} */ cell) {
    this.moveBy(this.sharesOf(cell).map((share) => (share > 0 && share < 1 ? 0 : (share - 0.5) * this.span)));
  }

  /** Make the buttons of zoom.html work. @param {Parts} parts @param {() => number | null} [cellToKeep] */
  useButtons(parts, cellToKeep = () => null) {
    for (const [name, factor] of Object.entries({ zoomIn: 2, zoomOut: 0.5, zoomFit: 0 })) {
      parts[name].onclick = () => {
        const shares = cellToKeep() === null ? [] : this.sharesOf(cellToKeep());
        this.zoomBy(factor);
        if (shares.length && shares.every((share) => share > 0 && share < 1))
          this.moveBy(this.sharesOf(cellToKeep()).map((share) => (share - 0.5) * this.span));
        this.repaint();
      };
    }
    parts.zoomFit.title = "Show the whole matrix";
  }

  repaint() {
    for (const matrix of this.matrices) matrix.draw();
  }
}

export class MatrixCanvas {
  /** @type {MatrixPicture} */ picture;
  #side = 1;

  /**
   * @param {HTMLCanvasElement} canvas The style sheet gives it a square size.
   * @param {MatrixWindow} view
   * @param {{ onHover?(cell: number | null, event?: PointerEvent): void, onClick?(cell: number): void }} [handlers]
   */
  constructor(canvas, view, { onHover, onClick } = {}) {
    this.canvas = canvas;
    this.view = view;
    view.matrices.push(this);
    const camera = {
      get zoom() {
        return view.zoom;
      },
      zoomAbout: (/** @type {Point} */ point, /** @type {number} */ factor) =>
        view.zoomBy(factor, [point[0] / this.#side, point[1] / this.#side]),
      panBy: (/** @type {number[]} */ ...pixels) => view.moveBy(pixels.map((each) => -each / this.cellSide)),
    };
    watchGestures(canvas, camera, {
      onHover: (point, event) => this.picture && onHover?.(point && this.cellAt(point), event),
      onClick: (point) => this.picture && onClick?.(this.cellAt(point)),
      onMove: () => view.repaint(),
      onGrab: () => null,
    });
  }

  /** In pixels. */
  get cellSide() {
    return this.#side / this.view.span;
  }

  /** The centre of a cell, in pixels. @returns {Point} */
  pointOf(/** @type {number} */ cell) {
    const [x, y] = this.view.sharesOf(cell);
    return [x * this.#side, y * this.#side];
  }

  cellAt(/** @type {Point} */ point) {
    const { size, corner } = this.view;
    const [x, y] = point.map((pixels, axis) => corner[axis] + pixels / this.cellSide);
    let found = clamp(Math.floor(y), 0, size - 1) * size + clamp(Math.floor(x), 0, size - 1);
    if (this.cellSide >= REACH) return found;
    let nearest = (REACH / this.cellSide) ** 2;
    for (const { cells } of this.picture.layers) {
      for (let at = 0; at < cells.length; at++) {
        const distance = ((cells[at] % size) + 0.5 - x) ** 2 + (Math.floor(cells[at] / size) + 0.5 - y) ** 2;
        if (distance <= nearest) [found, nearest] = [cells[at], distance];
      }
    }
    return found;
  }

  /** With no picture, the last one is drawn again. */
  draw(picture = this.picture) {
    this.picture = picture;
    if (!picture) return;
    this.#side = this.canvas.clientWidth || 1;
    this.canvas.style.touchAction = this.view.zoom > 1 ? "none" : "pan-y";
    const context = freshContext(this.canvas, this.#side, this.#side);
    if (picture.isShaded) this.#shade(context);
    for (const layer of picture.layers) this.#mark(context, layer);
    if (typeof picture.cursor === "number") this.#crossHair(context);
    Object.assign(context, { strokeStyle: picture.palette.muted, globalAlpha: 0.5, lineWidth: 1 });
    context.strokeRect(0.5, 0.5, this.#side - 1, this.#side - 1);
  }

  /** One rectangle for each run in a row. Where cells are smaller than pixels, a sample of them stands for the rest. */
  #shade(/** @type {Context} */ context) {
    const { size, span, corner } = this.view;
    const { cellSide } = this;
    const step = Math.ceil(1 / cellSide);
    const [left, top] = corner.map(Math.floor);
    const [right, bottom] = corner.map((at) => Math.min(size, Math.ceil(at + span)));
    context.beginPath();
    for (let row = top; row < bottom; row += step) {
      let start = -1;
      for (let column = left; column < right + step; column += step) {
        const shaded = column < right && this.picture.isShaded(row, column);
        if (shaded && start < 0) start = column;
        if (shaded || start < 0) continue;
        const [x, y] = [(start - corner[0]) * cellSide, (row - corner[1]) * cellSide];
        context.rect(x, y, (column - start) * cellSide, step * cellSide);
        start = -1;
      }
    }
    Object.assign(context, { fillStyle: this.picture.palette.muted, globalAlpha: 0.16 });
    context.fill();
    context.globalAlpha = 1;
  }

  /** @param {Context} context @param {MatrixLayer} layer */
  #mark(context, { cells, colour, shape = "square", opacities }) {
    const { size, corner } = this.view;
    const [{ cellSide }, side] = [this, this.#side];
    const isOutline = shape === "ring" || shape === "box";
    const width = isOutline
      ? Math.max(1.25 * cellSide + 3, SMALLEST_OUTLINE)
      : Math.max(0.86 * cellSide, SMALLEST_MARK);
    const drawn = isOutline || cellSide >= SMALLEST_SHAPE ? shape : "square";
    const taken = cellSide < 1 && !opacities ? new Uint8Array((side + 1) ** 2) : null; // One mark a pixel is enough.
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: clamp(cellSide / 6, 1.1, 2.5) });
    context.beginPath();
    for (let at = 0; at < cells.length; at++) {
      const x = ((cells[at] % size) + 0.5 - corner[0]) * cellSide;
      const y = (Math.floor(cells[at] / size) + 0.5 - corner[1]) * cellSide;
      if (x < -width || y < -width || x > side + width || y > side + width) continue;
      if (taken) {
        const pixel = Math.floor(y) * (side + 1) + Math.floor(x);
        if (taken[pixel] !== 0) continue;
        taken[pixel] = 1;
      }
      if (opacities) context.globalAlpha = opacities[at];
      if (drawn === "square") context.fillRect(x - width / 2, y - width / 2, width, width);
      else traceMark(context, drawn, x, y, width / 2);
      if (opacities && drawn !== "square") paintMarks(context, drawn);
    }
    if (!opacities && drawn !== "square") paintMarks(context, drawn);
    context.globalAlpha = 1;
  }

  #crossHair(/** @type {Context} */ context) {
    const [x, y] = this.pointOf(this.picture.cursor);
    const [gap, side] = [Math.max(this.cellSide / 2 + 1, 4), this.#side];
    Object.assign(context, { strokeStyle: this.picture.palette.ink, lineWidth: 1, globalAlpha: 0.45 });
    context.beginPath();
    for (const [end, sign] of [
      [0, -1],
      [side, 1],
    ]) {
      context.moveTo(end, y);
      context.lineTo(x + sign * gap, y);
      context.moveTo(x, end);
      context.lineTo(x, y + sign * gap);
    }
    context.stroke();
  }
}

/** Add one mark to the path. @param {Context} context @param {string} shape @param {...number} place x, y and radius. */
export function traceMark(context, shape, ...[x, y, radius]) {
  if (shape === "square" || shape === "box") return context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  if (shape === "x") {
    for (const slope of [0.85, -0.85]) {
      context.moveTo(x - 0.85 * radius, y - slope * radius);
      context.lineTo(x + 0.85 * radius, y + slope * radius);
    }
    return;
  }
  context.moveTo(x + radius, y);
  if (shape !== "diamond-open") return context.arc(x, y, radius, 0, 2 * Math.PI);
  context.lineTo(x, y + radius);
  context.lineTo(x - radius, y);
  context.lineTo(x, y - radius);
  context.closePath();
}

/** Fill or outline the path, as its shape asks, and begin a new one. @param {Context} context @param {string} shape */
export function paintMarks(context, shape) {
  if (shape === "square" || shape === "circle") context.fill();
  else context.stroke();
  context.beginPath();
}
