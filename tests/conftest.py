import os

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from tests.support.data import PUBLIC_GRAPHS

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
