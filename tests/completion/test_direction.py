"""No way of listing a random graph lets a method beat chance without a warning."""

import io
import json

import networkx as nx
import numpy as np
import pytest

from graphtron import InputWarning
from graphtron.cli import main
from graphtron.completion import Network, Options, complete, split
from graphtron.completion.learners import METHODS
from graphtron.studies import read_network


def listings(seed, size=60, count=400):
    rng = np.random.default_rng(seed)
    low = np.array(nx.gnm_random_graph(size, count, seed=seed).edges)
    either = rng.permuted(low, axis=1)
    return {
        "both ways": [*low, *low[:, ::-1]],
        "from the lower id": low,
        "from the higher id": low[:, ::-1],
        "from the lower id as text": [sorted(map(str, pair)) for pair in low],
        "in the order of other names": rng.permutation(size)[low],
        "nearly all from the lower id": [*low[:-20], *low[-20:, ::-1]],
        "in another order, with a few returned": rng.permutation(size)[np.vstack([low, low[::50, ::-1]])],
        "in another order, with a few turned": rng.permutation(size)[np.vstack([low[20:], low[:20, ::-1]])],
        "from either end": either,
        "a third both ways": [*either, *either[::3, ::-1]],
        "all but one both ways": [*low, *low[1:, ::-1]],
        "truly directed": nx.gnm_random_graph(size, count, seed=seed, directed=True).edges,
    }


def text_of(rows):
    return "source,target\n" + "".join(f"{source},{target}\n" for source, target in rows)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::graphtron.InputWarning")
@pytest.mark.parametrize("by", ["nodes", "rows", "pairs"])
@pytest.mark.parametrize("listing", listings(0))
@pytest.mark.parametrize("directed", [None, True, False])
def test_no_method_beats_chance_without_a_warning(listing, by, directed):
    splits = [
        split(read_network(io.StringIO(text_of(listings(seed)[listing])), directed=directed), 0.6, by, seed)
        for seed in (1, 2)
    ]
    if all(problem.notes for problem, _ in splits):
        assert listing != "truly directed" and splits[0][0].directed
        assert set(splits[0][0].notes) <= set(complete(splits[0][0], "empty").notes)
        return
    # Read as undirected, all listings are one graph, so one of them stands for the rest with the slower methods.
    every = splits[0][0].directed or (listing, directed) == ("both ways", None)
    for method in (name for name in METHODS if not METHODS[name].needs_degrees) if every else ["logistic"]:
        aucs = [complete(problem, method, Options(iterations=10)).metrics(truth)["auc"] for problem, truth in splits]
        assert np.mean(aucs) < 0.5 + 3 * chance_error(splits), method


def chance_error(splits):
    """The standard error of the mean AUC of random scores (Mann and Whitney)."""
    hidden = [truth.edges[problem.once(problem.unknown)] for problem, truth in splits]
    return sum((len(real) + 1) / (12 * real.sum() * (~real).sum()) for real in hidden) ** 0.5 / len(hidden)


def test_the_library_warns_unless_it_is_told():
    text = text_of(listings(0)["from the lower id"])
    with pytest.warns(InputWarning, match="lower id.*--undirected"):
        read_network(io.StringIO(text))
    assert read_network(io.StringIO(text), directed=True).directed
    mutual = nx.karate_club_graph().to_directed()
    assert not Network.from_networkx(mutual).directed and Network.from_networkx(mutual, directed=True).directed


@pytest.mark.slow
def test_the_command_reads_a_mirrored_list_as_undirected_unless_it_is_told(write, capsys):
    command = ["complete", str(write("e.csv", text_of(listings(0)["both ways"]))), "--json", "--trials", "1"]
    command += ["--split", "pairs", "--share", "0.8", "--methods", "boosted"]
    for flags, (low, high), note in (([], (0.4, 0.6), "undirected"), (["--directed"], (0.9, 1), "copying the reverse")):
        assert main(command + flags) == 0
        out, error = capsys.readouterr()
        assert low < json.loads(out)["methods"]["boosted"]["auc"]["mean"] <= high and note in error
