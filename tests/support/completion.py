"""The component of /completion, as a test reads and drives it."""

import base64
import json
import secrets

import numpy as np


def payload(app):
    return json.loads(app.payloads["completion"])


def matrix(app, name):
    """One of the matrices that a HeadlessApp sends, with its nodes back in their own order."""
    sent = payload(app)["matrices"]
    size, places = len(sent["order"]), np.argsort(sent["order"])
    bits = np.unpackbits(np.frombuffer(base64.b64decode(sent[name]).ljust(size * size, b"\0"), np.uint8))
    return bits[: size * size].reshape(size, size).astype(bool)[np.ix_(places, places)]


def request(app, *items):
    """As if the browser had sent these."""
    tag = payload(app)["tag"]
    app.trigger("completion", "request", {"id": secrets.token_hex(), "items": [item | {"tag": tag} for item in items]})


class CompletionView:
    def __init__(self, page):
        self.root = page.get_by_test_id("completion")

    def part(self, name):
        return self.root.locator(f"[data-part={name}]")

    def place_of(self, source, target):
        """On the screen, in the completed matrix."""
        box = self.part("completedLayer").bounding_box()
        find = "({ completion }, pair) => completion.matrices.completed.pointOf(completion.pairs.cellOf(pair))"
        x, y = self.root.evaluate(find, [source, target])
        return box["x"] + x, box["y"] + y
