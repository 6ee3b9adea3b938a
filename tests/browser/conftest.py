import pytest

from tests.support.app import CHROMIUM, LAUNCH, NO_CHROMIUM, chromium, served
from tests.support.page import AppPage
from tests.support.player import PlayerPage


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
