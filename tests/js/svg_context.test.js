import assert from "node:assert/strict";
import { test } from "node:test";
import { inXml, SvgContext } from "../../assets/js/shared/svg_context.js";
import "./support.js";

// Every letter is 10 pixels wide.
globalThis.OffscreenCanvas = class {
  getContext = () => ({ measureText: (text) => ({ width: 10 * text.length }) });
};

const attributesOf = ({ attributes }) => Object.fromEntries([...attributes].map(({ name, value }) => [name, value]));

test("a name stays text", () => {
  const context = new SvgContext();
  context.fillText("</text><script>a & b</script>", 0, 0);
  assert.equal(context.group.querySelectorAll("*").length, 1);
  assert.equal(context.group.textContent, "</text><script>a & b</script>");
});

test("characters that XML forbids are replaced, and all others are kept", () => {
  assert.equal(inXml("a\0b\x1bc\uffffd\ud83de"), "a b c d\ufffde");
  assert.equal(inXml("é 名 😀 <&>"), "é 名 😀 <&>");
  const context = new SvgContext();
  context.strokeText("a\0b", 0, 0);
  assert.equal(context.group.textContent, "a b");
});

test("a text keeps its font and anchor, and is squeezed to its greatest width", () => {
  const context = Object.assign(new SvgContext(), { font: "600 12.5px serif", textAlign: "center" });
  context.fillText("abc", 1, 2, 84);
  context.fillText("abcdefghij", 1, 2, 84);
  const [short, long] = [...context.group.children].map(attributesOf);
  assert.deepEqual([short["font-size"], short["font-weight"], short["text-anchor"]], ["12.5", "600", "middle"]);
  assert.deepEqual([short.textLength, long.textLength], ["30", "84"]);
});

test("a path may begin with lineTo, as on a canvas", () => {
  const context = new SvgContext();
  context.moveTo(9, 9);
  context.beginPath();
  context.lineTo(1, 2);
  context.lineTo(1 / 3, 4);
  context.closePath();
  context.fill();
  assert.equal(context.group.firstChild.getAttribute("d"), "M1 2L0.33 4Z");
});

test("restore brings back the paint and the transform", () => {
  const context = Object.assign(new SvgContext(), { fillStyle: "red" });
  context.save();
  Object.assign(context, { fillStyle: "blue", globalAlpha: 0.5 });
  context.translate(3, 4);
  context.rotate(Math.PI / 2);
  context.fillRect(0, 0, 2, 1);
  context.restore();
  context.fillRect(0, 0, 2, 1);
  assert.deepEqual([...context.group.children].map(attributesOf), [
    { d: "M0 0h2v1h-2Z", fill: "blue", opacity: "0.5", transform: "translate(3 4)rotate(90)" },
    { d: "M0 0h2v1h-2Z", fill: "red" },
  ]);
});
