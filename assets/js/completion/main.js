// A completion as a component. Python predicts again after each answer or edit, and keeps them in the address.
import { Outbox } from "../shared/outbox.js";
import { component } from "../shared/streamlit.js";
import { Completion } from "./completion.js";

export default component((root, /** @type {CompletionData} */ data, send) => {
  root.outbox ??= new Outbox((letter) => send("request", letter), { keptAs: "completion" });
  root.completion ??= new Completion(root, root.outbox);
  root.outbox.acknowledge(data.received);
  root.completion.load(data);
  return () => {
    root.outbox.close();
    root.completion.close();
  };
});
