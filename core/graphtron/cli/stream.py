"""Read one node from each line of standard input, and predict its label at once. Only mistakes are stored."""

import json
import sys
from argparse import ArgumentParser, Namespace

from graphtron.cli.learner_rows import mistake_kinds
from graphtron.cli.output import print_notes
from graphtron.cli.stream_lines import Line, read_line, sign_of
from graphtron.errors import InputError
from graphtron.graphs.classes import class_name
from graphtron.online.streaming import StreamingGraphtron
from graphtron.phrases import counted, figure, printable, quoted

LONGEST_LINE = 2**24  # Bytes.
_GUESSES = {1: "+1", -1: "-1", 0: "undecided"}


def declare(parser: ArgumentParser) -> None:
    parser.epilog = (
        "A line is NAME LABEL LINK LINK:WEIGHT …, with spaces, tabs, commas or semicolons between, such as "
        '`c +1 a b:0.5`; or JSON, such as {"node": "c", "label": 1, "links": {"a": 1, "b": 0.5}}. '
        "The label ? asks only for a prediction. Only links to earlier nodes count. "
        "Each answer is the name, the prediction and the outcome."
    )
    parser.add_argument("--positive", metavar="VALUE", help="the class that counts as +1, if labels are not +1 and -1")
    parser.add_argument("--json", action="store_true", help="print one JSON object on each line")


def execute(arguments: Namespace) -> None:
    learner, positives, warned = StreamingGraphtron(), 0, False
    positive = None if arguments.positive is None else class_name(arguments.positive) or ""
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print_notes([f"Type one node on each line, such as `c +1 a b:0.5`. End with {end}."])
    for number, data in enumerate(iter(lambda: sys.stdin.buffer.readline(LONGEST_LINE + 1), b""), start=1):
        try:
            if len(data) > LONGEST_LINE:
                raise InputError(f"It is longer than the limit of {LONGEST_LINE // 2**20} MB.")
            line = read_line(data)
            if line is None or (learner.steps == 0 and line.label.casefold() == "label"):  # A header.
                continue
            if line.doubt and not warned:
                print_notes([f"Line {number}: {line.doubt}"])
                warned = True
            sign = sign_of(line.label, positive) if line.label else 0
            positives += sign > 0
            print(_answer(learner, line, sign, arguments.json), flush=True)
        except InputError as error:
            raise InputError(f"Line {number}: {error}") from None
    if positive is not None and learner.steps and not positives:
        print_notes([f"No node had the class {quoted(positive)}, so every label counted as -1."])
    kinds = mistake_kinds(learner.mistakes, learner.ties)
    print(
        f"{counted(learner.steps, 'node')} asked, {counted(learner.mistakes, 'mistake')} remembered ({kinds}), "
        f"degree sum {figure(learner.degree_sum)}.",
        file=sys.stderr,
    )


def _answer(learner: StreamingGraphtron, line: Line, sign: int, as_json: bool) -> str:
    vote = learner.vote(line.node, line.links)
    guess = (vote > 0) - (vote < 0)
    outcome = str(learner.learn(line.node, sign, line.links)) if sign else "unlabelled"
    if not as_json:
        return f"{printable(line.node)}\t{_GUESSES[guess]}\t{outcome}"
    return json.dumps(
        {"node": line.node, "vote": vote, "prediction": guess, "outcome": outcome, "mistakes": learner.mistakes}
    )
