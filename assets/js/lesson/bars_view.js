// Facts side by side. Every bar starts at 0, and shares run to 100%.
import { element } from "../shared/dom.js";

/** @param {Parts} parts @param {BarsPicture} picture */
export function barsView(parts, { rows }) {
  const items = rows.map(([label, length, value, note]) => {
    const bar = element("i");
    bar.style.width = `${100 * length}%`;
    const words = element("div", "", element("strong", "", label), element("small", "", note));
    return element("li", "", words, element("div", "", element("span", "track", bar), element("b", "", value)));
  });
  parts.views.replaceChildren(element("ul", "bars", ...items));
  return { show: () => "" };
}
