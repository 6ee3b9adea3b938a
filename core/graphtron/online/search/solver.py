"""Proofs for graphs of middle size, by CP-SAT, within a time limit. They can be cancelled."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from graphtron.arrays import Indices
from graphtron.jobs import Progress
from graphtron.online.search.goals import Goal, StopSearch
from graphtron.online.search.remainder import Remainder

MOST_EDGES = 2_500


def solve(
    rest: Remainder, goal: Goal, reached: float, limit: float, seconds: float, seed: int, progress: Progress
) -> tuple[Indices | None, float]:
    """Look for an order that adds more than `reached` (for the teacher, less). Returns it, if any, and a new limit."""
    from ortools.sat.python import cp_model

    from graphtron.online.search.model import Model

    end = time.monotonic() + seconds
    model = Model(rest, goal)
    model.must_beat(reached)
    model.cannot_beat(limit)
    solver: Any = cp_model.CpSolver()
    solver.parameters.random_seed = seed % 2**31
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.catch_sigint_signal = False
    order, bounds = None, [goal.sign * limit]
    solver.best_bound_callback = lambda bound: bounds.append(bound * model.step)
    # With whole weights one round settles it. Rounded ones may need a few more.
    stopped = False
    while not stopped and (left := end - time.monotonic()) > 0 and min(bounds) > goal.sign * reached:
        solver.parameters.max_time_in_seconds = left
        status, stopped = _watched(solver, model.rules, progress)
        if status == cp_model.INFEASIBLE:
            return order, reached
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            break
        bounds.append(solver.best_objective_bound * model.step)
        if not model.forbid_miscounts(solver) and goal.sign * (value := model.take_value(solver)) > goal.sign * reached:
            order, reached = model.order(solver), value
    return order, goal.sign * max(min(bounds), goal.sign * reached)


def _watched(solver: Any, rules: Any, progress: Progress) -> tuple[Any, bool]:
    """The solver's status, and whether the search was told to stop."""
    stopped = False
    with ThreadPoolExecutor(1) as thread:  # So that this thread can notice a cancellation.
        solving = thread.submit(solver.solve, rules)
        try:
            while wait([solving], 0.1).not_done:
                progress(0)
        except StopSearch:
            stopped = True
        finally:
            while not solving.done():
                solver.stop_search()
                wait([solving], 0.05)
    return solving.result(), stopped
