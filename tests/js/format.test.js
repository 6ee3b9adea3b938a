import assert from "node:assert/strict";
import { test } from "node:test";
import { counted, equals, figure, labelName, shortened, signed } from "../../assets/js/shared/format.js";

test("a number keeps four digits or two decimals, and a very large or small one gets an exponent", () => {
  const values = [0, -0, 7, -2.5, 1 / 3, 123.456, 1234.5, 12345.6, 1e8, -1.23456e-7, 0.0001];
  const texts = ["0", "0", "7", "−2.5", "0.3333", "123.46", "1,234.5", "12,346", "1e8", "−1.235e−7", "0.0001"];
  assert.deepEqual(values.map(figure), texts);
});

test("only zero has no sign", () => {
  assert.deepEqual([2, 0, -2, 1e-300].map(signed), ["+2", "0", "−2", "+1e−300"]);
});

test("a sum is marked as approximate if any of its numbers is rounded", () => {
  assert.equal(equals(0, -2.5, 12345, 1e-7, 0.1 + 0.2), "=");
  assert.equal(equals(1, 1 / 3), "≈");
  assert.equal(equals(123456789), "≈");
});

test("a noun is plural except after 1", () => {
  const texts = [0, 1, 2000].map((count) => counted(count, "tie"));
  assert.deepEqual(texts, ["0 ties", "1 tie", "2,000 ties"]);
});

test("a long name is cut between characters", () => {
  assert.equal(shortened("abcde", 5), "abcde");
  assert.equal(shortened("abcdef", 5), "abcd…");
  assert.equal(shortened("😀".repeat(9), 4), "😀😀😀…");
});

test("a label names its class unless the name only repeats the sign", () => {
  const name = (positive) => labelName({ className: () => positive }, 1);
  assert.deepEqual(["1", "+1", "Mr. Hi", "0", "-1"].map(name), [
    "+1",
    "+1",
    "+1 (Mr. Hi)",
    "+1 (class 0)",
    "+1 (class -1)",
  ]);
});
