// The colours, marks and names of classes. A class is known by its number: ±1 for two, and 1, 2, 3, … for more.
import { element, strong } from "./dom.js";

// As in graphtron/graphs/classes.py, and a test keeps the two equal. The theme has its own shades of the first two.
// biome-ignore format: as in Python
export const CLASS_COLOURS = [
  "#2c71dc", "#f08a1c", "#2f9e44", "#d6303a", "#1cb8cf", "#8a5a2e", "#e0c010", "#7250d8", "#f59cb4", "#0c6f68",
  "#a4d43c", "#98bdf5", "#96294d", "#7a7d16", "#6fdcb4", "#d2b48c",
];

/** For a style sheet. */
export function classColour(/** @type {number} */ number) {
  if (number > 2) return CLASS_COLOURS[(number - 1) % CLASS_COLOURS.length];
  return `var(--${["muted", "positive", "negative"].at(number)})`;
}

/** Black or white, whichever can be read on this colour. */
export function inkOn(/** @type {string} */ hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 135 ? "#14181f" : "#ffffff";
}

/** What stands for each class where colour alone would not do: its name if all are short, and otherwise a letter. */
export function classMarks(/** @type {string[]} */ classes) {
  if (classes.every((name) => name.length <= 2)) return classes;
  /** @type {(at: number) => string} */
  const letters = (at) => (at < 26 ? "" : letters(Math.floor(at / 26) - 1)) + String.fromCharCode(65 + (at % 26));
  return classes.map((_, at) => letters(at));
}

/** A class's mark on its colour. @param {Run} run @param {number} number */
export function classTag(run, number) {
  const tag = element("i", "class-tag", run.mark(number));
  tag.style.background = classColour(number);
  tag.style.color = number ? inkOn(CLASS_COLOURS[(number - 1) % CLASS_COLOURS.length]) : "var(--paper)";
  return tag;
}

/** Its tag, and its name unless the tag already says it. @param {Run} run @param {number} number */
export function classChip(run, number) {
  const name = run.className(number);
  const chip = Object.assign(strong("", "class-chip"), { title: name });
  chip.append(classTag(run, number), name === run.mark(number) ? "" : element("bdi", "", name));
  return chip;
}
