// The scrubber, with a mark for each mistake.
import { clamp, freshContext } from "../shared/dom.js";
import { figure } from "../shared/format.js";
import { drawGlyph } from "../shared/glyphs.js";
import { TIE } from "../shared/run.js";

const INSET = 8; // Half the slider's thumb, so that marks line up with it.
const HEIGHT = 20;

export class Timeline {
  /** @param {Parts} parts @param {(step: number) => void} onSeek */
  constructor(parts, onSeek) {
    this.parts = parts;
    parts.scrubber.oninput = () => onSeek(parts.scrubber.valueAsNumber);
  }

  /** @param {Run} run @param {Palette} palette */
  build(run, palette) {
    this.run = run;
    const { scrubber, marks, position } = this.parts;
    scrubber.max = String(run.length);
    // A fixed width, or the timeline would shift as the number grows.
    position.style.width = `${2 * figure(run.length).length + 7}ch`;
    const width = scrubber.clientWidth;
    const context = freshContext(marks, width, HEIGHT);
    const perStep = (width - 2 * INSET) / run.length;
    for (const step of run.mistakeSteps) {
      const { outcome, truth } = run.at(step);
      const x = INSET + step * perStep;
      if (perStep >= 4) {
        drawGlyph(context, palette, { status: outcome, sign: truth, x, y: 12, radius: clamp(perStep / 2.4, 3, 5.5) });
      } else {
        // No room for shapes: a short grey tick is a tie, and a tall dark one a wrong vote.
        context.fillStyle = outcome === TIE ? palette.muted : palette.ink;
        context.globalAlpha = clamp(perStep * (outcome === TIE ? 1 : 6), 0.02, 1);
        context.fillRect(x - 0.5, outcome === TIE ? 13 : 3, 1, outcome === TIE ? 6 : 16);
      }
    }
    scrubber.title =
      perStep >= 4
        ? "Each mark is a mistake: ◆ a tie, ▲ a wrong vote."
        : "Each tick is a mistake: short for a tie, tall for a wrong vote.";
  }

  show(/** @type {number} */ step) {
    const { scrubber, position } = this.parts;
    scrubber.value = String(step);
    scrubber.parentElement.style.setProperty("--played", `${(100 * step) / (this.run.length || 1)}%`);
    position.textContent = `Step ${figure(step)} of ${figure(this.run.length)}`;
  }
}
