"""Predict the missing labels of a graph, each with a confidence, and estimate how many are right."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from graphtron.classification import LabelPrediction, hide_labels, predict_labels
from graphtron.classification.checks import KNOWN_SHARE
from graphtron.classification.methods import TITLES
from graphtron.classification.prediction import METHOD
from graphtron.cli.flags import SEED, declare_settings
from graphtron.cli.inputs import chosen_graph, declare_graph, evident_label
from graphtron.cli.output import check_out, print_notes, print_table, write_out
from graphtron.errors import InputError
from graphtron.files.answers import read_answers
from graphtron.files.source import load
from graphtron.graphs import Graph
from graphtron.graphs.columns import holds_names, label_attribute, partly_labelled, usual_label
from graphtron.graphs.labels import read_labels
from graphtron.phrases import listed, quoted
from graphtron.workspace.label_tables import labels_csv

_KNOWN = replace(KNOWN_SHARE, default=1.0, help="Hide the other labels, to measure the true accuracy.")


def declare(parser: ArgumentParser) -> None:
    declare_graph(parser)
    add = parser.add_argument
    add("--label", metavar="COLUMN", help="the column of classes, blank where unknown (default: label)")
    add("--unlabelled", metavar="VALUE", help="a value that means no label, such as -1")
    add("--ignore", action="append", default=[], metavar="COLUMN", help="an attribute that must not be used")
    add("--answers", metavar="FILE", help="a table of checked nodes, with the columns id and label")
    declare_settings(parser, METHOD, _KNOWN, SEED)
    add("--out", metavar="FILE", help="write every node's label and confidence to this CSV file")


def execute(arguments: Namespace) -> None:
    check_out(arguments.out, (arguments.file, arguments.nodes, arguments.answers))
    graph = chosen_graph(arguments)
    column = _column(graph, arguments.label)
    truth = read_labels(graph, column, arguments.unlabelled)
    result = predict_labels(
        graph,
        hide_labels(graph, truth, arguments.known, arguments.seed),
        arguments.method,
        seed=arguments.seed,
        answers=read_answers(load(arguments.answers), graph) if arguments.answers else None,
        ignore=[column, *arguments.ignore],
    )
    if arguments.out:
        write_out(arguments.out, labels_csv(result))

    notes = [*graph.notes, *result.notes]
    if not arguments.label and column.casefold() != "label":
        notes.append(f"The classes come from {quoted(column)}. --label names another column.")
    if result.known.all():
        notes.append("Every node has a label, so there is nothing to predict. --known 0.2 hides all but a fifth.")
    elif not arguments.out:
        notes.append("--out FILE writes the predictions.")
    print_notes(notes)
    if arguments.json:
        print(json.dumps(_figures(result, result.accuracy(truth))))
    else:
        print_table(_rows(result, result.accuracy(truth)))


def _column(graph: Graph, named: str | None) -> str:
    if not named and usual_label(graph) is None and (column := partly_labelled(graph)):
        return column
    try:
        column = label_attribute(graph, named) if named else evident_label(graph)
    except InputError as error:
        raise InputError(str(error).replace(", or let --spectral split the graph in two", "")) from None
    if None not in graph.attributes[column] and holds_names(graph.attributes[column]):
        raise InputError(f"The column {quoted(column)} holds names, not classes. Name another with --label.")
    return column


def _figures(result: LabelPrediction, true_accuracy: float | None) -> dict[str, object]:
    estimate = result.estimated_accuracy
    return {
        "method": result.method,
        "classes": result.classes,
        "estimated_accuracy": estimate and estimate._asdict(),
        "true_accuracy": true_accuracy,
        "baseline": result.trust.baseline,
        "nodes": result.graph.node_count,
        "known": int(result.known.sum()),
        "undecided": int((result.codes < 0).sum()),
        "weights": result.weights,
        "to_check": list(map(str, result.to_check())),
        "disputed": list(map(str, result.disputed)),
    }


def _rows(result: LabelPrediction, true_accuracy: float | None) -> list[tuple[str, str]]:
    estimate, known, disputed = result.estimated_accuracy, int(result.known.sum()), result.disputed
    shares = ", ".join(f"{name} {share:.0%}" for name, share in result.weights.items())
    rows = {
        "Nodes": f"{known:,} known, {result.graph.node_count - known:,} to predict",
        "Classes": listed(result.classes, len(result.classes)),
        "Method": TITLES[result.method] + (f" ({shares})" if len(result.weights) > 1 else ""),
        "Estimated accuracy": "{:.1%} (95% interval: {:.1%} to {:.1%})".format(*estimate) if estimate else "unknown",
        "Commonest class": f"{result.trust.baseline:.1%} of the known labels",
        "True accuracy": "" if true_accuracy is None else f"{true_accuracy:.1%} on the hidden labels",
        "Check next": ", ".join(map(str, result.to_check())),
        "Possible mistakes": listed(map(str, disputed), len(disputed)),
    }
    return [(name, text) for name, text in rows.items() if text]
