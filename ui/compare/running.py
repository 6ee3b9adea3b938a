"""The size and the cost of a comparison of learners."""

from dataclasses import replace

from graphtron.studies.comparison.jobs import LearnerJob, LearnerJobResult
from graphtron.studies.comparison.learners import ComparisonPlan
from ui.runtime import tasks
from ui.widgets.notices import Notices

_MOST_STEPS = 2 * 10**7  # Of one learner over all orders. Each is kept, as one byte.


def within_memory(plan: ComparisonPlan, notices: Notices) -> ComparisonPlan:
    if len(plan.seeds) > (most := max(1, _MOST_STEPS // plan.steps)):
        notices.notes.append(f"On a graph of this size the page runs at most {most:,} orders.")
    return replace(plan, seeds=plan.seeds[:most])


def runs_of(plan: ComparisonPlan) -> tasks.Task[LearnerJob, LearnerJobResult]:
    jobs, nodes, edges = plan.jobs(), plan.graph.node_count, plan.graph.edge_count
    if nodes > 300:  # The dense learners soon outgrow the estimate.
        return tasks.start("compare", jobs)
    # For all four learners, as measured on one core. The first job, which draws a curve, takes a third at most.
    seconds = len(plan.seeds) * (100 + nodes + edges / 50) / 22_500
    first, *rest = jobs
    return tasks.start("compare", jobs, {first: seconds / 3} | {key: 2 * seconds / 3 / len(rest) for key in rest})
