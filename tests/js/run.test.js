import assert from "node:assert/strict";
import { test } from "node:test";
import { CORRECT, TIE, UNASKED, UNLABELLED, WRONG } from "../../assets/js/shared/run.js";
import { describeNode, describePair } from "../../assets/js/shared/tooltip.js";
import { GRAPHTRON, graphOf, MAJORITY, randomGraph, range, runOf, simulate, sum } from "./support.js";

const ORDER = [3, 7, 0, 5, 8, 1, 6, 2, 4];
const GRAPHS = range(30).map((seed) => randomGraph(ORDER.length, seed));
// biome-ignore format: one graph a line
const PATH = graphOf([1, 1, -1, 0], [[0, 1], [0, 2, 2.5], [2, 3]]);

for (const learner of [GRAPHTRON, MAJORITY]) {
  test(`${learner.title}: the voters are the remembered neighbours, oldest first, and add up to the vote`, () => {
    for (const graph of GRAPHS) {
      const [run, { memories, votes }] = [runOf(graph, ORDER, learner), simulate(graph, ORDER, learner)];
      for (const [before, asked] of ORDER.entries()) {
        const voters = run.voters(before + 1);
        const nodes = voters.map(({ node }) => node);
        const expected = memories[before].filter((node) => graph.weights[asked][node]);
        assert.deepEqual(nodes, expected);
        assert.equal(sum(voters.map(({ node, weight }) => weight * graph.labels[node])), votes[before]);
        assert.equal(run.rememberedBy(before + 1), memories[before + 1].length);
      }
    }
  });
}

test("the edges drawn inside M weigh half the degree sum, which never passes 4·cut", () => {
  for (const graph of GRAPHS) {
    const run = runOf(graph, ORDER);
    const { weights } = run.drawing;
    const cut = sum(weights.filter((_, edge) => run.isCut(edge)));
    for (const step of range(run.length + 1)) {
      const inside = run.mistakeEdges.slice(0, run.mistakeEdgesBy[step]);
      assert.equal(2 * sum(inside.map((edge) => weights[edge])), run.degreeSum(step));
      assert.ok(run.degreeSum(step) <= 4 * cut);
    }
  }
});

test("the running counts and the next mistake agree with the outcomes", () => {
  for (const graph of GRAPHS) {
    const run = runOf(graph, ORDER, MAJORITY);
    for (const step of range(run.length + 1)) {
      const past = run.outcomes.slice(0, step);
      const next = run.outcomes.findIndex((outcome, index) => index >= step && outcome !== CORRECT);
      assert.equal(run.runningTotal(step), past.filter((outcome) => outcome !== CORRECT).length);
      assert.equal(run.tiesBy[step], past.filter((outcome) => outcome === TIE).length);
      assert.equal(run.nextMark(step), next < 0 ? undefined : next + 1);
    }
    assert.deepEqual(run.mistakeEdges, []);
  }
});

test("a node shows its outcome from its own step on", () => {
  const run = runOf(PATH, [0, 1, 2]);
  const statuses = (step) => range(4).map((node) => run.status(node, step));
  assert.deepEqual(statuses(0), [UNASKED, UNASKED, UNASKED, UNLABELLED]);
  assert.deepEqual(statuses(2), [TIE, CORRECT, UNASKED, UNLABELLED]);
  assert.deepEqual(statuses(3), [TIE, CORRECT, WRONG, UNLABELLED]);
});

test("there are no voters without the edges, or for a learner that does not vote by neighbours", () => {
  assert.equal(runOf(PATH, [0, 1], GRAPHTRON, { drawing: null }).voters(2), null);
  assert.equal(runOf(PATH, [0, 1], { key: "other", byNeighbours: false }).voters(2), null);
});

test("a tooltip describes a node or a pair at the step shown", () => {
  const run = runOf(PATH, [0, 2], GRAPHTRON, { finalPredictions: [0, 0, 0, -1] });
  assert.deepEqual(describeNode(run, 2, 1), ["Node c", "Label −1 · 2 neighbours", "To be asked at step 2"]);
  assert.equal(describeNode(run, 2, 2)[2], "Step 2: vote +2.5, wrong vote, in M");
  assert.equal(describeNode(run, 1, 2)[2], "Not in the order");
  assert.deepEqual(describeNode(run, 3, 2), ["Node d", "No label · 1 neighbour", "Final prediction: −1"]);
  assert.deepEqual(describePair(run, [0, 2], 1), ["a and c", "Cut edge of weight 2.5", false]);
  assert.match(describePair(run, [0, 2], 2)[2], /^Inside M/);
  assert.equal(describePair(run, [2, 3], 2)[1], "Edge of weight 1");
  assert.equal(describePair(run, [1, 2], 2)[1], "No edge");
});
