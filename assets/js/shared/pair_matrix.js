// An adjacency matrix on a canvas: zoom and pan, the shading of known pairs, and a mark for each kind of pair.
// A cell is row·size + column.
import { clamp } from "./dom.js";

const FEWEST_CELLS = 6; // A side, at full zoom.
const SMALLEST_SHAPE = 3.5; // Pixels. Below it, every mark is a square.
const SMALLEST_MARK = 1.5;

/** It has the methods that `watchGestures` needs. Matrices of one size may share it, and then move together. */
export class MatrixCamera {
  size = 1;
  side = 1;
  zoom = 1;
  corner = [0, 0]; // The column and row at the top left.

  /** @param {number} size In cells. @param {number} side In pixels. */
  frame(size, side) {
    if (size !== this.size) this.reset();
    this.size = size;
    this.side = side;
  }

  reset() {
    this.zoom = 1;
    this.corner = [0, 0];
  }

  /** The side of one cell, in pixels. */
  get cell() {
    return (this.side * this.zoom) / this.size;
  }

  /** Where a column (axis 0) or a row (axis 1) begins. @param {number} index @param {number} axis */
  startOf(index, axis) {
    return (index - this.corner[axis]) * this.cell;
  }

  /** The column or row at this many pixels. @param {number} pixels @param {number} axis */
  indexAt(pixels, axis) {
    return clamp(Math.floor(this.corner[axis] + pixels / this.cell), 0, this.size - 1);
  }

  /** @param {Point} point @param {number} factor */
  zoomAbout([x, y], factor) {
    this.panBy(-x, -y, Infinity);
    this.zoom = clamp(this.zoom * factor, 1, Math.max(1, this.size / FEWEST_CELLS));
    this.panBy(x, y);
  }

  /** @param {number} dx @param {number} dy */
  panBy(dx, dy, limit = this.size - this.size / this.zoom) {
    this.corner = [dx, dy].map((pixels, axis) => clamp(this.corner[axis] - pixels / this.cell, 0, limit));
  }
}

/**
 * Fill the cells that pass a test. Where a cell is under a pixel, one is sampled for each pixel.
 * @param {Context} context @param {MatrixCamera} camera @param {(cell: number) => boolean} isShaded
 */
export function shadeCells(context, camera, isShaded) {
  const [columns, rows] = [0, 1].map((axis) => {
    const [first, last] = [camera.indexAt(0, axis), camera.indexAt(camera.side, axis)];
    const stride = Math.ceil(1 / camera.cell);
    const count = Math.floor((last - first) / stride) + 2; // One more, at which the last ends.
    return Array.from({ length: count }, (_, at) => Math.min(first + at * stride, last + 1));
  });
  // On whole pixels, or seams would show between the rows.
  const edge = (/** @type {number} */ index, /** @type {number} */ axis) => Math.round(camera.startOf(index, axis));
  for (const [at, row] of rows.slice(0, -1).entries()) {
    const [top, bottom] = [edge(row, 1), edge(rows[at + 1], 1)];
    let left = /** @type {number} */ (null);
    for (const [place, column] of columns.entries()) {
      const shaded = place < columns.length - 1 && isShaded(row * camera.size + column);
      if (shaded) left ??= edge(column, 0);
      else if (left !== null) {
        context.fillRect(left, top, edge(column, 0) - left, bottom - top);
        left = null;
      }
    }
  }
}

/**
 * One mark, whose area is the amount of the edge. Where it is too small for that, its opacity is.
 * @param {Context} context @param {MatrixCamera} camera @param {number} cell @param {PairKind} kind
 */
export function drawPair(context, camera, cell, { marker, colour }, amount = 1) {
  const { size, side, cell: width } = camera;
  const [x, y] = [camera.startOf((cell % size) + 0.5, 0), camera.startOf(Math.floor(cell / size) + 0.5, 1)];
  if (Math.min(x, y) < -width || Math.max(x, y) > side + width) return;
  const full = Math.max(SMALLEST_MARK, 0.92 * width);
  const span = Math.max(SMALLEST_MARK, full * Math.sqrt(amount));
  context.globalAlpha = clamp((amount * full ** 2) / span ** 2, 0.25, 1);
  drawMarker(context, span < SMALLEST_SHAPE ? "square" : marker, colour, [x, y], span / 2);
  context.globalAlpha = 1;
}

/** @param {Context} context @param {string} marker @param {string} colour @param {Point} at @param {number} radius */
function drawMarker(context, marker, colour, [x, y], radius) {
  context.fillStyle = context.strokeStyle = colour;
  if (marker === "square") return context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  context.beginPath();
  if (marker === "circle") {
    context.arc(x, y, radius, 0, 2 * Math.PI);
    return context.fill();
  }
  const reach = 0.8 * radius;
  if (marker === "x") {
    for (const slope of [reach, -reach]) {
      context.moveTo(x - reach, y - slope);
      context.lineTo(x + reach, y + slope);
    }
  } else {
    context.moveTo(x - reach, y);
    context.lineTo(x, y - reach);
    context.lineTo(x + reach, y);
    context.lineTo(x, y + reach);
    context.closePath();
  }
  context.lineWidth = Math.max(1, radius * (marker === "x" ? 0.6 : 0.25));
  context.stroke();
}
