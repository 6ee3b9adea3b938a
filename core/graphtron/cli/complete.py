"""Predict a graph's unknown edges, or score the methods on random splits of it."""

import json
from argparse import ArgumentParser, Namespace

from graphtron.cli.flags import SEED, WORKERS, declare_settings
from graphtron.cli.inputs import chosen_file, chosen_reading, declare_graph, graph_settings
from graphtron.cli.long_runs import declare_record, declare_scheduler, resumable
from graphtron.cli.output import check_out, print_columns, print_notes, print_table, write_out
from graphtron.cli.progress import progress_bar
from graphtron.completion import (
    Comparison,
    Completion,
    Network,
    Options,
    Problem,
    Truth,
    compare,
    complete,
    estimate_precision,
    generate_network,
)
from graphtron.completion.generators import NETWORKS
from graphtron.completion.learners import METHODS
from graphtron.completion.learners.contract import OPTIONS
from graphtron.completion.metrics import TITLES
from graphtron.completion.result import degrees_for
from graphtron.completion.splits import SHARE, SPLIT
from graphtron.completion.trials import TRIALS, Score
from graphtron.errors import InputError, look_up
from graphtron.jobs import part_of
from graphtron.phrases import counted
from graphtron.studies.knowledge import column_named, from_column, from_pair_list, network_of, scoring_note
from graphtron.workspace.completion_tables import comparison_csv, mean_and_spread, predicted_edges_csv

_FOR_TRIALS = "logistic,svm,dxg,boosted"
_SHOWN_EDGES = 10


def declare(parser: ArgumentParser) -> None:
    declare_graph(parser, NETWORKS)
    parser.add_argument("--undirected", action="store_true", help="take each row as an edge, not as an arc")
    parser.add_argument("--ignore", action="append", default=[], metavar="COLUMN", help="do not learn from this column")
    methods = f"of {', '.join(METHODS)}; or all (default: {_FOR_TRIALS}, or boosted where you say what is known)"
    parser.add_argument("--methods", metavar="A,B", help=methods)
    known = parser.add_mutually_exclusive_group()
    known.add_argument("--observed", metavar="COLUMN", help="every pair among the nodes marked 1 is known")
    known.add_argument("--respondents", metavar="COLUMN", help="every pair from a node marked 1 is known")
    known.add_argument("--pairs", metavar="FILE", help="the known pairs: source, target, present (1 or 0)")
    parser.add_argument("--unscored", action="store_true", help="ignore edges outside the known pairs; do not score")
    parser.add_argument("--out", metavar="FILE", help="write the predicted edges, or the table of trials, as CSV")
    declare_record(parser)
    declare_scheduler(parser)
    declare_settings(parser, SEED, TRIALS, SHARE, SPLIT, WORKERS, *OPTIONS)


def execute(arguments: Namespace) -> None:
    options = Options(seed=arguments.seed, **{setting.key: getattr(arguments, setting.key) for setting in OPTIONS})
    check_out(arguments.out, (arguments.file, arguments.nodes, arguments.pairs))
    is_one_fit = arguments.observed or arguments.respondents or arguments.pairs
    if is_one_fit and (arguments.record or arguments.scheduler is not None):
        raise InputError("--scheduler and --record go with trials. Where you say what is known, there are none.")
    network = _network(arguments)
    print_notes(network.notes)
    if column := arguments.observed or arguments.respondents:
        _predict(arguments, *from_column(network, column, whole_rows=bool(arguments.respondents)), options)
    elif arguments.pairs:
        _predict(arguments, *from_pair_list(network, arguments.pairs), options)
    else:
        _run_trials(arguments, network, options)


def _network(arguments: Namespace) -> Network:
    if arguments.graph and arguments.undirected:
        raise InputError("--undirected goes with a file. A built-in graph is directed or not as it is made.")
    if arguments.graph:
        network = generate_network(arguments.graph, **graph_settings(arguments))
    else:
        network = network_of(chosen_reading(arguments, chosen_file(arguments)), directed=not arguments.undirected)
    return network.without([column_named(network, name) for name in arguments.ignore])


def _methods(arguments: Namespace, default: str) -> list[str]:
    text = arguments.methods or default
    names = list(METHODS) if text == "all" else list(dict.fromkeys(name.strip() for name in text.split(",")))
    for name in names:
        look_up(METHODS, name, "method")
    return names


def _run_trials(arguments: Namespace, network: Network, options: Options) -> None:
    methods = _with_baseline(arguments, _methods(arguments, _FOR_TRIALS))
    design = {"share": arguments.share, "by": arguments.split, "workers": arguments.workers}
    design |= {"seed": options.seed, "options": options, "scheduler": arguments.scheduler}
    with resumable(arguments, (arguments.file, arguments.nodes)) as record:
        with progress_bar("Trials", delay=0) as progress:
            comparison = compare(network, methods, arguments.trials, progress=progress, record=record, **design)
        any_ran = any(comparison.seconds(method).trials for method in methods)
        if any_ran and arguments.out:
            write_out(arguments.out, comparison_csv(comparison))
    if not any_ran:
        raise InputError(f"No trial could run. {comparison.notes[0].partition('. ')[2]}")
    print_notes(comparison.notes)
    for method in methods:
        if stopped := comparison.unconverged(method):
            print_notes([f"{method} stopped unconverged in {counted(stopped, 'trial')}."])
    _print_comparison(arguments, comparison)


def _predict(arguments: Namespace, problem: Problem, truth: Truth | None, options: Options) -> None:
    methods = _methods(arguments, "boosted")
    truth = None if arguments.unscored else truth
    if truth is not None:
        print_notes([f"{scoring_note(problem, truth)} If it is not, add --unscored."])
    if len(methods) > 1 and (arguments.out or truth is None):
        raise InputError("A list of predicted edges comes from one method. Name just one with --methods.")
    problem.check_learnable()
    results = {}
    shown = _with_baseline(arguments, methods)
    with progress_bar("Learning", delay=0) as progress:
        for done, method in enumerate(shown):
            report = part_of(progress, done / len(shown), (done + 1) / len(shown))
            results[method] = complete(problem, method, options, degrees=degrees_for(method, truth), progress=report)
    print_notes(note for result in results.values() for note in result.notes)
    first = results[methods[0]]
    if arguments.out:
        write_out(arguments.out, predicted_edges_csv(first))
    if truth is not None or arguments.json:
        _print_comparison(arguments, Comparison({name: {0: _score(each, truth)} for name, each in results.items()}))
    else:
        _print_predictions(first, options)


def _with_baseline(arguments: Namespace, methods: list[str]) -> list[str]:
    """A table for people always shows what predicting nothing scores."""
    return methods if arguments.json or "empty" in methods else ["empty", *methods]


def _score(result: Completion, truth: Truth | None) -> Score:
    unscored = dict.fromkeys(TITLES) | {"predicted_edges": len(result.edges())}
    return Score(unscored if truth is None else result.metrics(truth), result.seconds)


def _print_comparison(arguments: Namespace, comparison: Comparison) -> None:
    summaries = {name: {metric: comparison.summary(name, metric) for metric in TITLES} for name in comparison.scores}
    if arguments.json:
        methods = {
            name: {metric: {"mean": s.mean, "std": s.std} for metric, s in row.items()}
            for name, row in summaries.items()
        }
        print(json.dumps({"methods": methods}))
    else:
        rows = [
            [name, *(mean_and_spread(metric, summary) for metric, summary in row.items())]
            for name, row in summaries.items()
        ]
        print_columns([["Method", *TITLES.values()], *rows])


def _print_predictions(result: Completion, options: Options) -> None:
    edges = result.edges()
    with progress_bar("Checking on hold-outs", delay=0) as progress:
        estimate = estimate_precision(result.problem, result.method, len(edges), options, progress)
    print(f"{counted(len(edges), 'edge')} predicted. The best come first; --out writes them all.")
    print_table((f"{source} -> {target}", f"{score:.3f}") for source, target, score in edges[:_SHOWN_EDGES])
    if estimate is None:
        print("Too little is known to estimate how many of them are right.")
        return
    for rank in sorted({min(rank, len(edges)) for rank in (20, 100, len(edges))}):
        print(f"Estimate from hold-outs: about {estimate.precision[rank - 1]:.0%} of the first {rank:,} are real.")
