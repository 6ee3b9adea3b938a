"""What the members of a class do, for the load test and its small version. Each checks that it sees its own work."""

import re

import numpy as np
import psutil

import graphtron
from graphtron.completion import compare, generate_network
from graphtron.metrics import written
from tests.support.scripted import ScriptedVisitor

GRAPH, SIZES = "planted-partition", (20, 24, 30, 40, 50, 60, 80, 100)
_FILE_NODES = 60


class Student(ScriptedVisitor):
    """No two have the same seed or node names, so no graph of one is in a cache for another."""

    def __init__(self, address, number):
        super().__init__(address)
        self.number, self.random = number, np.random.default_rng(number)
        self.slider_seconds, self._seen, self._turn, self._uploaded = [], [], 0, False

    async def arrive(self):
        self._turn += 1
        self._seed, self._uploaded = 1000 * self.number + self._turn, False
        self._sizes = self.random.permutation(SIZES).tolist()
        await self.open(graph=GRAPH, nodes=10, seed=self._seed)

    async def step(self):
        """The player steps in the browser, and tells the server nothing."""

    async def move_slider(self):
        if self._uploaded or not self._sizes:
            await self.arrive()
        nodes = self._sizes.pop()
        self.slider_seconds.append(await self.slide("Nodes", nodes))
        drawing = self.run["drawing"]
        self._seen.append((nodes, self._seed, [drawing["sources"], drawing["targets"]]))

    async def upload_file(self):
        self._turn += 1
        self._uploaded, tag = True, f"v{self.number}t{self._turn}"
        await self.upload(f"{tag}.gml", own_file(tag, self.random))
        if (names := set(self.run["names"])) != {f"{tag}n{node}" for node in range(_FILE_NODES)}:
            self.errors.append(f"Visitor {self.number} uploaded {tag} and saw {sorted(names)[:3]}.")

    def check(self):
        """Afterwards, so as not to take time from the server."""
        for nodes, seed, edges in self._seen:
            if edges != [ends.tolist() for ends in graphtron.generate(GRAPH, nodes=nodes, seed=seed).edges()[:2]]:
                self.errors.append(f"Visitor {self.number} saw another graph than that of seed {seed}.")


class Researcher(ScriptedVisitor):
    """Runs Table 1, each time on a graph that nobody else has."""

    def __init__(self, address, number, **keys):
        super().__init__(address)
        self._seed, self._keys, self._tables = 1000 * number, {"nodes": 60, "trials": 10} | keys, []

    @property
    def tables_done(self):
        return len(self._tables)

    async def begin(self):
        self._seed += 1
        await self.open("results", seed=self._seed, **self._keys)

    async def watch(self, wanted=lambda: True):
        while wanted():
            if not await self.poll():
                return self._tables.append((self._seed, self.text))

    def check(self):
        for seed, text in self._tables:
            network = generate_network("clustered", nodes=self._keys["nodes"], seed=seed)
            ours = compare(network, ["logistic"], self._keys["trials"])
            cells = [written(metric, ours.summary("logistic", metric).mean) for metric in ("accuracy", "auc", "recall")]
            if "Stopped," in text or not re.search(".{1,150}".join(map(re.escape, cells)), text):
                self.errors.append(f"The table for seed {seed} lacks {cells}.")


def own_file(tag, random):
    """A labelled ring with random chords, as GML."""
    nodes = [f'node [ id {node} label "{tag}n{node}" class {node * 2 // _FILE_NODES} ]' for node in range(_FILE_NODES)]
    pairs = {(node, (node + step) % _FILE_NODES) for node in range(_FILE_NODES) for step in (1, random.integers(2, 9))}
    return "\n".join(["graph [", *nodes, *(f"edge [ source {a} target {b} ]" for a, b in pairs), "]"])


def server_at(address):
    port = address.rpartition(":")[2]
    (server,) = (each for each in psutil.Process().children() if each.cmdline()[-2:] == ["--port", port])
    return server


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
