"""Every module that has moved still imports under its released name."""

import subprocess
import sys
from importlib import import_module

import pytest

from graphtron.moved import MODULES, NAMES


@pytest.mark.parametrize("old", sorted({*MODULES, *NAMES}))
def test_an_old_module_gives_the_very_objects_of_the_new_one(old):
    was, now = (import_module(f"graphtron.{name}") for name in (old, MODULES.get(old, old)))
    same = {name: name for name in vars(now) if name[0] != "_" and f"{old}.{name}" not in MODULES}
    for old_name, name in (same | NAMES.get(old, {})).items():
        assert getattr(was, old_name) is getattr(now, name)
    assert not hasattr(was, "no_such_name")


@pytest.mark.slow
def test_old_modules_are_attributes_and_star_imports_work():
    code = """
import graphtron
from graphtron.files import *
from graphtron.lessons import *
print(graphtron.studies.graph_sweeps.sweep.__name__, graphtron.lessons.lesson.Lesson is Lesson, Reading.__name__)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["sweep", "True", "ParsedGraph"]
