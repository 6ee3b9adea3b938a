"""Scripts and lessons that users have saved. If one of these fails, mend the code and not the saved files."""

import json
import re
from pathlib import Path

import pytest

from graphtron.teaching.lessons import read_lesson
from tests.support.scripts import printed_by

SAVED = Path(__file__).parent / "saved"
PRINTED, ANSWERS = (json.loads((SAVED / part / "expected.json").read_text()) for part in ("scripts", "lessons"))


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", text)]


@pytest.mark.slow
@pytest.mark.parametrize("name", PRINTED)
def test_a_saved_script_prints_its_figures_in_order(name):
    """Times are left out of the expected figures, and a release may print more."""
    printed = iter(numbers_in(printed_by(SAVED / "scripts" / name)))
    for figure in PRINTED[name]:
        assert pytest.approx(figure, rel=1e-5) in printed


@pytest.mark.slow
@pytest.mark.parametrize("name", ANSWERS)
def test_a_saved_lesson_holds_its_claims_and_gives_its_answers(name):
    slides = read_lesson(SAVED / "lessons" / name).slides()
    assert [slide.quiz.options[slide.quiz.right] for slide in slides] == ANSWERS[name]
