from functools import cache, partial

import pytest

from tests.support.headless import HeadlessApp
from tests.support.static_page import StaticPage, StaticPlayer, page_html


@pytest.fixture(scope="session")
def static_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("components") / "page.html"
    path.write_text(page_html(), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def tab_for(browser):
    """One tab for each pixel density."""
    return cache(lambda scale: browser.new_page(device_scale_factor=scale))


@pytest.fixture
def show(tab_for, static_file):
    """Shows the components that a page of the app has for a link, after an upload of `files` if there are any."""
    errors, requests, listeners = [], [], []

    def show(query="", route="player", files=(), width=1280, height=720, scale=1, kind=StaticPage):
        app, page = HeadlessApp(query, route), tab_for(scale)
        if files:
            app.upload(*files)
        for event, found in (("pageerror", errors), ("request", requests)):
            listeners.append((page, event, lambda each, found=found: found.append(each)))
            page.on(*listeners[-1][1:])
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(reduced_motion="no-preference")
        page.mouse.move(0, 0)
        page.goto(f"{static_file.as_uri()}?{query}")
        return kind(page, app)

    yield show
    for page, event, listener in listeners:
        page.remove_listener(event, listener)
    assert errors == []
    assert [each.url for each in requests if not each.url.startswith(("file:", "blob:"))] == []


@pytest.fixture
def show_player(show):
    return partial(show, kind=StaticPlayer)
