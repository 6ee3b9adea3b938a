"""A guess that the data contradicts becomes a question, and the advice in a question works."""

import json
import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphtron import InputError, run
from graphtron.cli import main
from graphtron.files import Ambiguous
from graphtron.graphs.columns import usual_label
from tests.support.graph_files import notes_of, reading_of, spelled

PATH = "source,target\n0,1\n1,2\n2,3\n"
CONTACTS = [(11, 12), (12, 13), (11, 13), (13, 14), (11, 12), (14, 12)]


def with_its_guesses(*files, **choices):
    with pytest.raises(Ambiguous) as asked:
        reading_of(*files, **choices)
    return reading_of(*files, **{each.key: each.format(each.default) for each in asked.value.settings})


@pytest.mark.parametrize("time", ["13000000{}0", "{}", "1{}0", "{}.5", "2020-01-0{}"])
@pytest.mark.parametrize("rest", ["", " A B"])
def test_times_are_not_taken_for_nodes(time, rest):
    text = "".join(f"{time.format(at + 1)} {i} {j}{rest}\n" for at, (i, j) in enumerate(CONTACTS))
    edges = "11-12 11-13 12-13 12-14 13-14"
    assert spelled(with_its_guesses(text)) == spelled(reading_of(text, source="2", target="3")) == edges


def test_sorted_users_with_items_and_ratings_are_not_taken_for_times():
    rng = np.random.default_rng(0)
    text = "".join(f"{1000 + at // 3} {6 + rng.integers(40)} {1 + rng.integers(5)}\n" for at in range(30))
    assert "1000" in reading_of(text).arcs.nodes


def test_a_weighted_star_is_not_taken_for_times():
    assert reading_of("0 1 3\n0 2 1\n0 3 2\n0 4 9\n0 5 8\n0 6 1").graph().edge_count == 6


def test_two_kinds_of_node_that_share_ids():
    rows = "1,1\n1,2\n2,1\n"
    assert spelled(with_its_guesses("userId,movie_id\n" + rows)) == "movie 1-user 1 movie 1-user 2 movie 2-user 1"
    assert not reading_of("userId,movie_id\n" + rows, modes="two").directed
    assert spelled(reading_of("userId,movie_id\n" + rows, modes="one")) == "1-2"
    assert spelled(reading_of("user,item\nAna,1\nBo,1")) == "1-Ana 1-Bo"
    for header in ("buyer,thing\n", "follower_id,followee_id\n", ""):
        assert "--modes two" in notes_of(reading_of(header + rows))
        assert reading_of(header + rows, modes="two").graph().edge_count == 3
    assert spelled(with_its_guesses("1 0 1 0\n0 1 0 1", layout="matrix")) == (
        "column 1-row 1 column 2-row 2 column 3-row 1 column 4-row 2"
    )


def test_a_feature_is_not_taken_for_the_class_beside_a_column_of_words():
    graph = reading_of(PATH, "0 0 1 red\n1 1 0 red\n2 0 0 blue\n3 1 1 blue").graph()
    with pytest.raises(InputError, match='Name one of "column 4"'):
        run(graph)
    assert run(graph, usual_label(graph)).cut == 1
    assert run(reading_of(PATH, "0 0 Ana\n1 0 Bo\n2 1 Cy\n3 1 Di").graph()).cut == 1


@pytest.mark.parametrize("header", ["# index, smoker, team", "#index,smoker,team", "# a remark\n% who, smoker, team"])
def test_a_header_behind_a_comment_mark(header):
    table = header + "\n0,0,red\n1,1,red\n2,0,blue\n3,1,blue"
    assert list(reading_of(PATH, table).arcs.attributes) == ["smoker", "team"]


@pytest.mark.parametrize("comment", ["# node team", "# Made in May, by hand", "# The four of us"])
def test_a_table_of_two_columns_gives_labels_under_any_comment(comment):
    assert run(reading_of(PATH, comment + "\n0 x\n1 x\n2 y\n3 y").graph()).cut == 1


@pytest.mark.parametrize("table", ["0\n0\n1\n1", "label\n0\n0\n1\n1", "x\nx\ny\ny", "0\n1\n1\n1", "0,0\n0,1\n1,2\n1,3"])
def test_classes_are_not_taken_for_ids(table):
    assert run(reading_of("source,target\n2,3\n0,1\n1,2\n", table).graph()).cut == 1


def test_classes_without_ids_are_refused_where_the_nodes_have_names():
    with pytest.raises(InputError, match="it has no ids"):
        reading_of("a b\nb c\nc d", "0\n0\n1\n1")


def test_whole_numbers_written_with_a_point():
    assert spelled(reading_of("source,target\n1,2.0\n2,3.0\n3,nan")) == "1-2 2-3"
    assert spelled(reading_of("source,target\n1.0,1.1\n1,2.0")) == "1-2.0 1.0-1.1"
    assert reading_of("1 2\n2 3", "id,label\n3.0,x\n2.0,y\n1.0,y").arcs.nodes == ["3", "2", "1"]


CELLS = st.sampled_from([["0", "1"], ["1", "2", "3", "17"], ["0.5", "1.5", "2"], ["a", "b", "c"], ["100", "120"]])


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(CELLS, min_size=2, max_size=6), st.integers(2, 7), st.booleans(), st.randoms(use_true_random=False))
def test_a_layout_that_a_question_offers_is_not_refused(columns, count, headed, rng):
    rows = [list("uvwxyz"[: len(columns)])] * headed + [list(map(rng.choice, columns)) for _ in range(count)]
    text, offered = "\n".join(map(",".join, rows)), []
    try:
        assert reading_of(text).arcs.nodes
    except InputError as error:
        offered = re.findall(r"--layout (\w+)", str(error))
    for layout in offered:
        with suppress(Ambiguous):  # A further question is no refusal.
            assert reading_of(text, layout=layout).arcs.nodes


KNOWN_FAULTS = {  # The command, and the JSON keys or the words of a note or a message that it must give.
    "inspect utf8_edges.csv --nodes utf8_nodes.csv": {"nodes": 4},
    "run declared_ISO-8859-2.graphml --spectral": {"mistake_nodes": ["Łukasz", "Dvořák"]},
    "inspect nfd.graphml --nodes nfd_nodes.csv": {"nodes": 4},
    "run faint_edge.csv --nodes faint_edge_nodes.csv --learner perceptron --order random": {"mistakes": 2, "ties": 1},
    "run barbell.csv --nodes barbell.content": '--label, one of "column 7"',
    "run barbell.csv --nodes barbell_hash_header.csv --label team": {"cut": 1},
    "run barbell.csv --nodes barbell_one_column.txt": {"cut": 1},
    "run barbell.csv --nodes barbell_minus_one.csv --positive 1": "--unlabelled -1",
    "run barbell.csv --nodes barbell_minus_one.csv --unlabelled -1": {"cut": 0, "mistakes": 2},
    "inspect contacts_t_i_j.txt": "--source 2 --target 3",
    "inspect contacts_t_i_j_classes.txt": "--source 2 --target 3",
    "inspect contacts_t_i_j_classes.txt --source 2 --target 3": {"nodes": 6, "edges": 7},
    "inspect users_items.csv": "--modes two",
    "inspect users_items.csv --modes two": {"nodes": 6, "edges": 6},
    "inspect lone_node.sif": {"nodes": 7, "edges": 6},
    "inspect ring.metis.graph": "this is METIS",
    "inspect float_ids.csv": {"nodes": 4},
    "inspect signs.csv": "1 edge is negative",
    "inspect undirected_repeat.csv": "2 rows make 5",
    "inspect parallel_swapped.graphml": "2 rows make 5",
    "run nx_nan_label.graphml --label club": {"cut": 1},
    "run boolean.graphml": {"cut": 0},
    "run label_default.gexf": {"cut": 2},
    "run dynamic_order.gexf --label party --positive new": {"mistakes": 1},
    "run nx_attrs.net --label club": {"cut": 1},
    "inspect nx_lists.gml": '"tags"',
    "run errors.xlsx": 'Read as blank: "#N/A"',
    "inspect formulas.xlsx": "no stored value",
    "run merged.xlsx": "merged range",
    "inspect hidden.xlsx": {"nodes": 4},
    "inspect random_both_ways.csv": {"directed": False},
    "complete random_listed_once.csv --methods logistic --trials 1": "--undirected",
}


@pytest.mark.parametrize("command", KNOWN_FAULTS)
def test_files_that_were_once_misread(command, public_graphs, monkeypatch, capsys):
    monkeypatch.chdir(public_graphs / "inputs")
    main([*command.split(), "--json"])
    (out, error), expected = capsys.readouterr(), KNOWN_FAULTS[command]
    if isinstance(expected, dict):
        assert expected.items() <= json.loads(out).items()
    else:
        assert expected in error + " ".join(json.loads(out or "{}").get("notes", ()))
