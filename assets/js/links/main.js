// The page of links as a component. Python ranks and explains, and keeps the answers in the address.
import { Outbox } from "../shared/outbox.js";
import { component } from "../shared/streamlit.js";
import { Links } from "./links.js";

export default component((root, /** @type {LinksData} */ data, send) => {
  root.outbox ??= new Outbox((letter) => send("request", letter), { keptAs: "link answers" });
  root.links ??= new Links(root, root.outbox);
  root.outbox.acknowledge(data.received);
  root.links.load(data);
  return () => {
    root.outbox.close();
    root.links.close();
  };
});
