// The objective over the iterations, and the largest weights as bars.
import { clamp, element, setAttributes, svgElement } from "../shared/dom.js";
import { figure } from "../shared/format.js";

const short = (/** @type {number} */ value) => figure(Number(value.toPrecision(3)));

export class ObjectiveChart {
  constructor(/** @type {Parts} */ parts) {
    this.parts = parts;
  }

  build(/** @type {LearningRecord} */ record) {
    const { chart } = this.parts;
    this.steps = record.steps;
    const values = this.steps.map((step) => step.objective).filter((value) => value !== null);
    const [low, high, last] = [Math.min(0, ...values), Math.max(0, ...values), this.steps.at(-1).iteration];
    const em = parseFloat(getComputedStyle(chart).fontSize);
    const left = (0.9 + 0.45 * short(high).length) * em;
    const [right, top, bottom] = [chart.clientWidth - 0.6 * em, 0.6 * em, chart.clientHeight - 1.3 * em];
    this.points = this.steps.map(({ iteration, objective }) => {
      const y = bottom - ((bottom - top) * (objective - low)) / (high - low || 1);
      return objective === null ? null : [left + ((right - left) * iteration) / last, y];
    });
    /** @param {number} x @param {number} y @param {string} anchor @param {string} content */
    const text = (x, y, anchor, content) => svgElement("text", { x, y, "text-anchor": anchor }, content);
    this.curve = svgElement("polyline", { class: "curve" });
    this.dot = svgElement("circle", { class: "now", r: 4.5 });
    chart.replaceChildren(
      text(left - 6, top + 0.3 * em, "end", short(high)),
      text(left - 6, bottom + 0.2 * em, "end", short(low)),
      text((left + right) / 2, bottom + 1.05 * em, "middle", "iteration"),
      text(right, bottom + 1.05 * em, "end", figure(last)),
      svgElement("path", { class: "axis", fill: "none", d: `M${left} ${top}V${bottom}H${right}` }),
      svgElement("polyline", { class: "ahead", points: this.points.filter(Boolean).join(" ") }),
      this.curve,
      this.dot,
    );
  }

  show(/** @type {number} */ step) {
    const [point, { objective }] = [this.points[step], this.steps[step]];
    this.parts.objective.textContent = point ? figure(Number(objective.toPrecision(4))) : "–";
    setAttributes(this.curve, {
      points: this.points
        .slice(0, step + 1)
        .filter(Boolean)
        .join(" "),
    });
    setAttributes(this.dot, { cx: point?.[0] ?? 0, cy: point?.[1] ?? 0, opacity: point ? 1 : 0 });
  }
}

export class WeightBars {
  constructor(/** @type {Parts} */ parts) {
    this.parts = parts;
  }

  build(/** @type {LearningRecord} */ record) {
    this.steps = record.steps;
    // One scale for the whole run, so that a bar moves only when its weight does.
    const values = this.steps.flatMap((step) => step.weights);
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    this.decimals = clamp(3 - Math.floor(Math.log10(Math.max(high, -low) || 1)), 0, 6);
    this.place = (/** @type {number} */ value) => clamp((100 * (value - low)) / (high - low || 1), 0, 100);
    this.rows = record.payload.features.map((name) => {
      const [bar, tick, value] = [element("i", "bar"), element("i", "tick"), element("span", "value")];
      const label = Object.assign(element("span", "", name), { title: name });
      return { bar, tick, value, row: element("li", "", label, element("span", "track", bar, tick), value) };
    });
    this.parts.weights.style.setProperty("--zero", `${this.place(0)}%`);
    this.parts.weights.replaceChildren(...this.rows.map(({ row }) => row));
  }

  show(/** @type {number} */ step) {
    const { weights, tried, movedMost } = this.steps[step];
    this.rows.forEach(({ bar, tick, value, row }, at) => {
      const [zero, end] = [this.place(0), this.place(weights[at])];
      Object.assign(bar.style, { left: `${Math.min(zero, end)}%`, width: `${Math.abs(end - zero)}%` });
      tick.style.left = `${this.place(tried[at])}%`;
      value.textContent = weights[at].toFixed(this.decimals).replace("-", "−");
      row.classList.toggle("moved", at === movedMost);
    });
  }
}
