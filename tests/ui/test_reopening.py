from dataclasses import replace

import pytest

from graphtron.views.scenes import scene_of
from ui.state.reopening import _same


@pytest.mark.parametrize(("shift", "is_same"), [(0, True), (1e-12, True), (0.1, False)])
def test_a_built_in_graph_is_recognised_despite_another_processors_rounding(shift, is_same):
    made = scene_of("karate", {})
    assert _same(made, replace(made, positions=made.positions + shift)) == is_same
    assert not _same(made, scene_of("grid", {}))
