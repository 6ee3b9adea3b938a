"""What is on the canvas, read back pixel by pixel and compared with the library's trace."""

import numpy as np
import pytest
from PIL import ImageChops
from playwright.sync_api import expect

from graphtron import Outcome, generate, run

BLUE, ORANGE = (29, 95, 209), (240, 138, 28)
QUERY = "graph=grid&rows=3&columns=4&noise=0.25&weights=random&order=random&order_seed=4"
TRACE = run(generate("grid", rows=3, columns=4, noise=0.25, weights="random"), order="random", seed=4)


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


def test_every_step_is_drawn_as_the_trace_has_it(visit, browser):
    assert set(TRACE.outcomes) == set(Outcome)
    player = visit(QUERY, profile=browser.new_context(device_scale_factor=2))
    camera = player.camera()
    points, radius = np.column_stack([camera["x"], camera["y"]]), camera["radius"]
    signs = TRACE.labels.signs
    sources, targets, _ = TRACE.graph.edges()
    ceiling, floor = (float(player.root.locator(f".chart .{line}").get_attribute("y1")) for line in ("bound", "axis"))

    # Out and back, since stepping back takes another path through the drawing code.
    for number in [*range(1, len(TRACE) + 1), *range(len(TRACE) - 1, 0, -3)]:
        player.seek(number)
        step, state = TRACE.step(number), TRACE.state(number)
        outcomes = {earlier.node: earlier.outcome for earlier in list(TRACE)[:number]}
        drawn = [glyph_at(player, point, radius) for point in points]
        assert drawn == [(outcomes.get(node, "unasked"), sign) for node, sign in enumerate(signs)]

        bands = player.pixels("mistakeLayer", (points[sources] + points[targets]) / 2)
        inside = np.isin(sources, state.mistake_nodes) & np.isin(targets, state.mistake_nodes)
        assert [pixel[3] > 0 for pixel in bands] == inside.tolist()

        assert player.pixels("focusLayer", [points[step.node] + np.sqrt(0.5) * (1.6 * radius + 3)])[0][3] == 255
        voters = {voter.node: voter.label for voter in TRACE.voters(number)}
        for neighbour in TRACE.graph.adjacency[[step.node]].indices:
            towards = points[neighbour] - points[step.node]
            [tip] = player.pixels(
                "focusLayer", [points[step.node] + towards / np.hypot(*towards) * (1.6 * radius + 12)]
            )
            assert (near(tip, BLUE), near(tip, ORANGE)) == (voters.get(neighbour) == 1, voters.get(neighbour) == -1)

        height = (floor - float(player.root.locator(".chart .now").get_attribute("cy"))) / (floor - ceiling)
        assert height == pytest.approx(step.degree_sum / TRACE.bound)
        assert player.part("degreeSum").inner_text() == figure(step.degree_sum)
        assert player.part("slack").inner_text() == figure(TRACE.slacks[number - 1])
        assert player.part("mistakes").inner_text() == str(len(state.mistake_nodes))
        assert player.part("ties").inner_text().startswith(f"{state.ties} tie")

        sentence = player.part("narration").inner_text()
        assert sentence.startswith(f"Node {step.node} ") and str(step.outcome) in sentence
        assert all(f"{figure(voter.weight)} (from node {voter.node})" in sentence for voter in TRACE.voters(number))
        lit = player.part("algorithm").locator('[aria-current="true"]')
        assert lit.get_attribute("data-line") == ("remember" if step.outcome else "forget")


def test_cut_edges_are_violet_and_the_timeline_marks_each_mistake(player_at):
    player = player_at(QUERY)
    camera = player.camera()
    points = np.column_stack([camera["x"], camera["y"]])
    for source, target, _ in zip(*TRACE.graph.edges(), strict=True):
        pixels = player.pixels("edgeLayer", np.linspace(points[source], points[target], 60)[20:40])
        violet = any(alpha and red > 2 * green for red, green, _, alpha in pixels)
        assert violet == (TRACE.labels.signs[source] != TRACE.labels.signs[target])

    width = player.part("marks").bounding_box()["width"]
    marks = player.pixels("marks", [(8 + step.number * (width - 16) / len(TRACE), 12) for step in TRACE])
    assert [pixel[3] > 0 for pixel in marks] == [bool(step.outcome) for step in TRACE]


def test_the_matrix_is_sorted_by_class_and_shades_m(player_at):
    player = player_at(QUERY + "&step=8", height=1400)
    by_class = np.argsort(-TRACE.labels.signs, kind="stable")
    box = player.part("matrix").bounding_box()
    centres = 20 + (np.arange(12) + 0.5) * (box["width"] - 20) / 12
    cells = [(x, y) for y in centres for x in centres]
    joined = TRACE.graph.adjacency.toarray()[np.ix_(by_class, by_class)] > 0
    in_m = np.isin(by_class, TRACE.state(8).mistake_nodes)
    expected = {
        "matrixCells": joined,
        "matrixBands": in_m[:, None] | in_m,
        "matrixInside": joined & in_m[:, None] & in_m,
    }
    for canvas, inked in expected.items():
        assert [pixel[3] > 0 for pixel in player.pixels(canvas, cells)] == inked.ravel().tolist()

    unlinked = player.part("focusLayer").evaluate("canvas => canvas.toDataURL()")
    player.page.mouse.move(box["x"] + centres[1], box["y"] + centres[0])
    expect(player.part("tooltip")).to_contain_text(f"{by_class[0]} and {by_class[1]}")
    assert player.part("focusLayer").evaluate("canvas => canvas.toDataURL()") != unlinked


def test_the_matrix_is_shown_once_it_is_scrolled_to(player_at):
    player = player_at(QUERY, height=500)
    expect(player.part("matrixCells")).to_be_hidden()
    player.part("matrix").scroll_into_view_if_needed()
    expect(player.part("matrixCells")).to_be_visible()


def test_patching_step_by_step_paints_what_one_full_repaint_does(player_at):
    query = "graph=planted-partition&nodes=300&order=random"
    direct = player_at(query + "&step=90").picture()
    stepped = player_at(query)
    stepped.press("ArrowRight", 100)
    stepped.press("ArrowLeft", 10)
    difference = np.asarray(ImageChops.difference(stepped.picture(), direct))
    assert (difference > 40).mean() < 1e-4  # A clipped shape is antialiased a little differently.


@pytest.mark.parametrize(
    ("query", "scheme", "width", "height"),
    [
        ("", "light", 1280, 720),
        ("graph=breast-cancer&step=400", "dark", 1280, 720),
        ("graph=karate", "light", 1024, 768),
    ],
)
def test_the_stage_fits_a_projector(visit, query, scheme, width, height):
    player = visit(query, color_scheme=scheme, width=width, height=height)
    for name in ("surface", "chart", "play", "scrubber", "speed", "narration", "algorithm", "legend"):
        box = player.part(name).bounding_box()
        assert box["y"] >= 0 and box["y"] + box["height"] <= height and box["x"] + box["width"] <= width, name
    assert player.picture().getpixel((3, 3)) == {"light": (255, 255, 255), "dark": (16, 21, 29)}[scheme]


def test_a_long_sentence_does_not_resize_the_graph(player_at):
    player = player_at("graph=breast-cancer&weights=random&neighbours=15&noise=0.3")
    heights = player.root.evaluate(
        """({player: {transport, parts}}) => Array.from({length: 300}, (_, step) =>
            (transport.seek(step), parts.surface.clientHeight))"""
    )
    assert len(set(heights)) == 1


def test_nothing_sticks_out_at_phone_width(visit):
    player = visit("graph=karate&step=20", width=390, height=800)
    assert player.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    assert player.part("surface").bounding_box()["width"] > 330
