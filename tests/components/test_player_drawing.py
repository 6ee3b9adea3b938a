"""What is on the canvas, read back pixel by pixel and compared with the library's trace."""

import numpy as np
import pytest
from PIL import ImageChops
from playwright.sync_api import expect

from graphtron import Outcome, generate, run
from tests.support.uploads import AWKWARD_RING, NAMES, PARTLY_LABELLED

BLUE, ORANGE = (44, 113, 220), (240, 138, 28)
QUERY = "graph=grid&rows=3&columns=4&noise=0.25&weights=random&order=random&order_seed=4"
TRACE = run(generate("grid", rows=3, columns=4, noise=0.25, weights="random"), order="random", seed=4)
BY_CLASS = np.argsort(-TRACE.labels.signs, kind="stable")


def near(pixel, colour):
    return pixel[3] > 200 and np.abs(np.subtract(pixel[:3], colour)).max() < 12


def figure(number):
    return f"{number:.4g}".replace("-", "−")


def glyph_at(player, centre, radius):
    """Tells the shapes apart by where they have ink: only a triangle fills its lower left corner."""
    body, corner, rim = player.pixels("nodeLayer", centre + radius * np.array([(-0.55, 0.3), (-1.1, 0.72), (0, -0.92)]))
    for sign, colour in ((1, BLUE), (-1, ORANGE)):
        if near(body, colour):
            return (Outcome.WRONG if corner[3] else Outcome.TIE), sign
        if near(body, np.add(0.38 * np.array(colour), 0.62 * 255)):
            return Outcome.CORRECT, sign
        if near(body, (255, 255, 255)) and near(rim, colour):
            return "unasked", sign
    return None


def places(player):
    camera = player.camera()
    return np.column_stack([camera["x"], camera["y"]]), camera["radius"]


def every_step(player):
    """Out and back, since stepping back takes another path through the drawing code."""
    assert set(TRACE.outcomes) == set(Outcome)
    for number in [*range(1, len(TRACE) + 1), *range(len(TRACE) - 1, 0, -3)]:
        player.seek(number)
        yield TRACE.step(number)


def test_each_node_has_the_shape_of_its_outcome_and_the_colour_of_its_label(show_player):
    player = show_player(QUERY, scale=2)
    points, radius = places(player)
    for step in every_step(player):
        outcomes = {earlier.node: earlier.outcome for earlier in list(TRACE)[: step.number]}
        drawn = [glyph_at(player, point, radius) for point in points]
        assert drawn == [(outcomes.get(node, "unasked"), sign) for node, sign in enumerate(TRACE.labels.signs)]


def test_the_edges_inside_m_have_a_band(show_player):
    player = show_player(QUERY, scale=2)
    points, _ = places(player)
    sources, targets, _ = TRACE.graph.edges()
    for step in every_step(player):
        in_m = TRACE.state(step.number).mistake_nodes
        bands = player.pixels("mistakeLayer", (points[sources] + points[targets]) / 2)
        assert [pixel[3] > 0 for pixel in bands] == (np.isin(sources, in_m) & np.isin(targets, in_m)).tolist()


def test_the_asked_node_has_a_ring_and_an_arrow_from_each_voter(show_player):
    player = show_player(QUERY, scale=2)
    points, radius = places(player)
    for step in every_step(player):
        centre = points[step.node]
        assert player.pixels("focusLayer", [centre + np.sqrt(0.5) * (1.6 * radius + 3)])[0][3] == 255
        voters = {voter.node: voter.label for voter in TRACE.voters(step.number)}
        for neighbour in TRACE.graph.adjacency[[step.node]].indices:
            towards = points[neighbour] - centre
            [tip] = player.pixels("focusLayer", [centre + towards / np.hypot(*towards) * (1.6 * radius + 12)])
            assert (near(tip, BLUE), near(tip, ORANGE)) == (voters.get(neighbour) == 1, voters.get(neighbour) == -1)


def test_the_chart_and_the_figures_follow_the_trace(show_player):
    player = show_player(QUERY)
    ceiling, floor = (float(player.root.locator(f".chart .{line}").get_attribute("y1")) for line in ("bound", "axis"))
    for step in every_step(player):
        state = TRACE.state(step.number)
        height = (floor - float(player.root.locator(".chart .now").get_attribute("cy"))) / (floor - ceiling)
        assert height == pytest.approx(step.degree_sum / TRACE.bound)
        assert player.part("degreeSum").inner_text() == figure(step.degree_sum)
        assert player.part("slack").inner_text() == figure(TRACE.slacks[step.number - 1])
        assert player.part("mistakes").inner_text() == str(len(state.mistake_nodes))
        assert player.part("ties").inner_text().startswith(f"{state.ties} tie")


def test_the_narration_and_the_pseudocode_follow_the_trace(show_player):
    player = show_player(QUERY)
    for step in every_step(player):
        sentence = player.part("narration").inner_text()
        assert sentence.startswith(f"Node {step.node} ") and str(step.outcome) in sentence
        for voter in TRACE.voters(step.number):
            assert f"{figure(voter.weight)} (from node {voter.node})" in sentence
        lit = player.part("algorithm").locator('[aria-current="true"]')
        assert lit.get_attribute("data-line") == ("remember" if step.outcome else "forget")


def test_cut_edges_are_violet(show_player):
    player = show_player(QUERY)
    points, _ = places(player)
    for source, target, _ in zip(*TRACE.graph.edges(), strict=True):
        pixels = player.pixels("edgeLayer", np.linspace(points[source], points[target], 60)[20:40])
        violet = any(alpha and red > 2 * green for red, green, _, alpha in pixels)
        assert violet == (TRACE.labels.signs[source] != TRACE.labels.signs[target])


def test_the_timeline_marks_each_mistake(show_player):
    player = show_player(QUERY)
    width = player.part("marks").bounding_box()["width"]
    marks = player.pixels("marks", [(8 + step.number * (width - 16) / len(TRACE), 12) for step in TRACE])
    assert [pixel[3] > 0 for pixel in marks] == [bool(step.outcome) for step in TRACE]


def cell_centres(player):
    return 20 + (np.arange(12) + 0.5) * (player.part("matrix").bounding_box()["width"] - 20) / 12


def test_the_matrix_is_sorted_by_class_and_shades_m(show_player):
    player = show_player(QUERY + "&step=8", height=1400)
    centres = cell_centres(player)
    cells = [(x, y) for y in centres for x in centres]
    joined = TRACE.graph.adjacency.toarray()[np.ix_(BY_CLASS, BY_CLASS)] > 0
    in_m = np.isin(BY_CLASS, TRACE.state(8).mistake_nodes)
    expected = {
        "matrixCells": joined,
        "matrixBands": in_m[:, None] | in_m,
        "matrixInside": joined & in_m[:, None] & in_m,
    }
    for canvas, inked in expected.items():
        assert [pixel[3] > 0 for pixel in player.pixels(canvas, cells)] == inked.ravel().tolist()


def test_pointing_at_a_cell_of_the_matrix_marks_its_pair_in_the_graph(show_player):
    player = show_player(QUERY + "&step=8", height=1400)
    box, centres = player.part("matrix").bounding_box(), cell_centres(player)
    unlinked = player.part("focusLayer").evaluate("canvas => canvas.toDataURL()")
    player.page.mouse.move(box["x"] + centres[1], box["y"] + centres[0])
    expect(player.part("tooltip")).to_contain_text(f"{BY_CLASS[0]} and {BY_CLASS[1]}")
    assert player.part("focusLayer").evaluate("canvas => canvas.toDataURL()") != unlinked


def test_the_matrix_is_shown_once_it_is_scrolled_to(show_player):
    player = show_player(QUERY, height=500)
    expect(player.part("matrixCells")).to_be_hidden()
    player.part("matrix").scroll_into_view_if_needed()
    expect(player.part("matrixCells")).to_be_visible()


def test_patching_step_by_step_paints_what_one_full_repaint_does(show_player):
    query = "graph=planted-partition&nodes=300&order=random"
    direct = show_player(query + "&step=90").picture()
    stepped = show_player(query)
    stepped.press("ArrowRight", 100)
    stepped.press("ArrowLeft", 10)
    difference = np.asarray(ImageChops.difference(stepped.picture(), direct))
    assert (difference > 40).mean() < 1e-4  # A clipped shape is antialiased a little differently.


def test_a_long_sentence_does_not_resize_the_graph(show_player):
    player = show_player("graph=breast-cancer&weights=random&neighbours=15&noise=0.3")
    heights = player.root.evaluate(
        """({player: {transport, parts}}) => Array.from({length: 300}, (_, step) =>
            (transport.seek(step), parts.surface.clientHeight))"""
    )
    assert len(set(heights)) == 1


def test_an_unlabelled_node_ends_with_its_prediction(show_player):
    player = show_player(files=PARTLY_LABELLED)
    player.press("End")
    points, radius = places(player)
    undecided, negative = player.pixels("nodeLayer", points[[1, 3]] + radius * np.array([-0.6, 0.6]))
    assert undecided == [255] * 4 and negative[0] > negative[2] + 80
    player.page.mouse.move(*player.on_screen(3))
    expect(player.part("tooltip")).to_contain_text("Final prediction: −1 (y)")


def test_past_what_can_be_drawn_the_figures_remain_and_a_smaller_graph_is_drawn_again(show_player):
    size = 30_002
    edges = "source,target\n" + "".join(f"{i},{i + 1}\n" for i in range(size - 1))
    player = show_player(files=(edges, "id,label\n" + "".join(f"{i},{int(i < 5)}\n" for i in range(size))))
    expect(player.part("tooLarge")).to_contain_text("30,002 nodes")
    expect(player.part("chart")).to_be_visible()
    player.press("ArrowRight", 6)
    expect(player.part("narration")).to_contain_text("Node 5 gets the vote +1")
    player.press("End")
    expect(player.part("mistakes")).to_have_text("15,002")
    player.app.choose("Graph", "Star")
    player.render()
    expect(player.part("surface")).to_be_visible()
    assert player.camera()["radius"] > 15


def test_awkward_names_stay_text_in_the_legend_and_the_tooltip(show_player):
    player = show_player("order=random&order_seed=2", files=AWKWARD_RING)
    expect(player.part("legend")).to_contain_text("<i>a</i>")
    player.press("End")
    for node in range(7):
        player.page.mouse.move(*player.on_screen(node))
        expect(player.part("tooltip")).to_contain_text(f"Node {NAMES[node]}")
