"""The player of a completion, against the library's record."""

import numpy as np
import pytest
from playwright.sync_api import expect

from graphtron.completion import Options, generate_network, record_learning, split
from ui.widgets import palette

QUERY = "graph=clustered&nodes=30&iterations=20&view=watch"
PROBLEM, TRUTH = split(generate_network("clustered", nodes=30))
SHOWN = """root => root.learning.matrices.graphs.map(({ matrix, record }) =>
    ({ amounts: [...matrix.amounts], degrees: matrix.degrees, names: record.payload.names }))"""


@pytest.fixture(scope="module")
def record():
    return record_learning(PROBLEM, "dxg", Options(iterations=20))


def test_the_keys_step_through_the_record_with_no_server(show_player, record):
    player = show_player(f"{QUERY}&step=3", "completion")
    player.expect_step(3)
    following = next(step for step in record.milestones if step > 1)
    for key, step in (
        ("ArrowRight", 4),
        ("End", 20),
        ("ArrowLeft", 19),
        ("Home", 0),
        ("ArrowRight", 1),
        ("m", following),
    ):
        player.press(key)
        player.expect_step(step)
        expect(player.part("sentence")).to_have_text(record[step].sentence)
        assert float(player.part("objective").inner_text()) == pytest.approx(record[step].objective, rel=1e-3)
    player.page.wait_for_url(f"**step={following}")
    player.part("speed").select_option("300")
    player.part("play").click()
    player.expect_step(20)
    assert player.sent == []


def test_the_matrices_degrees_and_weights_are_those_of_the_step(show_player, record):
    player, step = show_player(f"{QUERY}&step=9", "completion"), record[9]
    for shown, matrix in zip(player.root.evaluate(SHOWN), (step.completion, step.rival), strict=True):
        order = list(map(int, shown["names"]))
        expected, drawn = matrix[np.ix_(order, order)], np.zeros(30 * 30)
        for cell, amount in shown["amounts"]:
            drawn[cell] = amount
        assert drawn == pytest.approx(expected.ravel(), abs=0.0051)
        assert np.array(shown["degrees"]) == pytest.approx(np.array([expected.sum(1), expected.sum(0)]), abs=0.051)
    rows = [row.split("\n") for row in player.part("weights").locator("li").all_inner_texts()]
    weights = {row[0]: float(row[-1].replace("−", "-")) for row in rows}
    assert len(weights) == 9
    assert weights == pytest.approx({name: step.weights[name] for name in weights}, abs=0.001)

    found = (step.completion * (TRUTH.edges & PROBLEM.unknown))[np.ix_(order, order)]
    row, column = np.unravel_index(found.argmax(), found.shape)
    box = player.part("completionPairsLayer").bounding_box()
    x, y = (np.array([column, row]) + 0.5) * box["width"] / 30
    ((*colour, opacity),) = player.pixels("completionPairsLayer", [(x, y)])
    assert colour == pytest.approx(list(bytes.fromhex(palette.PAIRS["hit"][1:])), abs=3)
    assert opacity / 255 == pytest.approx(found.max(), abs=0.02)
    player.page.mouse.move(box["x"] + x, box["y"] + y)
    expect(player.part("tooltip")).to_contain_text(f"{order[row]} → {order[column]}Hidden: an edge")


@pytest.mark.parametrize(("width", "height"), [(1280, 380), (390, 800)])
def test_a_small_window_still_has_its_matrices(show_player, width, height):
    player = show_player(QUERY, "completion", width=width, height=height)
    box = player.part("rivalPairsLayer").bounding_box()
    assert box["width"] == box["height"] > 130
    assert box["x"] + box["width"] < width
