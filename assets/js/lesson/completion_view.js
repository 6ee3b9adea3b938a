// A completion after its first so many predictions: as a drawing, a matrix or a chart of degrees.
import { element, svgElement } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { SIDE, degreesPanel, drawingPanel, matrixPanel, sample } from "./panels.js";

const PANELS = { drawing: drawingPanel, matrix: matrixPanel, degrees: degreesPanel };

export function completionView(parts, picture, { views, truth }, tell) {
  const { observed, hidden, ranked, kinds, directed } = picture;
  const panels = views.map((name) => PANELS[name](picture));
  const real = new Set(hidden.map(String));
  let state;

  const frames = panels.map((panel) => {
    const svg = svgElement("svg", { viewBox: `0 0 ${SIDE} ${SIDE}`, role: "img", "aria-label": panel.title });
    svg.onpointermove = svg.onpointerdown = (event) => {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      tell(event, panel.describe(x, y, state));
    };
    svg.onpointerleave = (event) => event.pointerType === "touch" || tell(event, null);
    return svg;
  });
  parts.views.replaceChildren(...panels.map(({ title }, index) => element("div", "view", frames[index], element("small", "", title))));

  function show(step) {
    const made = ranked.slice(0, step);
    const called = new Set(made.map(String));
    const unfound = truth ? hidden.filter((pair) => !called.has(String(pair))) : [];
    const outcomes = [
      [kinds.missed, unfound],
      [kinds.false, made.filter((pair) => !real.has(String(pair)))],
      [kinds.hit, made.filter((pair) => real.has(String(pair)))],
    ];
    const layers = [[kinds.observed, observed], ...(ranked.length ? outcomes : truth ? [[kinds.hidden, unfound]] : [])];
    const degrees = picture.seen.map(() => 0);
    for (const pair of [...observed, ...made]) for (const node of directed ? [pair[0]] : pair) degrees[node]++;
    state = { layers, degrees, truth };
    panels.forEach((panel, index) => frames[index].replaceChildren(...panel.draw(state)));
    parts.legend.replaceChildren(...layers.map(([kind]) => element("li", "", sample(kind), kind.name)));
    if (!step) return "No edge has been predicted yet.";
    const latest = ranked[step - 1];
    return `${counted(step, "prediction")}. The latest, ${latest.join(directed ? " → " : " – ")}, is ${real.has(String(latest)) ? "a hit" : "false"}.`;
  }
  return { show };
}
