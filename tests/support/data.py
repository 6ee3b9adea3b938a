"""Where the public graphs are. They cannot be redistributed, so they stay outside the project."""

import os
from pathlib import Path

PUBLIC_GRAPHS = Path(os.environ.get("GRAPHTRON_TEST_DATA", Path(__file__).parents[3] / "shared" / "data"))
