"""A store that a release has written. If this fails, add a migration, and leave the saved store as it is."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.support.headless import HeadlessApp
from ui.state import storage

SAVED = Path(__file__).parent / "saved" / "stores"
OWNER = "0" * 32


@pytest.mark.parametrize("dump", sorted(SAVED.glob("*.sql")), ids=lambda dump: dump.stem)
def test_every_graph_of_a_saved_store_opens(dump, tmp_path, monkeypatch, request):
    with closing(sqlite3.connect(tmp_path / "store.sqlite3")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    monkeypatch.setenv("GRAPHTRON_DATA", str(tmp_path))
    storage.the_store.cache_clear()
    request.addfinalizer(storage.the_store.cache_clear)
    shown = {}
    for entry in storage.the_store().entries(OWNER):
        app = HeadlessApp(urlencode(entry.keys))
        run = json.loads(app.payloads["player"])["run"]
        shown[run["title"]] = run["names"], run["cut"], app.alerts
    assert shown == {"Renamed": (["Åsa", "b", "c"], 2.5, ""), "Drawing": (["1", "2"], 1, "")}
