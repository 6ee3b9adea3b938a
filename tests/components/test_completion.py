import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from graphtron.completion import complete, generate_network, split
from tests.support.completion import CompletionView, matrix
from ui.widgets import palette


@pytest.fixture
def opened(show):
    def opened(nodes):
        shown = show(f"nodes={nodes}&method=logistic&view=edges", "completion")
        problem, truth = split(generate_network("clustered", nodes=nodes))
        return shown, CompletionView(shown.page), complete(problem, "logistic"), truth

    return opened


def test_each_kind_of_pair_is_drawn_in_its_cell_and_a_click_can_reveal_it(opened):
    shown, view, result, truth = opened(30)
    screen = Image.open(io.BytesIO(shown.page.screenshot())).convert("RGB")
    kinds = {
        "observed": result.problem.edges,
        "hit": result.predicted & truth.edges,
        "false": result.predicted & ~truth.edges,
    }
    for kind, pairs in kinds.items():
        colour = screen.getpixel(view.place_of(*np.argwhere(pairs)[2].tolist()))
        assert colour == pytest.approx(tuple(bytes.fromhex(palette.PAIRS[kind][1:])), abs=40)
    pair = np.argwhere(kinds["false"])[0].tolist()
    view.root.get_by_text("reveals or hides", exact=True).click()
    shown.page.mouse.click(*view.place_of(*pair))
    shown.answer()
    expect(view.part("verdict")).to_contain_text("{} → {} is known to be absent".format(*pair))
    view.part("undoEdit").click()
    shown.answer()
    expect(view.part("verdict")).to_contain_text("was chosen, and is not a real edge")


def test_a_click_near_a_mark_hits_it_at_305_nodes_and_zoom_reaches_the_cell_beside_it(opened):
    shown, view, result, truth = opened(305)
    places = np.array(view.root.evaluate("root => root.completion.pairs.places"))
    marks = np.argwhere(result.predicted | truth.edges)
    gaps = np.abs(places[marks][:, None] - places[marks]).max(axis=2) + 999 * np.eye(len(marks))
    pair = marks[np.flatnonzero((gaps.min(axis=1) > 5) & (places[marks].max(axis=1) < 280))[0]].tolist()
    x, y = view.place_of(*pair)
    shown.page.mouse.click(x + 3, y - 2)
    expect(view.root).to_have_attribute("data-pair", "{},{}".format(*pair))
    for _ in range(3):
        view.part("zoomIn").click()
    beside = pair[0], int(np.flatnonzero(places == places[pair[1]] + 1)[0])
    shown.page.mouse.click(*view.place_of(*beside))
    expect(view.root).to_have_attribute("data-pair", "{},{}".format(*beside))


def test_the_keyboard_answers_down_the_list_and_pins_a_degree(opened):
    shown, view, result, _ = opened(30)
    listed = [edge[:2] for edge in result.edges()]
    view.root.locator("[data-row='2']").click()
    for key in ("ArrowDown", "y", "n"):
        shown.page.keyboard.press(key)
    shown.answer()
    assert set(map(tuple, np.argwhere(matrix(shown.app, "answered")).tolist())) == set(listed[2:4])
    assert [matrix(shown.app, "edges")[pair] for pair in listed[2:4]] == [True, False]
    expect(view.root).to_have_attribute("data-pair", "{},{}".format(*listed[4]))

    view.root.get_by_role("button", name=f"Edit {listed[4][0]}", exact=True).press("Enter")
    view.root.get_by_label("Pin out-degree").fill("11")
    shown.page.keyboard.press("Enter")
    shown.answer()
    assert matrix(shown.app, "edges")[listed[4][0]].sum() == 11
    expect(view.root.get_by_label("Pin out-degree")).to_be_focused()
