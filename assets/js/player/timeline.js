// The scrubber, with a mark for each mistake.
import { clamp } from "../shared/dom.js";
import { drawGlyph } from "../shared/glyphs.js";
import { TIE } from "../shared/run.js";
import { Scrubber } from "../shared/scrubber.js";

export class Timeline extends Scrubber {
  /** @param {Run} run @param {Palette} palette */
  build(run, palette) {
    const { context, perStep, xOf } = this.reset(run.length);
    for (const step of run.mistakeSteps) {
      const { outcome, truth } = run.at(step);
      const x = xOf(step);
      if (perStep >= 4) {
        drawGlyph(context, palette, { status: outcome, sign: truth, x, y: 12, radius: clamp(perStep / 2.4, 3, 5.5) });
      } else {
        // No room for shapes: a short grey tick is a tie, and a tall dark one a wrong vote.
        context.fillStyle = outcome === TIE ? palette.muted : palette.ink;
        context.globalAlpha = clamp(perStep * (outcome === TIE ? 1 : 6), 0.02, 1);
        context.fillRect(x - 0.5, outcome === TIE ? 13 : 3, 1, outcome === TIE ? 6 : 16);
      }
    }
    this.parts.scrubber.title =
      perStep >= 4
        ? "Each mark is a mistake: ◆ a tie, ▲ a wrong vote."
        : "Each tick is a mistake: short for a tie, tall for a wrong vote.";
  }
}
