// A Streamlit component is one script. This links the sources in MODULES into real modules, with no build step.
const urls = {};

function link(name) {
  const source = () => MODULES[name].replace(/from "\.\/(.+?)"/g, (_, imported) => `from "${link(imported)}"`);
  urls[name] ??= URL.createObjectURL(new Blob([source(), `//# sourceURL=${name}`], { type: "text/javascript" }));
  return urls[name];
}

export default (await import(link("main.js"))).default;
