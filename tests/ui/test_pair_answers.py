"""Answers about pairs, in the address."""

from itertools import combinations

import pytest

from graphtron.files.source import File
from ui.state.pair_answers import PairAnswers
from ui.state.url_state import UrlState


def answers_of(url, edges=(1, 2), directed=False):
    return PairAnswers.read(url, [edges], 100, directed)


def test_steps_come_back_from_the_address_and_are_undone_one_by_one():
    url = UrlState()
    for step in ({(9, 4): True}, {(4, 9): True}, {(4, 9): False, (1, 2): True}):
        answers_of(url).add(step)
    assert url.peek("answers").partition(";")[2] == "4-9:1;4-9:0,1-2:1"
    assert answers_of(url).by_pair == {(4, 9): False, (1, 2): True}
    assert answers_of(url, edges=(1, 3)).by_pair == answers_of(url, directed=True).by_pair == {}
    answers_of(url).keep(1)
    assert answers_of(url).by_pair == {(4, 9): True}


@pytest.mark.parametrize("entry", ["4-9", "4-9:", "4-9:2", "4-4:1", "4-100:1", "-4-9:1", "4:1", "4-9:1,"])
def test_a_damaged_entry_is_reported(entry):
    url = UrlState()
    url.update({"answers": f"{answers_of(url).tag};{entry}"})
    assert answers_of(url).by_pair == {}
    assert "damaged" in url.problems[0]


def test_a_file_is_one_step_and_a_bad_file_keeps_the_others():
    url, pairs = UrlState(), list(combinations(range(100), 2))
    table = "source,target,present\n" + "\n".join(f"{k},{j},{j % 2}" for j, k in pairs)
    answers_of(url).add_file(File("many.csv", table.encode()), range(100))
    answers_of(url).add_file(File("bad.csv", b"source,target,present\n1,200,1"), range(100))
    assert answers_of(url).steps == [{(j, k): j % 2 == 1 for j, k in pairs}]
    assert url.problems == ['bad.csv, row 2: "200" is not a node of this graph. Your other answers are kept.']
