import json

import pytest
from playwright.sync_api import expect


@pytest.fixture
def view(show):
    view = show("graph=karate&method=resource-allocation", "links")
    view.root = view.page.get_by_test_id("links")
    view.part = lambda name: view.root.locator(f"[data-part={name}]")
    view.data = lambda: json.loads(view.app.payloads["links"])
    return view


def place_of(view, *nodes):
    """Halfway between the nodes."""
    box = view.part("surface").bounding_box()
    points = view.root.evaluate("(root, nodes) => nodes.map(node => root.links.graph.camera.point(node))", nodes)
    return [box[axis] + sum(point[at] for point in points) / len(nodes) for at, axis in enumerate("xy")]


def test_a_click_on_a_drawn_link_selects_its_row_and_a_click_on_a_node_lists_its_links(view):
    rank, link = next(
        (rank, link)
        for rank, link in enumerate(view.data()["links"], 1)
        if rank > 1 and view.page.mouse.move(*place_of(view, *link["ends"])) is None
        if f"Number {rank}." in view.part("tooltip").inner_text() and view.part("tooltip").is_visible()
    )
    view.page.mouse.click(*place_of(view, *link["ends"]))
    expect(view.root.locator(".row[aria-current=true] > :first-child")).to_have_text(str(rank))
    view.answer()
    why = view.data()["why"]
    assert why["link"]["ends"] == link["ends"]
    expect(view.part("verdict")).to_contain_text(why["sentence"])
    shared = view.part("reasons").locator(".chips", has_text="Shared neighbours").get_by_role("button")
    expect(shared).to_have_text([name for _, name in why["shared"]])
    view.page.mouse.click(*place_of(view, 16))
    view.answer()
    expect(view.part("scope")).to_have_text("Links of 16")


def test_answers_leave_the_list_before_the_server_replies_and_undo_takes_back_the_last(view):
    first, second, third, *_ = view.data()["links"]
    for name in ("yes", "no"):
        view.part(name).click()
    expect(view.root).to_have_attribute("data-link", ",".join(third["names"]))
    expect(view.part("tableScroll")).to_have_attribute("aria-rowcount", "9")
    view.part("undo").click()
    view.answer()
    assert [(each["ends"], each["answer"]) for each in view.data()["answered"]] == [(first["ends"], True)]
    expect(view.root).to_have_attribute("data-link", ",".join(second["names"]))


def test_the_arrow_keys_move_down_the_list(view):
    view.part("tableScroll").press("ArrowDown")
    expect(view.root).to_have_attribute("data-link", ",".join(view.data()["links"][1]["names"]))
