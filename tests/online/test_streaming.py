import io
import json
import subprocess
import sys
import weakref

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

from graphtron import Graph, InputError, run
from graphtron.cli import main, stream
from graphtron.graphs import Arcs
from graphtron.loops import WORTH_COMPILING
from graphtron.online import LEARNERS, StreamingGraphtron
from tests.support.reference import as_graph, problems


@settings(max_examples=60)
@given(problems(labels=(1, -1, 1, -1, 0)))
def test_streaming_equals_run(problem):
    a, y, order = problem
    trace = run(as_graph(a), [label or None for label in y], order)
    for learner, links in (
        (StreamingGraphtron(), lambda i: dict(enumerate(a[i]))),
        (StreamingGraphtron(lambda i, j: a[i][j]), lambda i: None),
    ):
        for step in trace:
            assert learner.vote(step.node, links(step.node)) == pytest.approx(step.vote, rel=1e-12, abs=0)
            assert learner.predict(step.node, links(step.node)) == step.prediction
            assert learner.learn(step.node, step.truth, links(step.node)) == step.outcome
        assert learner.memory == tuple((node, y[node]) for node in trace.mistake_nodes)
        assert (learner.ties, learner.degree_sum) == (trace.ties, pytest.approx(trace.degree_sum))
        assert {node: learner.predict(node, links(node)) for node in trace.unlabelled} == trace.unlabelled


def test_streaming_equals_a_run_that_is_large_enough_to_be_compiled():
    rng, learner = np.random.default_rng(0), StreamingGraphtron()
    ends = rng.integers(WORTH_COMPILING - 3000, WORTH_COMPILING, (2, 9000))
    graph, y = Graph(Arcs(range(WORTH_COMPILING), *ends)), rng.choice([1, -1], WORTH_COMPILING)
    order, (starts, neighbours, _) = rng.permutation(np.unique(ends)), graph.rows
    answer = LEARNERS["graphtron"].ready(graph, runs=100)  # So many that it is compiled.
    for node, vote in zip(order.tolist(), answer(y.astype(np.int8), order).votes, strict=True):
        links = neighbours[starts[node] : starts[node + 1]].tolist()
        assert learner.vote(node, links) == vote
        learner.learn(node, y[node], links)


def test_networkx_neighbours_serve_as_links():
    club, learner = nx.karate_club_graph(), StreamingGraphtron()
    trace = run(Graph.from_networkx(club), "club", "random")
    assert [learner.learn(step.node, step.truth, club[step.node]) for step in trace] == list(trace.outcomes)


def test_a_node_that_was_answered_rightly_is_let_go():
    learner, seen = StreamingGraphtron(lambda x, other: 1 / (1 + abs(x[0] - other[0]))), []
    for x in np.random.default_rng(0).choice([-2.0, 2.0], 500):
        point = np.array([x])
        seen.append(weakref.ref(point))
        learner.learn(point, int(np.sign(x)))
    del point
    assert sum(alive() is not None for alive in seen) == learner.mistakes == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("b", 0), "must be the number"), (("b", 1, "a"), "list of nodes"), (("b", 1, {"a": -1}), "from 0 to")],
)
def test_a_refused_call_changes_nothing(arguments, cause):
    learner = StreamingGraphtron()
    learner.learn("a", 1)
    with pytest.raises(InputError, match=cause):
        learner.learn(*arguments)
    assert (learner.steps, learner.memory) == (1, (("a", 1),))


@pytest.fixture
def streamed(monkeypatch, capsys):
    def streamed(text, *flags):
        data = text if isinstance(text, bytes) else text.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return main(["stream", *flags]), *capsys.readouterr()

    return streamed


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("a +1\nb +1 a\nc -1 a:0.5 b\nd ? c a:0.2\n", ()),
        ("\ufeffid,label,links\r\na,1,,\r\n\r\nb, 1.0, a, a\r\n# so far\r\nc,−1,a:.5,b\r\nd,,c,a:2e-1", ()),
        ('a\tyes\tb\tc:0.5\nb;yes;a\n"c"  no  a:0.5 "e f"\nd\t\tc\ta:0.2\n', ("--positive", "yes")),
        ('{"node":"a","label":1}\nb + a\n{"node":"c","label":-1,"links":{"a":0.5}}\n{"node":"d","links":["c"]}', ()),
    ],
)
def test_the_command_reads_lines_as_people_write_them(streamed, text, flags):
    assert streamed(text, *flags) == (
        0,
        "a\tundecided\ttie\nb\t+1\tcorrect\nc\t+1\twrong vote\nd\t-1\tunlabelled\n",
        "3 nodes asked, 2 mistakes remembered (1 tie, 1 wrong vote), degree sum 1.\n",
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"b", "has no label"),
        (b"b 0 a", "--positive"),
        (b"b 1 a:heavy", "not a number"),
        (b"b 1 z:-2", "from 0 to"),
        (b"b 1 a:nan", "from 0 to"),
        (b"b 1 a:1 a:2", "twice"),
        (b"b 1 a:0,5", "one kind of separator"),
        (b"http://b 1", "write JSON"),
        (b"a -1", "asked once"),
        (b'"b 1', "cannot be split"),
        (b"\xff 1", "not UTF-8"),
        (b'{"node": "b"', "not valid JSON"),
        (b'{"node": "b", "link": ["a"]}', 'key "link"'),
        (b'{"node": "b", "links": [["a", 1]]}', "wrong kind"),
        (b'{"node": "b", "links": {"a": {"w": 2}}}', "wrong kind"),
        (b"b 1" + b" a" * 60, "longer than the limit"),
    ],
)
def test_a_bad_line_is_named_by_its_number(streamed, monkeypatch, line, cause):
    monkeypatch.setattr(stream, "LONGEST_LINE", 100)
    status, out, err = streamed(b"a 1\n\n" + line + b"\nc 1\n")
    assert (status, out) == (2, "a\tundecided\ttie\n")
    assert err.startswith("graphtron: Line 3: ") and cause in err


def test_a_doubtful_reading_is_pointed_out(streamed):
    assert 'Line 2: "1,2" is read as one name' in streamed("1\t1\n3\t1\t1,2\n")[2]
    assert 'No node had the class "Spam"' in streamed("a spam\n", "--positive", "Spam")[2]


def test_each_answer_comes_before_the_next_line_is_sent():
    command = [sys.executable, "-m", "graphtron", "stream", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for line, vote, outcome in (("a -1", 0, "tie"), ("b -1 a:2", -2, "correct")):
            print(line, file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            assert (answer["vote"], answer["outcome"], answer["mistakes"]) == (vote, outcome, 1)
    assert process.returncode == 0
