"""One trial of the pipeline: hide, complete, and run Graphtron on three graphs in one order."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

import numpy as np

from graphtron.arrays import Indices, Mask
from graphtron.completion import Options, complete, split
from graphtron.completion.learners import METHODS
from graphtron.completion.network import rearranged
from graphtron.completion.splits import SHARE as COMPLETION_SHARE
from graphtron.completion.splits import SPLIT as COMPLETION_SPLIT
from graphtron.errors import InputError
from graphtron.jobs import Progress, unwatched
from graphtron.online import ORDERS, Outcome
from graphtron.online.orders import query_order
from graphtron.settings import Choice, Number, with_defaults
from graphtron.studies.pipeline.inputs import PipelineInput
from graphtron.studies.pipeline.runs import MEASURES, PipelineRuns

_METHODS = {name: method.title for name, method in METHODS.items() if name != "empty" and not method.needs_degrees}
METHOD = Choice(
    "method", "Completion method", "logistic", "Logistic is the fastest. See “Predict missing edges”.", _METHODS
)
SHARE, SPLIT = replace(COMPLETION_SHARE, default=0.3), replace(COMPLETION_SPLIT, key="by", default="pairs")
AMOUNT = Number(
    "amount",
    "Edges to predict",
    1.0,
    "As a multiple of the number that the observed density suggests.",
    0.25,
    8.0,
    0.25,
)
CLUES = Choice(
    "clues",
    "Completion learns from",
    "attributes",
    "Without attributes it describes each node by its observed edges. It never sees the labels.",
    {"attributes": "Node attributes", "edges": "Observed edges alone"},
)
ORDER = Choice(
    "order",
    "Order of questions",
    "random",
    "Computed on the true graph, and used on all three. Each trial draws a new random order.",
    {name: order.title for name, order in ORDERS.items()},
)
SETTINGS = (METHOD, SHARE, SPLIT, AMOUNT, CLUES, ORDER)


@dataclass(frozen=True)
class PipelineSettings:
    """How a graph is hidden, completed and asked. `SETTINGS` describes each field."""

    method: str = METHOD.default
    share: float = SHARE.default
    by: str = SPLIT.default
    amount: float = AMOUNT.default
    clues: str = CLUES.default
    order: str = ORDER.default

    def __post_init__(self) -> None:
        for key, value in with_defaults(SETTINGS, asdict(self)).items():
            object.__setattr__(self, key, value)


class TrialResult(NamedTuple):
    """What is kept of a trial. It holds no graph, since a search keeps hundreds."""

    figures: Mapping[str, Mapping[str, int | float]]  # By graph and measure.
    mistaken: Mapping[str, Mask]  # By graph: one entry a step.
    observed: Mask
    added: Indices
    notes: tuple[str, ...]


@dataclass(frozen=True)
class PipelineTrial:
    """It is a job, and its own key."""

    subject: PipelineInput
    design: PipelineSettings
    seed: int

    def __call__(self, progress: Progress = unwatched) -> TrialResult:
        observed, predicted, notes = self._completed(progress)
        # Graphtron has no directions: an arc either way makes an edge.
        observed, predicted = observed | observed.T, predicted | predicted.T
        added = np.argwhere(np.triu(predicted & ~observed)).astype(np.int16)
        result = TrialResult({}, {}, observed[self.subject.graph.edges()[:2]], added, notes)
        traces = self.runs(result).traces
        return result._replace(
            figures={name: {key: each.read(run) for key, each in MEASURES.items()} for name, run in traces.items()},
            mistaken={name: run.outcomes != Outcome.CORRECT for name, run in traces.items()},
        )

    def runs(self, result: TrialResult) -> PipelineRuns:
        graph, labels = self.subject.graph, self.subject.labels
        order = query_order(graph, labels.signs, self.design.order, self.seed)
        return PipelineRuns.of(graph, labels, order, result.observed, result.added)

    def _completed(self, progress: Progress) -> tuple[Mask, Mask, tuple[str, ...]]:
        """The observed and the predicted arcs."""
        network, design = self.subject.network, self.design
        # Equal scores go to the earlier pair, and files often list one class first. So the nodes are shuffled.
        mixed = np.random.default_rng([self.seed, 5]).permutation(len(network.nodes))
        columns = network.attributes if design.clues == "attributes" else {}
        network = replace(
            network,
            nodes=range(len(mixed)),
            edges=network.edges[np.ix_(mixed, mixed)],
            attributes={name: rearranged(values, mixed) for name, values in columns.items()},
        )
        problem, _ = split(network, design.share, design.by, self.seed)
        back = np.ix_(np.argsort(mixed), np.argsort(mixed))
        try:
            problem.check_learnable()
        except InputError as error:
            return problem.edges[back], np.zeros_like(problem.edges), (f"In some trials nothing was added. {error}",)
        hidden = int(problem.once(problem.unknown).sum())
        count = int(np.clip(round(design.amount * problem.density * hidden), 1, hidden))
        result = complete(problem, design.method, Options(count=count, seed=self.seed), progress=progress)
        return problem.edges[back], result.predicted[back], result.notes
