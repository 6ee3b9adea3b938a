import assert from "node:assert/strict";
import { test } from "node:test";
import { WhatIf } from "../../assets/js/player/what_if.js";
import { partsOf } from "../../assets/js/shared/dom.js";
import { graphOf, rootOf, runOf } from "./support.js";

const RUN = runOf(graphOf([1, -1, 1, 1, 0], [[0, 1]]), [1, 0, 2]); // Node 3 is not in the order.
const SHIFT = { shiftKey: true };

function atStep(step, editable = true) {
  const [parts, sent] = [partsOf(rootOf("player")), []];
  const transport = { step, seek: (to) => (transport.step = to) };
  const whatIf = new WhatIf(parts, transport, editable ? (edits) => sent.push(edits) : undefined);
  whatIf.load(RUN, { flips: [], asks: [] }, false);
  return { whatIf, transport, parts, sent };
}

test("a click asks an unasked node next, and goes to the step of an asked one", () => {
  const { whatIf, transport, sent } = atStep(2);
  whatIf.click(3, {});
  whatIf.click(1, {});
  assert.deepEqual(sent, [{ flips: [], asks: [[3, 3]] }]);
  assert.equal(transport.step, 1);
});

test("a second flip undoes the first, and a node without a label cannot be flipped", () => {
  const { whatIf, sent } = atStep(0);
  for (const node of [0, 2, 4, 0]) whatIf.click(node, SHIFT);
  const flips = sent.map((edits) => edits.flips);
  assert.deepEqual(flips, [[0], [0, 2], [2]]);
});

test("a late answer from Python loses no click", () => {
  const { whatIf, sent } = atStep(0);
  for (const node of [0, 1]) whatIf.click(node, SHIFT);
  whatIf.load(RUN, { flips: [0], asks: [] }, true);
  whatIf.click(2, SHIFT);
  assert.deepEqual(sent.at(-1), { flips: [0, 1, 2], asks: [] });
});

test("one button counts the edits and clears them", () => {
  const { whatIf, parts, sent } = atStep(0);
  assert.equal(parts.clearEdits.hidden, true);
  whatIf.load(RUN, { flips: [0], asks: [[2, 1]] }, false);
  assert.deepEqual([parts.clearEdits.hidden, parts.clearEdits.textContent], [false, "Clear 2 edits"]);
  parts.clearEdits.onclick();
  assert.deepEqual(sent, [{ flips: [], asks: [] }]);
});

test("without Python, a click can only go to a node's step", () => {
  const { whatIf, transport } = atStep(0, false);
  for (const node of [2, 3]) whatIf.click(node, SHIFT);
  assert.equal(transport.step, 3);
  assert.deepEqual([whatIf.hint(2, SHIFT), whatIf.hint(3, {})], ["Click to go to its step.", undefined]);
});
