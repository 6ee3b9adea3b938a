import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { resumed } from "../../assets/js/shared/address.js";
import { Outbox } from "../../assets/js/shared/outbox.js";

const [app, stored] = [{}, new Map()];
globalThis.window = {};
globalThis.document = { querySelector: () => ({ dataset: app }) };
globalThis.sessionStorage = { getItem: (key) => stored.get(key) ?? null, setItem: (...pair) => stored.set(...pair) };
mock.timers.enable({ apis: ["setInterval"] });
beforeEach(() => Object.assign(app, { testConnectionState: "CONNECTED", testScriptState: "notRunning" }));

function recording(options) {
  const sent = [];
  return { sent, outbox: new Outbox((letter) => sent.push(letter), options) };
}

test("edits made during a cut are sent after it, the last of each topic, until they are acknowledged", () => {
  const { outbox, sent } = recording();
  app.testConnectionState = "PINGING_SERVER";
  for (const edit of ["a1", "b1", "a2"]) outbox.post(edit, edit[0]);
  mock.timers.tick(5000);
  assert.deepEqual(sent, []);
  app.testConnectionState = "CONNECTED";
  mock.timers.tick(2000);
  assert.deepEqual([sent.length, sent[1].items], [2, ["b1", "a2"]]);
  assert.deepEqual([outbox.acknowledge("another"), outbox.acknowledge(sent[0].id)], [false, true]);
  mock.timers.tick(5000);
  assert.deepEqual([sent.length, window.waitingOutboxes.size], [2, 0]);
});

test("sending again never interrupts a run", () => {
  const { outbox, sent } = recording();
  outbox.post("edit");
  app.testScriptState = "running";
  mock.timers.tick(5000);
  assert.equal(sent.length, 1);
  outbox.close();
});

test("a kept edit outlasts a reload", () => {
  const before = recording({ keptAs: "edits" });
  before.outbox.post("edit");
  before.outbox.close();
  const { sent } = recording({ keptAs: "edits" });
  mock.timers.tick(1000);
  assert.deepEqual(sent, before.sent);
});

test("a link decides the step, a return takes the remembered one, and a new session changes nothing", () => {
  stored.set("graphtron.player", JSON.stringify({ number: "old", at: { step: 7 } }));
  const opening = (how, shown) => resumed({ number: "next", how, step: 2 }, "player", shown);
  assert.deepEqual([opening("link", "old").step, opening("return").step, opening("new").step], [2, 7, 2]);
  assert.equal(opening("new", "old").number, "old");
});
