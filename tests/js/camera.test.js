import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../../assets/js/shared/camera.js";

const SQUARE = { layoutKey: "square", x: [0, 10, 10, 0], y: [0, 0, 10, 10], sources: [0, 1], targets: [1, 2] };
const [WIDTH, HEIGHT] = [900, 400];

function cameraOn(drawing) {
  const camera = new Camera();
  camera.aim(drawing);
  camera.project(WIDTH, HEIGHT);
  return camera;
}

function assertNear(found, expected) {
  assert.ok(Math.hypot(...found.map((value, axis) => value - expected[axis])) < 1e-6, `${found} is not ${expected}`);
}

test("every node fits in the frame, even if the layout is a line or a point", () => {
  for (const drawing of [SQUARE, { ...SQUARE, y: [3, 3, 3, 3] }, { layoutKey: "point", x: [5], y: [5] }]) {
    const { x, y, radius } = cameraOn(drawing);
    assert.ok(radius > 1);
    assert.ok(x.every((value) => value >= radius && value <= WIDTH - radius));
    assert.ok(y.every((value) => value >= radius && value <= HEIGHT - radius));
  }
});

test("y points up, and a square stays square unless it may stretch", () => {
  const proportion = ({ x, y }) => (x[1] - x[0]) / (y[0] - y[3]);
  assertNear([proportion(cameraOn(SQUARE)), proportion(cameraOn({ ...SQUARE, mayStretch: true }))], [1, 1.5]);
});

test("a zoom holds the point under the pointer still", () => {
  const camera = cameraOn(SQUARE);
  const [pointer, side] = [[700, 90], camera.x[1] - camera.x[0]];
  const place = camera.placeAt(pointer);
  for (const factor of [2, 3, 0.5]) camera.zoomAbout(pointer, factor);
  camera.project(WIDTH, HEIGHT);
  assertNear(camera.placeAt(pointer), place);
  assertNear([camera.x[1] - camera.x[0]], [3 * side]);
});

test("a pan moves the nodes by as many pixels, and placeAt undoes the projection", () => {
  const camera = cameraOn(SQUARE);
  const [x, y] = camera.point(2);
  camera.panBy(90, -100);
  assert.equal(camera.preview(), "translate(10%, -25%) scale(1)");
  camera.project(WIDTH, HEIGHT);
  assertNear(camera.point(2), [x + 90, y - 100]);
  assertNear(camera.placeAt(camera.point(2)), [10, 10]);
});

test("the view is kept for the same layout, and reset by another or by zooming out", () => {
  const camera = cameraOn(SQUARE);
  camera.zoomAbout([0, 0], 4);
  camera.aim({ ...SQUARE });
  assert.equal(camera.zoom, 4);
  camera.aim({ ...SQUARE, layoutKey: "other" });
  assert.equal(camera.zoom, 1);
  camera.zoomAbout([0, 0], 4);
  camera.zoomAbout([800, 300], 0.01);
  assert.deepEqual([camera.zoom, ...camera.pan], [1, 0, 0]);
});

test("the pointer finds a node or an edge only close to it", () => {
  const camera = cameraOn(SQUARE);
  const [x, y] = camera.point(1);
  assert.equal(camera.nodeAt([x + camera.radius, y]), 1);
  assert.equal(camera.nodeAt([WIDTH / 2, HEIGHT / 2]), null);
  assert.equal(camera.edgeAt([WIDTH / 2, y + 5]), 0);
  assert.equal(camera.edgeAt([x - 5, HEIGHT / 2]), 1);
  assert.equal(camera.edgeAt([x + 50, y]), null); // On the line of edge 0, but past its end.
});
