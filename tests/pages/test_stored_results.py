"""A second visitor finds finished work in the store, with no job run and the same page."""

import pytest

from graphtron import cache
from graphtron.jobs import runner
from tests.support.headless import HeadlessApp

pytestmark = pytest.mark.slow


def shown(app):
    return app.text(), [each.proto.spec for each in app.test.get("plotly_chart")]


@pytest.mark.parametrize(
    ("route", "query"),
    [
        ("completion", "nodes=30&iterations=40&view=why"),
        ("completion", "nodes=30&iterations=10&method=boosted&view=learning"),
        ("results", "nodes=30&methods=svm,dxg&iterations=40&trials=2"),
        ("pipeline", "graph=karate&trials=2"),
        ("compare", "graph=digits&orders=2"),
        ("bound", "graph=planted-partition&nodes=100&seconds=1"),
        ("bound", "graph=grid&section=sweep&x=rows&x_from=2&x_to=6&points=3&graphs=2&orders=4"),
    ],
)
def test_finished_work_is_found_after_a_restart(route, query, monkeypatch):
    cache.clear()
    before = shown(HeadlessApp(query, route).finished())
    cache.clear()
    monkeypatch.delattr(runner, "_queue")
    again = HeadlessApp(query, route)
    assert not again.alerts and shown(again) == before
