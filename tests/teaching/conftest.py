import re
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def manual():
    return (Path(__file__).parents[2] / "docs" / "reference" / "lessons.md").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def example(manual):
    return re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
