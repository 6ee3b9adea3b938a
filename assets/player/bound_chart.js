// The degree sum climbing towards 4·cut, and the count of mistakes, which stands apart from it.
import { setAttributes, svgElement } from "./dom.js";
import { counted, equals, figure } from "./format.js";

export class BoundChart {
  constructor(parts) {
    this.parts = parts;
  }

  build(run) {
    this.run = run;
    const { chart, chartFrame } = this.parts;
    chartFrame.parentElement.classList.toggle("long-figures", figure(run.bound).length > 6);
    const [width, height] = [chart.clientWidth, chart.clientHeight];
    const em = parseFloat(getComputedStyle(chart).fontSize);
    const [left, right, top, bottom] = [1.2 * em, width - 0.8 * em, 1.5 * em, height - 1.3 * em];
    this.x = (step) => left + ((right - left) * step) / (run.length || 1);
    this.y = (value) => bottom - ((bottom - top) * value) / (run.bound || 1);
    const ceiling = this.y(run.bound);
    const text = (x, y, anchor, content, className = "") =>
      svgElement("text", { x, y, "text-anchor": anchor, class: className }, content);
    const curve = this.#curve(right - left);

    this.window = svgElement("rect", { x: 0, y: 0, height });
    this.gap = svgElement("line", { class: "gap", y2: ceiling });
    this.dot = svgElement("circle", { class: "now", r: 5 });
    const boundText = `4·cut = 4 × ${figure(run.cut)} ${equals(run.cut, run.bound)} ${figure(run.bound)}`;
    chart.replaceChildren(
      svgElement("clipPath", { id: "so-far" }, this.window),
      svgElement("line", { class: "axis", x1: left, x2: right, y1: bottom, y2: bottom }),
      text(left - 7, bottom + 4, "end", "0"),
      text((left + right) / 2, height - 4, "middle", "nodes asked"),
      text(right, height - 4, "end", figure(run.length)),
      svgElement(
        "g",
        { "clip-path": "url(#so-far)" },
        svgElement("path", { class: "area", d: `${curve}V${bottom}Z` }),
        svgElement("path", { class: "curve", d: curve }),
      ),
      svgElement("line", { class: "bound", x1: left, x2: right, y1: ceiling, y2: ceiling }),
      text(left, ceiling - 8, "start", boundText, "bound-text"),
      text(left + 6, run.bound ? ceiling + 1.15 * em : top, "start", "Lemma 1: the sum never passes 4·cut"),
      this.gap,
      this.dot,
    );
  }

  /** A staircase with at most one stair a pixel. */
  #curve(pixels) {
    const { run, x, y } = this;
    const stairs = Math.min(run.length, Math.ceil(pixels));
    let path = `M${x(0)} ${y(0)}`;
    for (let stair = 1; stair <= stairs; stair++) {
      const step = Math.round((stair * run.length) / stairs);
      path += `H${x(step).toFixed(1)}V${y(run.degreeSum(step)).toFixed(1)}`;
    }
    return path;
  }

  show(step) {
    const { run, parts } = this;
    const [x, y] = [this.x(step), this.y(run.degreeSum(step))];
    this.window.setAttribute("width", x + 1.5);
    setAttributes(this.dot, { cx: x, cy: y });
    setAttributes(this.gap, { x1: x, x2: x, y1: y });
    parts.degreeSum.textContent = figure(run.degreeSum(step));
    parts.slack.textContent = figure(run.slack(step));
    parts.slackNote.textContent = run.slack(step) === 0 ? "the bound is tight" : "left under 4·cut";

    const [mistakes, ties] = [run.mistakesBy[step], run.tiesBy[step]];
    parts.mistakes.textContent = figure(mistakes);
    parts.ties.textContent = counted(ties, "tie");
    parts.wrongVotes.textContent = counted(mistakes - ties, "wrong vote");
  }
}
