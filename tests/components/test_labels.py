import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from graphtron import generate, predict_labels, run
from graphtron.classification import hide_labels
from graphtron.graphs.classes import CLASS_COLOURS
from tests.support.editor import EditorView, figures
from ui.widgets import palette

CLUBS = generate("communities")


@pytest.fixture(scope="module")
def result():
    return predict_labels(CLUBS, hide_labels(CLUBS, known=0.3))


@pytest.fixture
def view(show):
    view = show("graph=communities", "labels")
    view.root = view.page.get_by_test_id("labels")
    view.part = lambda name: view.root.locator(f"[data-part={name}]")
    return view


def place_of(view, node):
    box, (x, y) = (
        view.part("surface").bounding_box(),
        view.root.evaluate("(root, at) => root.labels.graph.camera.point(at)", node),
    )
    return box["x"] + x, box["y"] + y


def test_a_click_on_the_graph_selects_the_row_and_gives_the_reasons(view, result):
    node = list(result.predictions)[40]
    view.page.mouse.click(*place_of(view, node))
    expect(view.part("verdict")).to_contain_text(
        f"{result.labels[node]}, with {result.confidence[node]:.0%} confidence"
    )
    expect(view.root.locator(".row[aria-current=true] > :first-child")).to_have_text(str(node))
    view.answer()
    expect(view.part("reasons").get_by_role("button")).to_have_text(
        [str(each.node) for each in result.explain(node).known_nodes]
    )
    expect(view.part("reasons")).to_contain_text(f"hobby: {CLUBS.attributes['hobby'][node]}")


def test_doubt_fades_a_node(view, result):
    picture = Image.open(io.BytesIO(view.page.screenshot())).convert("L")
    elms = [node for node, label in result.predictions.items() if label == "Elm" and node not in result.to_check(5)]
    unsure, sure = (place_of(view, pick(elms, key=result.confidence.__getitem__)) for pick in (min, max))
    assert picture.getpixel((unsure[0] - 4, unsure[1] + 4)) > picture.getpixel((sure[0] - 4, sure[1] + 4)) + 20


def test_the_table_sorts_and_the_address_follows(view):
    first = view.root.locator(".rows .row > :first-child").first
    for expected in ("0", "149"):
        view.part("tableHead").get_by_role("button", name="Node").click()
        expect(first).to_have_text(expected)
    view.answer()
    assert json.loads(view.app.payloads["labels"])["sort"] == "-node"


def test_an_answer_refits_and_undo_takes_it_back(view, result):
    node = result.to_check(1)[0]
    view.part("otherClass").fill("<img src=x>")
    view.part("otherClass").press("Enter")
    view.answer()
    expect(view.root).to_have_attribute("data-node", str(result.with_answers({node: "<img src=x>"}).to_check(1)[0]))
    expect(view.part("legend")).to_contain_text("<img src=x>")
    assert view.root.locator("img").count() == 0
    view.part("undo").click()
    view.answer()
    expect(view.root).to_have_attribute("data-node", str(node))


def test_the_player_draws_each_class_in_its_colour_and_tells_its_vote(show_player):
    player, trace = (
        show_player("graph=communities&nodes=20&order=random"),
        run(generate("communities", nodes=20), order="random"),
    )
    step = max(range(20), key=lambda at: trace.class_votes[[trace.order[at]]].nnz)
    player.seek(step + 1)
    votes = trace.class_votes.toarray()[trace.order[step]]
    said = player.part("narration").locator(".class-vote").all_inner_texts()
    assert len(said) > 1 and set(said) == {f"{vote:g} for {' ABCDE'[at]}" for at, vote in enumerate(votes) if vote}
    expect(player.part("chart")).to_contain_text("our extension")
    player.seek(20)
    camera, node = player.camera(), next(node for node in trace.mistake_nodes if trace.labels.numbers[node] > 2)
    (pixel,) = player.pixels("nodeLayer", [(camera["x"][node] - 0.65 * camera["radius"], camera["y"][node] + 2)])
    assert "#" + bytes(pixel[:3]).hex() == CLASS_COLOURS[trace.labels.codes[node]]


def test_the_player_shows_one_neighbourhood_in_the_colours_of_a_column(show_player):
    player = show_player("graph=karate&find=11&around=1&colour=label&step=34")
    camera = player.camera()
    assert [node for node, x in enumerate(camera["x"]) if x == x] == [0, 11]
    expect(player.part("legend")).to_contain_text("label: Mr. Hi")
    (pixel,) = player.pixels("nodeLayer", [(camera["x"][0] - 0.7 * camera["radius"], camera["y"][0])])
    assert "#" + bytes(pixel[:3]).hex() == palette.CATEGORIES[0]


def test_the_editor_adds_a_third_class_and_paints_with_it(show):
    editor = EditorView(show("graph=path&nodes=6", "graphs"))
    editor.part("addClass").click()
    editor.pick("Paint")
    editor.click_node(5)
    editor.app.answer()
    editor.expect_figures(**figures(run(generate("path", nodes=6), list("aaabbc"))))
    expect(editor.part("brushClass").locator("option")).to_have_text(["A", "B", "C", "no label"])


def test_a_capital_m_goes_to_the_next_mistake(show_player):
    player = show_player()
    player.press("Shift+M")
    player.expect_step(1)


def test_a_partly_labelled_graph_does_not_call_the_bound_tight(show_player):
    player = show_player(files=("a,b\nb,c\nc,d\n", "id,label\na,x\nb,\nc,\nd,y\n"))
    expect(player.root.locator("header")).to_contain_text("cut 0 among the 2 labelled nodes")
    expect(player.part("slackNote")).to_have_text("no cut edge is known")


def test_the_table_of_steps_shows_a_long_name_whole(show_player):
    player = show_player(
        files=("Massachusetts Institute,b\nb,c\n", "id,label\nMassachusetts Institute,x\nb,x\nc,y\n"), width=950
    )
    assert (
        player.part("tableRows").get_by_text("Massachusetts").evaluate("cell => cell.scrollWidth <= cell.clientWidth")
    )


def test_the_offline_player_appears_when_its_frame_is_shown(show_player, tmp_path):
    player = show_player("graph=communities")
    course = tmp_path / "course.html"
    course.write_text(
        f'<iframe hidden width=1100 height=700 src="{player.app.save("Player as HTML", tmp_path, 9).name}"></iframe>'
    )
    player.page.goto(course.as_uri())
    player.page.locator("iframe").evaluate("frame => frame.hidden = false")
    expect(player.page.frame_locator("iframe").get_by_test_id("player")).to_have_attribute("data-step", "9")
