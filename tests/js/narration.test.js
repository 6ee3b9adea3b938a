import assert from "node:assert/strict";
import { test } from "node:test";
import { Narration, sentence } from "../../assets/js/player/narration.js";
import { partsOf } from "../../assets/js/shared/dom.js";
import { CORRECT, TIE, WRONG } from "../../assets/js/shared/run.js";
import { GRAPHTRON, graphOf, MAJORITY, range, rootOf, runOf, textOf } from "./support.js";

// biome-ignore format: one graph a line
const GRAPH = graphOf([1, 1, -1, -1], [[0, 1], [0, 2, 2], [0, 3], [2, 3, 3]]);
const sentences = (run) => range(run.length).map((before) => textOf(sentence(run, before + 1)));

test("Graphtron's steps spell out the vote and the degree sum", () => {
  assert.deepEqual(sentences(runOf(GRAPH, range(4))), [
    "Node a has no neighbour in M, so its vote is 0: a tie is a mistake, so it joins M with its label +1, " +
      "and the degree sum stays 0.",
    "Node b gets the vote +1 (from node a), which matches its label +1: correct, so it is forgotten.",
    "Node c gets the vote +2 (from node a), but its label is −1: a wrong vote, so it joins M, " +
      "and its edges into M (weight 2) make the degree sum 0 + 2 × 2 = 4.",
    "Node d gets the vote +1 (from node a) − 3 (from node c) = −2, which matches its label −1: correct, " +
      "so it is forgotten.",
  ]);
});

test("majority vote remembers every node, and has no degree sum", () => {
  const [, correct, wrong] = sentences(runOf(GRAPH, range(4), MAJORITY));
  assert.match(correct, /correct, and it still joins S\.$/);
  assert.match(wrong, /a wrong vote, and it joins S\.$/);
});

test("many voters are summed by side, with or without the edges", () => {
  const spokes = range(5).map((leaf) => [leaf, 5]);
  const star = graphOf([1, 1, 1, -1, -1, 1], spokes);
  assert.match(sentences(runOf(star, range(6)))[5], /vote \+3 \(from 3 nodes\) − 2 \(from 2 nodes\) = \+1,/);
  const undrawn = runOf(star, range(6), GRAPHTRON, { drawing: null });
  assert.match(sentences(undrawn)[5], /vote \+3 \(from the \+1 side\) − 2 \(from the −1 side\) = \+1,/);
});

const NEW_LEARNER = {
  key: "new",
  title: "New learner",
  remembersAll: true,
  byNeighbours: false,
  narration: {
    formula: "vote = *f*[*i*]",
    meaning: "f is a score.",
    vote: "scores {vote}",
    reason: "{sign} has a chance of {chance}, from {remembered}",
    reason_for_tie: "no evidence",
  },
};
const NEW_TRACE = { votes: [0, 0, -0.5, 0.25], outcomes: [TIE, TIE, CORRECT, WRONG] };

test("a learner that the JavaScript has never heard of is narrated in its own words", () => {
  const run = runOf(GRAPH, range(4), NEW_LEARNER, NEW_TRACE);
  const [first, tie, correct] = sentences(run);
  assert.match(first, /^Node a is asked before any label is known/);
  assert.match(tie, /^Node b scores 0 \(no evidence\): a tie/);
  assert.match(correct, /^Node c scores −0.5 \(−1 has a chance of 75%, from 2 nodes\), which matches/);

  const parts = partsOf(rootOf("player"));
  const narration = new Narration(parts);
  narration.build(run);
  narration.show(0);
  assert.match(parts.narration.textContent, /^New learner guesses .* remembers every label revealed/);
  const line = parts.algorithm.querySelector('[data-line="vote"]');
  assert.equal(line.firstChild.innerHTML, "vote = <var>f</var><sub><var>i</var></sub>");
  assert.deepEqual([parts.ruleName.textContent, line.title], ["New learner", "f is a score."]);
});

test("names that look like markup or placeholders stay text", () => {
  const changes = {
    ...NEW_TRACE,
    names: ["a", "b", "<img src=x>{vote}", "d"],
    classes: ["", "<u>"],
  };
  const parts = partsOf(rootOf("player"));
  const narration = new Narration(parts);
  narration.build(runOf(GRAPH, range(4), NEW_LEARNER, changes));
  narration.show(3);
  assert.match(parts.narration.textContent, /^Node <img src=x>\{vote\} scores .* −1 \(<u>\)/);
  assert.equal(parts.narration.querySelector("img, u"), null);
});

test("with many classes, each class's vote is spelled out", () => {
  const many = {
    labels: [1, 2, 3, 3],
    classes: ["red", "green", "blue"],
    classVotes: [[], [1, 1], [1, 2], [3, 3, 1, 1]],
    votes: [0, 1, 2, 2],
    outcomes: [TIE, WRONG, WRONG, CORRECT],
  };
  const said = sentences(runOf(GRAPH, range(4), GRAPHTRON, many));
  assert.match(said[0], /^Node a has no neighbour in M, so no class gets a vote: a tie is a mistake/);
  assert.match(said[2], /^Node c gets the votes 2 for A, so the guess is Ared, but its label is Cblue: a wrong vote/);
  assert.match(said[3], /^Node d gets the votes 3 for C, 1 for A, so the guess is Cblue, which matches its label/);
});
