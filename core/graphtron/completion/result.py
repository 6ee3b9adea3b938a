"""`complete`: a problem and a method go in, and a completed graph comes out."""

import time
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from graphtron.arrays import Floats, Indices, Mask, read_only
from graphtron.completion.decoding import Decoded, decode
from graphtron.completion.features import pair_descriptions
from graphtron.completion.learners import ALL_METHODS
from graphtron.completion.learners.contract import Fit, Options, as_options
from graphtron.completion.problem import Degrees, Problem, Truth, check_problem
from graphtron.completion.what_if import rescored
from graphtron.errors import InputError, check_type, look_up
from graphtron.frames import notebook_html
from graphtron.graphs.conversion import networkx_nodes
from graphtron.jobs import Progress, unwatched
from graphtron.metrics import Metrics, measure
from graphtron.phrases import counted, quoted


class Explanation(NamedTuple):
    """The parts of one pair's score. `features`, the two degree terms and `threshold` add up to `score`."""

    features: Mapping[str, float]
    source_degree: float
    target_degree: float
    threshold: float
    score: float
    chosen: bool


@dataclass(frozen=True, eq=False, repr=False)
class Completion:
    """The result of `complete`: a score for every unknown pair, and the pairs that are predicted to be edges.

    Attributes
    ----------
    method, problem
        As given to `complete`.
    seconds : float
        The time taken to learn and predict.
    """

    method: str
    problem: Problem
    seconds: float
    _fit: Fit
    _decoded: Decoded
    _options: Options = field(default_factory=Options)
    _learned: "Completion | None" = None  # For a result of `what_if`: the one whose weights it has.

    @property
    def predicted(self) -> Mask:
        """A matrix that marks the unknown pairs that are predicted to be edges."""
        return read_only(self._decoded.edges)

    @property
    def scores(self) -> Floats:
        """A matrix of scores, which are not probabilities. The threshold for an edge is 0. Known pairs have NaN."""
        return np.where(self.problem.unknown, self._decoded.scores, np.nan)

    @property
    def weights(self) -> Mapping[str, float]:
        """The learned weights, by the feature's name."""
        return dict(self._fit.weights)

    @property
    def objective(self) -> Mapping[int, float]:
        """The value of the objective that the method minimised, by iteration."""
        return dict(self._fit.objective)

    @property
    def converged(self) -> bool:
        """Whether the method converged. If not, the last of `notes` says why."""
        return not self._fit.unconverged

    @property
    def notes(self) -> tuple[str, ...]:
        """Warnings about the problem, the fit and the prediction."""
        stopped = (
            ()
            if self.converged
            else (f"{ALL_METHODS[self.method].title} stopped unconverged: {self._fit.unconverged}.",)
        )
        return (*self.problem.notes, *self._fit.notes, *self._decoded.notes, *stopped)

    def ranked(self, among: Mask | None = None) -> tuple[Indices, Indices]:
        """Return the source and target positions of the predicted edges, or of the pairs in `among`, best first."""
        sources, targets = np.nonzero(self.problem.once(self.predicted if among is None else among))
        order = np.argsort(-self._decoded.scores[sources, targets], kind="stable")
        return sources[order], targets[order]

    def edges(self) -> list[tuple[Hashable, Hashable, float]]:
        """Return the predicted edges as (source, target, score), with the nodes' names, best first."""
        names = self.problem.nodes
        return [(names[j], names[k], float(self._decoded.scores[j, k])) for j, k in zip(*self.ranked(), strict=True)]

    def to_frame(self) -> Any:
        """Return `edges` as a pandas DataFrame with the columns source, target and score."""
        import pandas as pd

        return pd.DataFrame(self.edges(), columns=["source", "target", "score"])

    def metrics(self, truth: Truth) -> Metrics:
        """Score the prediction against `truth`, on the unknown pairs only.

        Returns
        -------
        dict
            accuracy, auc, recall, precision, f1 and predicted_edges. A metric that is undefined is None.
        """
        check_type(truth, Truth, "The truth", "the second result of `split`. Without it there is nothing to score on")
        test = self.problem.once(self.problem.unknown)
        return measure(truth.edges[test], self.predicted[test], self._decoded.scores[test])

    def what_if(self, problem: Problem, *, degrees: Degrees | None = None) -> "Completion":
        """Predict again for an edited problem, with the weights that were learned. `complete` would learn new ones.

        Parameters
        ----------
        problem : Problem
            From `edit`.
        degrees : optional
            For "dxg-oracle", if an edit contradicts the truth: `truth.given(problem).degrees`.
        """
        check_problem(problem)
        learned, start = self._learned or self, time.perf_counter()
        if len({(tuple(each.nodes), tuple(each.attributes), each.directed) for each in (problem, learned.problem)}) > 1:
            raise InputError("The problem has other nodes or attributes than this completion. Make it with `edit`.")
        if not problem.unknown.any():
            problem.check_learnable()
        fit = rescored(learned._fit, learned.problem, problem)
        fit = replace(fit, degrees=fit.degrees and (degrees or fit.degrees))
        decoded = decode(problem, fit, self._options)
        return Completion(self.method, problem, time.perf_counter() - start, fit, decoded, self._options, learned)

    @property
    def can_explain(self) -> bool:
        """Whether `explain` works. It may not for a result from the app's store, which keeps only linear models."""
        return self._fit.shares is not None

    def explain(self, source: int, target: int) -> Explanation:
        """Return an `Explanation` of an unknown pair's score. `source` and `target` index `problem.nodes`."""
        self._check_positions(source, target)
        if not self.problem.unknown[source, target]:
            raise InputError("Only an unknown pair of two different nodes has a score to explain.")
        if self._fit.shares is None:
            raise InputError("This result was stored without its model. Run `complete` again to explain a pair.")
        shares = self._fit.shares(source, target)
        if not self.problem.directed:
            reverse = self._fit.shares(target, source)
            shares = {name: (share + reverse[name]) / 2 for name, share in shares.items()}
        prices = self._decoded.prices
        terms = (
            -prices.outgoing[source],
            -prices.incoming[target],
            -prices.threshold,
            self._decoded.scores[source, target],
        )
        out_term, in_term, threshold, score = map(float, terms)
        return Explanation(shares, out_term, in_term, threshold, score, bool(self.predicted[source, target]))

    def describe(self, source: int, target: int) -> dict[str, str]:
        """Return the pair's values for the features in `explain`, in words such as "same office (Boston)"."""
        self._check_positions(source, target)
        return pair_descriptions(self.problem, source, target)

    def to_networkx(self) -> Any:
        """Return a graph of the known and predicted edges. All have `predicted`, and predicted ones have `score`."""
        problem, names = self.problem, self.problem.nodes
        graph = networkx_nodes(names, problem.attributes, problem.directed)
        graph.add_edges_from(((names[j], names[k]) for j, k in np.argwhere(problem.edges).tolist()), predicted=False)
        graph.add_weighted_edges_from(self.edges(), weight="score", predicted=True)
        return graph

    def _check_positions(self, *positions: object) -> None:
        size = self.problem.size
        for position in positions:
            if not (isinstance(position, int | np.integer) and -size <= position < size):
                raise InputError(f"{quoted(position)} is not a position. Give the node's index in problem.nodes.")

    def __repr__(self) -> str:
        return f"<Completion by {self.method}: {counted(len(self.ranked()[0]), 'predicted edge')}>"

    def _repr_html_(self) -> str:
        return notebook_html(" ".join([f"{repr(self)[1:-1]}.", *self.notes]), self.to_frame())


def complete(
    problem: Problem,
    method: str = "boosted",
    options: Options | None = None,
    *,
    degrees: Degrees | None = None,
    progress: Progress = unwatched,
) -> Completion:
    """Learn from the known pairs, and predict which unknown pairs are edges (link prediction).

    Parameters
    ----------
    problem : Problem
        From `split`, `known_nodes`, `known_rows` or `known_pairs`.
    method : str
        "boosted" is recommended for real data, and "logistic" and "empty" are baselines. The paper's methods are
        "svm", "perceptron", "dxg", "dxg-inductive", "dxg-oracle" and "cutting-plane".
    options : Options, optional
    degrees : optional
        `truth.degrees`. "dxg-oracle" needs it, and the other methods refuse it.
    progress : callable, optional
        Called with the share of the work that is done, from 0 to 1.

    Returns
    -------
    Completion

    References
    ----------
    S. J. Andrews and T. Jebara, *A Transductive Max-Margin Framework for Completion of Structured Variables*.

    Examples
    --------
    >>> from graphtron.completion import generate_network, split
    >>> problem, truth = split(generate_network("cliques", blur=0), share=0.6)
    >>> complete(problem, "logistic").metrics(truth)["auc"] > 0.95
    True
    """
    check_problem(problem)
    check_type(degrees, Degrees | None, "degrees", "`truth.degrees`")
    learner, options = look_up(ALL_METHODS, method, "method"), as_options(options)
    if learner.needs_degrees and degrees is None:
        raise InputError(f"{method} needs the true degrees, so it runs only where the whole graph is known.")
    if degrees is not None and not learner.needs_degrees:
        raise InputError(f"{method} may not see the true degrees.")
    if method == "empty":
        options = Options(decoding="free")  # Every score is 0, so none is chosen.
    else:
        problem.check_learnable()
    start = time.perf_counter()
    fit = learner.learn(problem, options, progress, **({"degrees": degrees} if learner.needs_degrees else {}))
    decoded = decode(problem, fit, options)
    progress(1)
    return Completion(method, problem, time.perf_counter() - start, fit, decoded, options)


def degrees_for(method: str, truth: Truth | None) -> Degrees | None:
    """What of the truth this method is allowed."""
    return truth.degrees if truth is not None and look_up(ALL_METHODS, method, "method").needs_degrees else None
