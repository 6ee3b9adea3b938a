"""Predict a graph's unknown edges, or score the methods on random splits of it."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from graphtron.cli.flags import SEED, WORKERS, declare_settings, is_given
from graphtron.cli.inputs import chosen_file, declare_graph, graph_settings, parsed_file
from graphtron.cli.long_runs import declare_record, declare_scheduler, resumable
from graphtron.cli.output import check_out, print_columns, print_notes, print_table, progress_bar, write_out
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
from graphtron.completion.attributes import has_usable_attributes
from graphtron.completion.estimate import why_no_estimate
from graphtron.completion.generators import NETWORKS
from graphtron.completion.inputs import (
    are_stray,
    from_column,
    from_edges,
    from_pair_list,
    guess_known,
    network_of,
    only_present,
    outside_note,
)
from graphtron.completion.learners import ALL_METHODS, METHODS
from graphtron.completion.learners.contract import OPTIONS
from graphtron.completion.result import degrees_for
from graphtron.completion.scores import TRIALS, Estimate, Score
from graphtron.completion.splits import SHARE, SPLIT
from graphtron.errors import InputError, look_up
from graphtron.files.source import File, load
from graphtron.jobs import part_of
from graphtron.metrics import TITLES, mean_and_spread
from graphtron.phrases import counted, printable
from graphtron.workspace.completion_tables import comparison_csv, predicted_edges_csv

_FOR_TRIALS = "logistic,svm,dxg,boosted"
_SHOWN_EDGES = 10
_SOURCES = "source"


def declare(parser: ArgumentParser) -> None:
    declare_graph(parser, NETWORKS)
    direction = parser.add_mutually_exclusive_group()
    direction.add_argument("--undirected", action="store_true", help="read each row as an undirected edge")
    direction.add_argument("--directed", action="store_true", help="read rows as directed, even if all go both ways")
    add = parser.add_argument
    add("--ignore", action="append", default=[], metavar="COLUMN", help="do not learn from this column")
    add("--category", action="append", default=[], metavar="COLUMN", help="this column's numbers are category codes")
    methods = f"{', '.join(METHODS)} or all (default: {_FOR_TRIALS} for trials, and boosted for predictions)"
    add("--methods", metavar="A,B", help=methods)
    known = parser.add_mutually_exclusive_group()
    known.add_argument("--observed", metavar="COLUMN", help="every pair among the nodes marked 1 is known")
    respondents = f"every pair that starts at a node marked 1 is known; '{_SOURCES}' marks the sources in FILE"
    known.add_argument("--respondents", metavar="COLUMN", help=respondents)
    add("--pairs", metavar="FILE", help="a table of known pairs, with the columns source, target, present (1 or 0)")
    outside = parser.add_mutually_exclusive_group()
    outside.add_argument("--unscored", action="store_true", help="ignore edges outside the known pairs; do not score")
    outside.add_argument("--scored", action="store_true", help="always score on the edges outside the known pairs")
    add("--out", metavar="FILE", help="write the predicted edges, or the table of trials, as CSV")
    declare_record(parser)
    declare_scheduler(parser)
    declare_settings(parser, SEED, TRIALS, SHARE, SPLIT, WORKERS, *OPTIONS)


def execute(arguments: Namespace) -> None:
    options = Options(seed=arguments.seed, **{setting.key: getattr(arguments, setting.key) for setting in OPTIONS})
    check_out(arguments.out, (arguments.file, arguments.nodes, arguments.pairs))
    is_one_fit = arguments.observed or arguments.respondents or arguments.pairs
    if is_one_fit and (arguments.record or arguments.scheduler is not None):
        raise InputError("--scheduler and --record go with trials, not with --observed, --respondents or --pairs.")
    pairs = load(arguments.pairs) if arguments.pairs else None
    network = _network(arguments, pairs)
    print_notes(network.notes)
    if arguments.respondents == _SOURCES and _SOURCES not in map(str.casefold, network.attributes):
        _predict(arguments, *from_edges(network, True, pairs), options)
    elif column := arguments.observed or arguments.respondents:
        _predict(arguments, *from_column(network, column, bool(arguments.respondents), pairs), options)
    elif pairs:
        _predict(arguments, *from_pair_list(network, pairs), options)
    else:
        _run_trials(arguments, network, options)


def _network(arguments: Namespace, pairs: File | None) -> Network:
    if arguments.graph and (arguments.undirected or arguments.directed):
        flag = "--directed" if arguments.directed else "--undirected"
        raise InputError(f"{flag} goes with a file. A built-in graph has its own direction.")
    if arguments.graph:
        network = generate_network(arguments.graph, **graph_settings(arguments))
    else:
        parsed = parsed_file(arguments, file := chosen_file(arguments))
        if pairs and pairs.data == file.data:
            parsed = only_present(parsed, pairs)
        directed = arguments.directed if arguments.directed or arguments.undirected else None
        network = replace(network_of(parsed, directed), title=file.name)
    return network.with_categories(arguments.category).without(map(network.column, arguments.ignore))


def _methods(arguments: Namespace, default: str) -> list[str]:
    text = arguments.methods or default
    names = list(METHODS) if text == "all" else list(dict.fromkeys(name.strip() for name in text.split(",")))
    for name in names:
        look_up(ALL_METHODS, name, "method")
    return names


def _run_trials(arguments: Namespace, network: Network, options: Options) -> None:
    methods = _with_baseline(arguments, _methods(arguments, _FOR_TRIALS))
    design = {"share": arguments.share, "by": _split_to_learn(arguments, network), "workers": arguments.workers or None}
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


def _split_to_learn(arguments: Namespace, network: Network) -> str:
    """The split, with notes on what trials cannot do for this graph."""
    by, notes = arguments.split, []
    if guess := None if arguments.graph else guess_known(network):
        flag = "--observed" if guess.pattern == "nodes" else "--respondents"
        notes.append(
            f"{guess.reason}, as in a survey. Trials assume that the whole graph is known. "
            f"If it is not, predict the rest ({flag} {guess.column or _SOURCES})."
        )
    elif arguments.count and arguments.out:
        notes.append(
            "These are trials on random splits, and --out gets their table. To rank missing links, say what is known: "
            "`graphtron complete` with --respondents, --observed or --pairs."
        )
    if not is_given(arguments, SPLIT) and not has_usable_attributes(network.attributes):
        by = "pairs"
        notes.append("Without attributes all hidden nodes look the same, so random pairs are hidden (--split pairs).")
    print_notes(notes)
    return str(by)


def _predict(arguments: Namespace, problem: Problem, truth: Truth | None, options: Options) -> None:
    methods = _methods(arguments, "boosted")
    if truth is not None and not arguments.unscored:
        # Several methods, or the oracle, are of use only with scores.
        needs_scores = arguments.scored or len(methods) > 1 or METHODS[methods[0]].needs_degrees
        scored = needs_scores or not are_stray(problem, truth)
        advice = "If it is not, add --unscored." if scored else "If the file has all of them, add --scored."
        print_notes([f"{outside_note(problem, truth, scored)} {advice}"])
        truth = truth if scored else None
    elif arguments.unscored:
        truth = None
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
    first, estimate = results[methods[0]], None
    if not METHODS[first.method].needs_degrees and (arguments.out or (truth is None and not arguments.json)):
        with progress_bar("Checking on hold-outs", delay=0) as progress:
            estimate = estimate_precision(problem, first.method, len(first.edges()), options, progress)
    if arguments.out:
        write_out(arguments.out, predicted_edges_csv(first, estimate))
    if truth is not None or arguments.json:
        _print_comparison(arguments, Comparison({name: {0: _score(each, truth)} for name, each in results.items()}))
    else:
        _print_predictions(first, estimate)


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


def _print_predictions(result: Completion, estimate: Estimate | None) -> None:
    edges = result.edges()
    print(f"{counted(len(edges), 'edge')} predicted. The best come first; --out writes them all.")
    print_table((f"{source} -> {target}", f"{score:.4g}") for source, target, score in edges[:_SHOWN_EDGES])
    if estimate is None:
        print(printable(why_no_estimate(result.problem, result.method)))
        return
    for rank in sorted({min(rank, len(edges)) for rank in (20, 100, len(edges))}):
        print(f"Estimate from hold-outs: about {estimate.precision[rank - 1]:.0%} of the first {rank:,} are real.")
    print("This is true only if the unknown pairs are like the known ones.")
