import re
from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(scope="session")
def manual():
    return (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def example(manual):
    return re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On graphs this small, idle BLAS threads cost more than the fits."""
    with threadpool_limits(1):
        yield
