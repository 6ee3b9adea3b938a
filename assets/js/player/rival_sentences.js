// How a rival whose vote is no sum over neighbours came by it.
import { element } from "../shared/dom.js";
import { counted, signed, tinted } from "../shared/format.js";

const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

export function rivalVote(run, step, vote) {
  const value = tinted(vote);
  const held = run.rememberedBy(step - 1);
  if (!held) return [" meets a learner that holds no label yet, so its vote is ", value];
  const aside = (text) => element("span", "aside", ` (${text})`);
  if (run.learner.key === "perceptron") {
    const why = vote ? `through the kernel, from M’s ${counted(held, "node")}` : "M has no node in its component, or they cancel";
    return [" gets the vote ", value, aside(why)];
  }
  if (run.learner.key === "harmonic") {
    const why = vote
      ? `a random walk from it meets a revealed ${signed(Math.sign(vote))} first ${percent.format((1 + Math.abs(vote)) / 2)} of the time`
      : "no label in its component yet, or both are equally near";
    return [" has the harmonic value ", value, aside(why)];
  }
  return [" gets the vote ", value];
}
