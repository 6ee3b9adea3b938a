import os

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from tests.support.app import CHROMIUM, LAUNCH, NO_CHROMIUM, chromium, served
from tests.support.data import PUBLIC_GRAPHS
from tests.support.page import AppPage
from tests.support.player import PlayerPage

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On small graphs, idle BLAS threads cost more than the work, and take the other test worker's core."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def unavailable():
    """Skips a test that lacks something, except in CI, where nothing may be skipped."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def public_graphs(unavailable):
    if not PUBLIC_GRAPHS.is_dir():
        unavailable("The public graphs are not here. Set GRAPHTRON_TEST_DATA; see docs/architecture.md.")
    return PUBLIC_GRAPHS


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def browser(unavailable):
    if not CHROMIUM:
        unavailable(NO_CHROMIUM)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def address(browser):
    with served() as address:
        yield address


@pytest.fixture(scope="session")
def warm_profile(browser, tmp_path_factory):
    """On disk, so that Streamlit's scripts are compiled once and not at every visit."""
    with browser.browser_type.launch_persistent_context(tmp_path_factory.mktemp("profile"), **LAUNCH) as profile:
        yield profile


@pytest.fixture
def visit(warm_profile, address):
    """Opens the player, or the page at `path`, in a new tab. No visit may raise an error or reach outside."""
    opened = []

    def visit(query="", path="", profile=warm_profile, **options):
        opened.append((AppPage if path else PlayerPage)(profile, f"{address}/{path}?{query}", **options))
        return opened[-1]

    yield visit
    for app in opened:
        check_clean(app, address)
        app.close()


@pytest.fixture(scope="session")
def shared_tab(warm_profile, address):
    return PlayerPage(warm_profile, address)


@pytest.fixture
def player_at(shared_tab, address):
    """Like `visit`, in a tab that tests share, since loading Streamlit takes seconds. Not for uploads or drawings."""
    yield shared_tab.start_over
    check_clean(shared_tab, address)


def check_clean(app, address):
    errors, app.errors[:] = app.errors[:], []
    assert app.page.get_by_test_id("stException").count() == 0
    assert errors == []
    assert [url for url in app.requests if address.removeprefix("http") not in url] == []
