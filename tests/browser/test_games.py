import re

from playwright.sync_api import expect

from graphtron import run
from graphtron.views import games
from tests.support.page import AppPage

COLOURED_PIXELS = """root => [...root.querySelectorAll(".layers canvas")].reduce((count, canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  for (let at = 0; at < data.length; at += 4) count += data[at + 3] > 60 && Math.abs(data[at] - data[at + 2]) > 70;
  return count;
}, 0)"""


def place(root, node):
    box = root.locator(".surface").bounding_box()
    x, y = root.evaluate("(root, node) => root.games.view.camera.point(node)", node)
    return box["x"] + x, box["y"] + y


def test_both_games(visit, monkeypatch):
    monkeypatch.setattr(AppPage, "READY", "[data-moves]")
    app = visit("level=bridge", path="games")
    be_the_adversary(app, app.page, app.page.get_by_test_id("games"))
    be_the_learner(app, app.page, app.page.get_by_test_id("games"))
    app.follow("level=star&asked=1,1&guesses=maybe")
    expect(app.alerts).to_contain_text(re.compile("different nodes from 0 to 5.*letters p"))


def be_the_adversary(app, page, root):
    puzzle, story, order = games.puzzle("bridge"), root.locator(".narration"), [0, 1, 7, 5, 4, 3]
    for x, y in [place(root, node) for node in order]:  # With no pause, and each click slides as a hurried one does.
        page.mouse.move(x - 4, y)
        page.mouse.down()
        page.mouse.move(x + 6, y)
        page.mouse.up()
    expect(root.locator("[data-part=forced]")).to_have_text(str(run(puzzle.graph, order=order).mistakes))
    expect(page).to_have_url(re.compile("asked=" + "%2C".join(map(str, order))))
    page.keyboard.press("u")
    expect(root).to_have_attribute("data-moves", "5")
    page.keyboard.press("r")

    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(story).to_contain_text("Node 0 has the label +1 and gets the vote 0")
    page.keyboard.press("r")
    touch = page.context.new_cdp_session(page)
    for _ in range(puzzle.worst):
        page.keyboard.press("h")
        expect(story).to_contain_text("still within reach")
        x, y = place(root, int(re.search(r"node (\d+)", story.inner_text())[1]))
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(story).to_contain_text("joins M")
    expect(story).to_contain_text(f"You forced the worst case, {puzzle.worst} mistakes")
    expect(root.get_by_role("button", name="✓ Bridge")).to_be_visible()

    root.get_by_role("button", name="Open in the player").click()
    player = page.get_by_test_id("player")
    expect(player).to_have_attribute("data-step", "0")
    assert player.evaluate("root => root.player.run.mistakeSteps") == list(range(1, puzzle.worst + 1))
    page.go_back()
    expect(story).to_contain_text("You forced the worst case")


def be_the_learner(app, page, root):
    app.follow("game=learner&board=groups&round=3")
    scene, story = games.dealt("groups", 3), root.locator(".narration")
    expect(story).to_contain_text("What is node 1,")
    assert root.evaluate(COLOURED_PIXELS) == 0
    page.mouse.move(*place(root, 4))
    expect(root.locator(".tooltip")).to_contain_text("Label hiddenNeighbours: 0 labelled +1, 0 labelled −1")

    root.get_by_role("button", name="Call a tie").click()
    assert root.evaluate(COLOURED_PIXELS) > 0
    for _ in range(21):  # Two too many.
        page.keyboard.press("ArrowLeft")
    traces = [run(scene.graph, scene.labels, learner=name) for name in ("graphtron", "majority")]
    counts = [((scene.labels.signs[1:] < 0).sum(), 1), *((each.mistakes - each.ties, each.ties) for each in traces)]
    cells = [[str(wrong), str(ties), f"{wrong + ties // 2}{'½' * (ties % 2)}"] for wrong, ties in counts]
    expect(root.locator("tbody td")).to_have_text([cell for row in cells for cell in row])
    expect(page).to_have_url(re.compile("guesses=tp{19}$"))
    root.get_by_role("button", name="Open in the player").click()
    player = page.get_by_test_id("player")
    expect(player).to_contain_text("Two groups")
    assert player.evaluate("root => root.player.run.outcomes") == traces[0].outcomes.tolist()
    page.go_back()
    expect(root).to_have_attribute("data-moves", "20")
    page.keyboard.press("n")
    expect(story).to_contain_text("What is node 1,")
