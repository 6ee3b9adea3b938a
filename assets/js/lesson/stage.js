// The picture beside the text: its figures, its stepper and its link, around a view of one kind or another.
import { clamp, element } from "../shared/dom.js";
import { showTooltip } from "../shared/tooltip.js";
import { barsView } from "./bars_view.js";
import { completionView } from "./completion_view.js";
import { aim } from "./page_links.js";
import { flowView } from "./flow_view.js";
import { RunView } from "./run_view.js";
import { term } from "./words.js";

const VIEWS = { bars: barsView, completion: completionView, flow: flowView };
const SLOWEST_STEP_MS = 320;
const LONGEST_REVEAL_MS = 1800;

export class Stage {
  #playing = null;

  constructor(root, parts) {
    Object.assign(this, { root, parts });
    this.tell = (event, lines) => (lines ? showTooltip(parts.tooltip, event, lines) : (parts.tooltip.hidden = true));
    this.runView = new RunView(root, parts, this.tell);
    parts.less.onclick = () => this.nudge(-1);
    parts.more.onclick = () => this.nudge(1);
    parts.scrubber.oninput = () => this.nudge(parts.scrubber.valueAsNumber - this.step);
  }

  /** While `locked`, the picture cannot be stepped on to the answer. */
  show(picture, shown, { locked, animated }) {
    const { parts } = this;
    const from = shown.picture === this.shown?.picture ? this.step : 0;
    this.stop();
    Object.assign(this, { picture, shown, reach: locked ? shown.step : picture.steps });
    parts.caption.textContent = shown.caption;
    parts.open.textContent = picture.kind === "run" ? "Open in Player" : "Open in Completion";
    parts.open.hidden = !picture.door;
    parts.surface.hidden = parts.zoom.hidden = picture.kind !== "run";
    parts.views.hidden = picture.kind === "run";
    parts.stepper.hidden = !picture.steps;
    parts.scrubber.max = picture.steps;
    parts.scrubber.disabled = !this.reach;
    parts.figures.replaceChildren(...shown.figures.map(({ title, meaning }) => element("div", "", term(title, meaning), element("b"))));
    parts.legend.replaceChildren();
    this.view = picture.kind === "run" ? this.runView.build(picture) : VIEWS[picture.kind](parts, picture, shown, this.tell);
    const moving = animated && from < shown.step && matchMedia("(prefers-reduced-motion: no-preference)").matches;
    if (moving) this.#play(from, shown.step);
    else this.#seek(shown.step);
  }

  nudge(by) {
    if (!this.picture) return;
    this.stop();
    this.#seek(clamp(this.step + by, 0, this.reach));
  }

  stop() {
    cancelAnimationFrame(this.#playing);
    this.parts.story.ariaLive = "polite";
  }

  redraw() {
    if (this.picture?.kind === "run") this.runView.redraw();
  }

  resized() {
    if (this.runView.isOutgrown) this.redraw();
  }

  #play(from, to) {
    const [start, pace] = [performance.now(), Math.min(SLOWEST_STEP_MS, LONGEST_REVEAL_MS / (to - from))];
    const frame = () => {
      const step = Math.min(to, from + 1 + Math.floor((performance.now() - start) / pace));
      if (step === to) this.stop();
      else this.#playing = requestAnimationFrame(frame);
      if (step !== this.step) this.#seek(step);
    };
    this.parts.story.ariaLive = "off";
    this.step = null;
    frame();
  }

  #seek(step) {
    const { parts, picture, shown, reach } = this;
    this.step = parts.scrubber.value = parts.picture.dataset.at = step;
    shown.figures.forEach(({ texts }, index) => (parts.figures.children[index].lastChild.textContent = texts[step]));
    const held = step === reach && reach < picture.steps;
    parts.story.replaceChildren(this.view.show(step), held ? element("span", "aside", " Predict to go on.") : "");
    parts.less.ariaDisabled = step === 0;
    parts.more.ariaDisabled = step === reach;
    parts.tooltip.hidden = true;
    const { door } = picture;
    if (door) aim(parts.open, "step" in door.keys ? { ...door, keys: { ...door.keys, step: String(step) } } : door);
  }
}
