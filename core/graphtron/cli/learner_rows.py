"""How commands print a learner's mistakes and bound. 4·cut bounds only Graphtron's degree sum."""

from graphtron.online import LEARNERS, Trace
from graphtron.online.learners import GRAPHTRON
from graphtron.phrases import counted, figure


def mistake_kinds(mistakes: int, ties: int) -> str:
    return f"{counted(ties, 'tie')}, {counted(mistakes - ties, 'wrong vote')}"


def mistakes_among_asked(trace: Trace) -> str:
    return f"{trace.mistakes:,} of {len(trace):,} asked ({mistake_kinds(trace.mistakes, trace.ties)})"


def learner_rows(trace: Trace) -> list[tuple[str, str]]:
    mistakes = mistakes_among_asked(trace)
    if trace.learner == GRAPHTRON:
        return [
            ("Bound (4·cut)", figure(trace.bound)),
            ("Degree sum", f"{figure(trace.degree_sum)} (slack {figure(trace.slack)})"),
            ("Mistakes", f"{mistakes}; the bound does not limit this count"),
        ]
    bound = trace.mistake_bound
    return [
        ("Learner", LEARNERS[trace.learner].title),
        ("Mistakes", mistakes),
        ("Mistake bound", f"{bound[1]} = {figure(round(bound[0], 2))}" if bound else "none"),
        ("Remembered", "unknown" if trace.remembered is None else counted(trace.remembered, "label")),
    ]


def learner_figures(trace: Trace) -> dict[str, object]:
    """The keys that other learners add to the JSON."""
    if trace.learner == GRAPHTRON:
        return {}
    bound = trace.mistake_bound
    return {"learner": trace.learner, "remembered": trace.remembered, "mistake_bound": bound and bound[0]}
