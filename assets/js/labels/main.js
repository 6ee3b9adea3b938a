// The page of labels as a component. Python refits after each answer, and keeps the answers in the address.
import { Outbox } from "../shared/outbox.js";
import { component } from "../shared/streamlit.js";
import { Labels } from "./labels.js";

export default component((root, /** @type {LabelsData} */ data, send) => {
  root.outbox ??= new Outbox((letter) => send("request", letter), { keptAs: "answers" });
  root.labels ??= new Labels(root, root.outbox);
  root.outbox.acknowledge(data.received);
  root.labels.load(data);
  return () => {
    root.outbox.close();
    root.labels.close();
  };
});
