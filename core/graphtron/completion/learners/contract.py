"""What every learner is given, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field

from graphtron.arrays import Floats
from graphtron.completion.features import Differences, PairFeatures
from graphtron.completion.inference.family import Gains
from graphtron.completion.problem import Degrees, Problem
from graphtron.errors import check_type
from graphtron.settings import Choice, Number, seed_setting, with_defaults

C = Number(
    "c", "C", 1.0, "The cost of training errors. A smaller C means stronger regularisation.", 0.0001, 1000.0, 0.0001
)
ITERATIONS = Number(
    "iterations", "Iterations", 300, "The limit on a method's steps, its cuts in each round, or its trees.", 1, 5000
)
DECODING = Choice(
    "decoding",
    "Decoding",
    "count",
    "Predict as many edges as the observed density suggests, or let the model decide how many.",
    {"count": "Expected number of edges", "free": "Free: the model decides"},
)
COUNT = Number("count", "Edges to predict", 0, "0 takes the number from the observed density.", 0, 4_000_000)
LOSS = Choice(
    "loss",
    "Loss of transductive DXG",
    "observed",
    "The paper's Eq. 2 also counts loss on unobserved pairs, which shrinks the graph.",
    {"observed": "On observed pairs", "all": "On all pairs (Eq. 2)"},
)
OPTIONS = (C, ITERATIONS, DECODING, COUNT, LOSS)
_SEED = seed_setting("seed", "Seed", "The seed of a learner's hold-out sets.")


@dataclass(frozen=True)
class Options:
    """The settings of a completion method. A value that is out of range raises `InputError`.

    Parameters
    ----------
    c : float
        The cost of training errors. A smaller value means stronger regularisation.
    iterations : int
        The limit on a method's steps, its cuts in each round, or its trees.
    decoding : {"count", "free"}
        Whether the number of predicted edges is fixed by `count`, or chosen by the model.
    count : int
        The number of edges to predict. With 0, it is estimated from the density of the known pairs.
    loss : {"observed", "all"}
        The pairs on which transductive DXG counts its loss. "all" is the paper's Eq. 2.
    seed : int
        The seed of the method's random choices.
    """

    c: float = C.default
    iterations: int = ITERATIONS.default
    decoding: str = DECODING.default
    count: int = COUNT.default
    loss: str = LOSS.default
    seed: int = 0

    def __post_init__(self) -> None:
        for key, value in with_defaults((*OPTIONS, _SEED), asdict(self)).items():
            object.__setattr__(self, key, value)


def as_options(options: object) -> Options:
    if isinstance(options, Mapping):
        return Options(**with_defaults((*OPTIONS, _SEED), options))
    check_type(options, Options | None, "options", "an `Options`")
    return options if isinstance(options, Options) else Options()


@dataclass(frozen=True, eq=False)
class Fit:
    scores: Floats  # n × n, before any degree term.
    # Parts of one pair's score, by feature. They add up to it. A function is not stored, so a stored fit may have None.
    shares: Callable[[int, int], Mapping[str, float]] | None
    weights: Mapping[str, float] = field(default_factory=dict)
    objective: Mapping[int, float] = field(default_factory=dict)  # By iteration.
    unconverged: str = ""  # Why, if it stopped before it converged.
    notes: tuple[str, ...] = ()
    gains: Gains | None = None  # If given, decoding is a flow and not a ranking.
    degrees: Degrees | None = None
    # For a model that is not linear: its fit for an edited problem and that problem's features, with nothing learned.
    rescore: Callable[[Problem, PairFeatures], "Fit"] | None = None


@dataclass(frozen=True, eq=False)
class LinearShares:
    """It holds what belongs to each node, and nothing for each pair."""

    names: tuple[str, ...]
    weights: Floats
    differences: Differences
    as_source: Floats
    as_target: Floats

    def __call__(self, source: int, target: int) -> dict[str, float]:
        row = [*self.differences.of_pair(source, target), *(self.as_source[source] + self.as_target[target])]
        return dict(zip(self.names, (row * self.weights).tolist(), strict=True))


def linear_fit(features: PairFeatures, weights: Floats, objective: Mapping[int, float], unconverged: str) -> Fit:
    size, named = len(features.as_source), dict(zip(features.names, weights.tolist(), strict=True))
    shares = LinearShares(features.names, weights, features.recipe, features.as_source, features.as_target)
    return Fit(features.scores(weights).reshape(size, size), shares, named, objective, unconverged, features.notes)
