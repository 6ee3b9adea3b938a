// Building and measuring elements. Strings always become text nodes, so a name can never become markup.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export const strong = (text, className = "") => element("strong", className, text);

export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
}

/** Not `disabled`, which would throw the keyboard's focus off the button. */
export const enable = (button, enabled) => button.setAttribute("aria-disabled", !enabled);

/** The elements under `root` by their data-part. */
export function partsOf(root) {
  return Object.fromEntries([...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
}

const onScreen = (canvas) => canvas.getContext("2d");
let contextOf = onScreen;

/** Draw on stand-ins for the canvases, such as ones that record. */
export function drawingOn(standIn, draw) {
  contextOf = standIn ?? onScreen;
  try {
    draw();
  } finally {
    contextOf = onScreen;
  }
}

/** An empty context, sharp on this screen, that is drawn on in CSS pixels. */
export function freshContext(canvas, width, height) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = contextOf(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

export function wipe(context) {
  context.clearRect(0, 0, context.canvas.width / devicePixelRatio + 1, context.canvas.height / devicePixelRatio + 1);
}

export function pointIn(target, event) {
  const box = target.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** The style sheet's colours, for drawing on a canvas. */
export function readPalette(root) {
  const style = getComputedStyle(root);
  const names = ["positive", "negative", "cut", "ink", "muted", "paper"];
  const palette = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
  palette.scale = Number(style.getPropertyValue("--mark-scale")) || 1; // Above 1 in presenter mode.
  palette.font = style.fontFamily;
  palette.of = (sign) => (sign > 0 ? palette.positive : sign < 0 ? palette.negative : palette.muted);
  palette.textOn = (sign) => (sign > 0 ? "#fff" : "#1b1305");
  return palette;
}
