"""The methods. To add one, write a function (problem, options, progress) → `Fit` and give it a line below."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from threadpoolctl import threadpool_limits

from graphtron.completion.learners.contract import Fit, Options
from graphtron.completion.learners.independent import empty, logistic, svm
from graphtron.completion.learners.structural import by_baseline
from graphtron.completion.learners.structured import cutting_plane, perceptron, signal_is_weak
from graphtron.completion.model import MaxMarginModel
from graphtron.completion.problem import Degrees, Problem
from graphtron.completion.ranking.baselines import BASELINES
from graphtron.jobs import Progress


@dataclass(frozen=True)
class Method:
    title: str
    summary: str
    learn: Callable[..., Fit]
    panel: str = ""  # Its letter in the paper's Figure 1 and Table 1.
    needs_degrees: bool = False


def _dxg(
    problem: Problem, options: Options, progress: Progress, degrees: Degrees | None = None, transductive: bool = True
) -> Fit:
    from graphtron.completion.learners.dxg import dxg  # It loads numba.

    return dxg(
        MaxMarginModel(problem, transductive, degrees, thin=degrees is None and signal_is_weak(problem)),
        options,
        progress,
    )


def _dxg_inductive(problem: Problem, options: Options, progress: Progress) -> Fit:
    return _dxg(problem, options, progress, transductive=False)


def _perceptron(problem: Problem, options: Options, progress: Progress) -> Fit:
    return perceptron(MaxMarginModel(problem, transductive=True), options, progress)


def _cutting_plane(problem: Problem, options: Options, progress: Progress) -> Fit:
    return cutting_plane(MaxMarginModel(problem, transductive=True, thin=signal_is_weak(problem)), options, progress)


def _boosted(problem: Problem, options: Options, progress: Progress) -> Fit:
    from graphtron.completion.learners.boosted import boosted  # It loads scikit-learn.

    # OpenMP's idle threads spin, so beside a browser or another job several threads are far slower than one.
    with threadpool_limits(1, "openmp"):
        return boosted(problem, options, progress)


METHODS = {
    "empty": Method("No edges", "Predicts no edge at all: the baseline.", empty),
    "logistic": Method("Logistic", "Logistic regression on each pair alone.", logistic),
    "svm": Method("SVM", "A linear SVM on each pair alone. It ignores degrees.", svm, "c"),
    "dxg-inductive": Method(
        "DXG, inductive", "Scores edges and degrees, but learns on the observed pairs only.", _dxg_inductive, "d"
    ),
    "perceptron": Method(
        "Perceptron", "An averaged perceptron that fills in the hidden pairs as it learns.", _perceptron, "e"
    ),
    "dxg": Method(
        "DXG",
        "Dual extragradient, the paper's max-margin learner. It fills in the hidden pairs as it learns.",
        _dxg,
        "f",
    ),
    "cutting-plane": Method("Cutting plane", "DXG's objective, minimised by cutting planes.", _cutting_plane, "g"),
    "dxg-oracle": Method(
        "DXG, degree oracle",
        "DXG that is given every true degree. Real users do not know these.",
        _dxg,
        "h",
        needs_degrees=True,
    ),
    "boosted": Method("Boosted", "Boosted trees, not from the paper. Recommended for real data.", _boosted),
}
# With the scores that use only the known edges. Those run only where they are asked for by name.
ALL_METHODS = METHODS | {
    name: Method(each.title, each.summary, partial(by_baseline, each)) for name, each in BASELINES.items()
}
