"""The best graph of a family, exactly, by min-cost flow: source → out-degree units → pairs → in-degree units → sink."""

import numpy as np

from graphtron.arrays import Floats, Indices
from graphtron.completion.inference.family import Family, Gains, Selection
from graphtron.completion.problem import Degrees

_COST_RANGE = 2.0**26


def best_graph(scores: Floats, gains: Gains, family: Family, count: int | None = None) -> Selection:
    """Maximise the chosen pairs' scores plus their degree gains; with `count`, over exactly that many free pairs.

    If the degree cap leaves no room for `count`, as many as fit are chosen.
    """
    from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

    size, parts = family.size, family.parts
    taken = Degrees.of(family.fixed)
    pinned_out, pinned_in = family.pinned()
    unconstrained = count is None and family.degrees is None
    usable = family.free
    if unconstrained:
        # A pair that loses even with the best degree gains left at both its ends is in no best graph.
        best_out = np.append(gains.outgoing, -np.inf)[taken.outgoing]
        best_in = np.append(gains.incoming, -np.inf)[taken.incoming]
        gaining = scores + best_out[:, None] > -best_in
        usable = usable & (gaining if family.pins is None else gaining | pinned_out[:, None] | pinned_in)
    pairs = np.flatnonzero(usable)
    if not len(pairs):
        return Selection(pairs, np.zeros(0))
    rows, columns = np.divmod(pairs, size)
    widths = np.full(len(pairs), parts) if family.thin is None else np.where(family.thin.flat[pairs], 1, parts)

    if family.degrees is None:
        leaving, arriving = (np.bincount(ends, minlength=size) for ends in (rows, columns))
        out_nodes, out_widths, out_gains = _units(gains.outgoing, taken.outgoing, leaving * ~pinned_out)
        in_nodes, in_widths, in_gains = _units(gains.incoming, taken.incoming, arriving * ~pinned_in)
    else:
        out_nodes = in_nodes = np.arange(size)
        out_widths, in_widths = family.degrees.outgoing - taken.outgoing, family.degrees.incoming - taken.incoming
        out_gains = in_gains = np.zeros(size)

    source, sink = 2 * size, 2 * size + 1
    most = int(out_widths.sum()) + (0 if family.pins is None else int(family.owed().outgoing.sum()))
    supply = parts * (most if count is None or family.degrees is not None else count)
    # The last arc lets flow pass the graph by, when the number of edges is free.
    tails = np.concatenate([rows, np.full(len(out_nodes), source), size + in_nodes, [source]])
    heads = np.concatenate([size + columns, out_nodes, np.full(len(in_nodes), sink), [sink]])
    capacities = np.concatenate([widths, parts * out_widths, parts * in_widths, [supply if unconstrained else 0]])
    values = np.concatenate([scores.flat[pairs], out_gains, in_gains, [0]])
    costs = np.rint(values * (-_COST_RANGE / (np.abs(values).max() or 1)))

    if family.pins is not None:
        # A pinned node has one arc in place of its units. It gains more than any path can cost, so it fills first.
        owed, nodes = family.owed(), np.arange(size)
        tails = np.concatenate([tails, np.full(size, source), size + nodes])
        heads = np.concatenate([heads, nodes, np.full(size, sink)])
        capacities = np.concatenate([capacities, parts * owed.outgoing, parts * owed.incoming])
        costs = np.concatenate([costs, np.full(2 * size, -_COST_RANGE * (sink + 2))])

    solver = SimpleMinCostFlow()
    arcs = solver.add_arcs_with_capacity_and_unit_cost(
        tails.astype(np.int32), heads.astype(np.int32), capacities.astype(np.int64), costs.astype(np.int64)
    )
    solver.set_node_supply(source, supply)
    solver.set_node_supply(sink, -supply)
    status = solver.solve() if unconstrained else solver.solve_max_flow_with_min_cost()
    if status != solver.OPTIMAL:
        raise RuntimeError(f"The flow solver stopped with {status}.")
    flows = solver.flows(arcs[: len(pairs)])
    return Selection(pairs[flows > 0], flows[flows > 0] / parts)


def _units(gains: Floats, taken: Indices, candidates: Indices) -> tuple[Indices, Indices, Floats]:
    """One arc for each further edge that a node could take: its node, width and gain."""
    place = np.arange(len(gains))
    nodes, places = np.nonzero((place >= taken[:, None]) & (place < (taken + candidates)[:, None]))
    return nodes, np.ones(len(nodes), dtype=int), gains[places]
