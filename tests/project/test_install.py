import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from runpy import run_path

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="The home folder is found in another way.")
def test_compiled_loops_run_where_no_cache_can_be_written(tmp_path):
    package = shutil.copytree(ROOT / "core/graphtron", tmp_path / "graphtron", ignore=lambda *_: ["__pycache__"])
    for folder in {path.parent for path in package.rglob("*.py")}:
        (folder / "__pycache__").touch()  # A file in its place stops root too, which permissions do not.
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("NUMBA", "XDG"))}
    environment |= {"HOME": os.devnull, "PYTHONPATH": str(tmp_path)}
    code = "import graphtron as g; print(g.__file__, g.run(g.generate('path', nodes=20_000), order='adversary').cut)"
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.split() == [str(package / "__init__.py"), "1.0"]


@pytest.mark.parametrize(
    ("version", "system", "machine", "cause"),
    [
        ((3, 11), "Linux", "x86_64", None),
        ((3, 14), "Darwin", "arm64", None),
        ((3, 13), "Darwin", "x86_64", None),
        ((3, 10), "Linux", "aarch64", "Python 3.11 to 3.14"),
        ((3, 15), "Windows", "AMD64", "Python 3.11 to 3.14"),
        ((3, 14), "Darwin", "x86_64", "Intel Mac"),
        ((3, 12), "Windows", "ARM64", "ARM"),
    ],
)
def test_make_says_at_once_where_it_cannot_install(version, system, machine, cause):
    problem = run_path(str(ROOT / "check_platform.py"))["problem"](version, system, machine, musl=False)
    assert problem is None if cause is None else cause in problem


def test_the_readme_names_the_versions_that_install():
    allowed = SpecifierSet(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"])
    versions = list(allowed.filter(f"3.{minor}" for minor in range(30)))
    named = re.findall(r"Python (3\.\d+) to (3\.\d+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert named[0] == (versions[0], versions[-1])
