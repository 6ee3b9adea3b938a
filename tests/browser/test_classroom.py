"""What the teacher's guide promises: presenter mode, in a frame on a course page, behind nginx under a sub-path."""

import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.app import GRAPHTRON, listening
from tests.support.player import PlayerPage

GUIDE = (Path(__file__).parents[2] / "docs" / "how-to" / "teach.md").read_text(encoding="utf-8")
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TEMPORARY = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))


def example(language):
    return re.search(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)[1]


def nginx(folder, app_address):
    """The guide's own configuration. /course.html is the guide's frame, from another origin."""

    def command(port):
        frame = example("html").replace("https://example.org", f"http://127.0.0.1:{port}").strip()
        server = example("nginx").replace("http://127.0.0.1:8501", app_address)
        page = f"location = /course.html {{ default_type text/html; return 200 '{frame}'; }}"
        http = f"access_log off; {TEMPORARY} server {{ listen 127.0.0.1:{port}; {server} {page} }}"
        (folder / "nginx.conf").write_text(f"daemon off; master_process off; pid pid; events {{}} http {{ {http} }}")
        return [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]

    return listening(command)


def sizes(player):
    font = player.part("narration").evaluate("text => parseFloat(getComputedStyle(text).fontSize)")
    return font, player.camera()["radius"]


@pytest.fixture(scope="module")
def proxy(serve, unavailable, tmp_path_factory):
    if not NGINX:
        unavailable("nginx is not installed.")
    command = (*GRAPHTRON[:-1], "--base-path", "graphtron", "--port")
    with serve(command) as app, nginx(tmp_path_factory.mktemp("nginx"), app) as proxy:
        yield proxy


def test_links_downloads_pages_and_uploads_stay_under_the_sub_path(warm_profile, proxy):
    player = PlayerPage(warm_profile, f"{proxy}/graphtron/?graph=karate&step=3")
    assert player.copy_link().startswith(f"{proxy}/graphtron/?graph=karate")
    assert player.download().startswith("step,node")
    player.page.get_by_role("button", name="Present").click()
    expect(player.page).to_have_url(re.compile("present=1"))
    player.settle()
    player.go_to("compare")
    expect(player.page).to_have_url(re.compile(r"/graphtron/compare\?present=1&graph=karate"))
    player.page.get_by_role("button", name="Leave").click()
    player.upload("source,target\na,b\nb,c\n", "id,label\na,x\nb,x\nc,y\n")
    expect(player.page.get_by_role("heading", level=1)).to_have_text("edges.csv")
    assert {urlsplit(url).path.split("/")[1] for url in player.requests if "blob:" not in url} == {"graphtron"}
    assert player.errors == []
    player.close()


def test_the_guides_frame_takes_a_clickers_keys(warm_profile, proxy):
    page, errors = warm_profile.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(f"{proxy.replace('127.0.0.1', 'localhost')}/course.html")
    frame = page.frame_locator("iframe")
    frame.get_by_role("heading", name="Karate club").click()
    for _ in range(2):
        page.keyboard.press("PageDown")
    expect(frame.get_by_test_id("player")).to_have_attribute("data-step", "2")
    expect(frame.get_by_test_id("stSidebar")).to_be_hidden()
    assert errors == []
    page.close()


def test_presenter_mode_enlarges_the_player_and_takes_a_clickers_keys(visit):
    player = visit("graph=karate&step=3")
    usual = sizes(player)
    player.press("PageDown")
    player.page.get_by_role("button", name="Present").click()
    expect(player.page.get_by_test_id("stSidebar")).to_be_hidden()
    player.settle()
    assert all(now > 1.2 * before for now, before in zip(sizes(player), usual, strict=True))
    player.press("PageDown", 3)
    player.press("PageUp")
    expect(player.page).to_have_url(re.compile("present=1.*step=5"))
    box = player.part("scrubber").bounding_box()
    assert box["y"] + box["height"] <= 720
