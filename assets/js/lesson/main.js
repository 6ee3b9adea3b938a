// The lesson as a component. It keeps its step in the address.
import { component } from "../shared/streamlit.js";
import { Reader } from "./reader.js";

const lessonPath = location.pathname;
/** @type {LessonData["opening"] | null} */ let left = null;

function writeStepToUrl(/** @type {number} */ step) {
  const url = new URL(location.href);
  if (url.pathname !== lessonPath || url.searchParams.get("step") === String(step)) return;
  url.searchParams.set("step", String(step));
  history.replaceState(history.state, "", url);
}

export default component((root, /** @type {LessonData} */ data, send) => {
  root.reader ??= new Reader(root, { onRest: writeStepToUrl, onTurn: (turn) => send("turn", turn) });
  // Back from another page, the reader is new but the visit is not: it goes on where it was.
  const resumed = left?.number === data.opening.number ? left : data.opening;
  root.reader.load({ ...data, opening: resumed });
  return () => {
    left = { ...data.opening, step: root.reader.step };
    root.reader.close();
  };
});
