import numpy as np
import pytest

from graphtron.files import read
from graphtron.files.links import pack, unpack
from graphtron.files.saved_graph import Scene
from graphtron.files.source import File
from graphtron.online import run
from graphtron.views.player import run_payload
from graphtron.views.scenes import keys_of, scene_of


def test_the_keys_of_a_built_in_graph_name_the_same_graph():
    given = {"rows": 3, "noise": 0.25, "seed": 5}
    assert scene_of("grid", keys_of("grid", given)).graph is scene_of("grid", given).graph


def test_noise_and_weights_move_no_node():
    plain, changed = scene_of("karate", {}), scene_of("karate", {"noise": 0.3, "weights": "random", "seed": 2})
    assert np.array_equal(plain.positions, changed.positions)
    assert not np.array_equal(plain.labels.signs, changed.labels.signs)


def test_showing_a_scene_does_not_list_its_arcs():
    scene = scene_of("karate", {})
    run_payload(scene, run(scene.graph, scene.labels))
    assert "arcs" not in vars(scene)


@pytest.mark.parametrize(("name", "computed"), [("karate", True), ("grid", False)])
def test_a_saved_scene_knows_whether_its_layout_was_computed(name, computed):
    scene = scene_of(name, {})
    back = unpack(pack(scene))
    assert scene.stretch == back.stretch == computed
    assert np.array_equal(back.positions, scene.positions)


def test_a_scene_from_a_file_saves_its_arcs_as_they_were_listed():
    arcs = read(File("a.csv", b"source,target\na,b\nb,a\nc,b")).arcs
    back = unpack(pack(Scene.unlabelled("a.csv", arcs, None, directed=True)))
    assert (back.arcs.sources.tolist(), back.arcs.targets.tolist()) == ([0, 1, 2], [1, 0, 1])
    assert (back.directed, back.graph.edge_count) == (True, 2)
