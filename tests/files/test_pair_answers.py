"""Tables of answers about pairs."""

import pytest

from graphtron.errors import InputError
from graphtron.files.known_pairs import read_known_pairs, read_pair_answers
from graphtron.files.source import File
from graphtron.workspace.completion_tables import pairs_to_check_csv

NODES = ("a", "b", "=c", "Zoë")


def read(text, directed=False, names=()):
    return read_pair_answers(File("answers.csv", text.encode()), NODES, directed, names)


def test_the_sheet_of_pairs_to_check_reads_back_once_it_is_partly_filled_in():
    rows = pairs_to_check_csv([("Zoë", "a", 0.9), ("a", "b", 0.5), ("b", "=c", 0.1)]).decode().splitlines()
    text = "\n".join(row + answer for row, answer in zip(rows, ["", "yes", "", "0"], strict=True))
    assert read(text) == {(0, 3): True, (1, 2): False}
    assert read(text, directed=True) == {(3, 0): True, (1, 2): False}
    assert read_known_pairs(File("list.csv", text.encode()), NODES) == {("Zoë", "a"): True, ("b", "=c"): False}


def test_a_node_may_be_called_by_its_shown_name():
    assert read("Node A;Node B;present\nAnn;b;TRUE", names=("Ann", "Bo", "Cy", "Zo")) == {(0, 1): True}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("source,target,answer\na,b,1\nb,a,0", 'row 3: "b"–"a" is listed both as present and as absent. The graph is'),
        ("source,target,answer\na,b,\n", 'the column "answer" is blank'),
        ("source,target,answer\na,z,1", 'row 2: "z" is not a node'),
        ("source,target,answer\na,a,1", '"a" is paired with itself'),
        ("source,target,answer\na,b,0.7", 'row 2: answer is "0.7"'),
        ("source,target,score,rank\na,b,1,1", 'there is no column "present"'),
    ],
)
def test_a_bad_table_names_its_fault(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_blank_in_a_plain_list_of_known_pairs_is_not_guessed_at():
    with pytest.raises(InputError, match="row 3: present is"):
        read_known_pairs(File("list.csv", b"source,target,present\na,b,x\nb,a,"), NODES)
