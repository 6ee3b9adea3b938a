// A Streamlit component is one script. This links the sources in MODULES into real modules, with no build step.
const urls = {};

function link(name) {
  const resolve = (path) => new URL(path, `file:///${name}`).pathname.slice(1);
  const source = () => MODULES[name].replace(/from "(\..+?)"/g, (_, path) => `from "${link(resolve(path))}"`);
  urls[name] ??= URL.createObjectURL(new Blob([source(), `//# sourceURL=${name}`], { type: "text/javascript" }));
  return urls[name];
}

const { default: mount } = await import(link(ENTRY));

export default (given) => mount({ ...given, data: JSON.parse(new TextDecoder().decode(given.data)) });
