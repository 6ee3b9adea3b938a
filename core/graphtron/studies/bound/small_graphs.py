"""The worst cases of all small graphs, gathered by two of their quantities."""

from operator import attrgetter
from typing import NamedTuple

from graphtron.jobs import Progress, unwatched
from graphtron.studies.bound.cases import ATLAS_NODES, Case, small_cases


class Place(NamedTuple):
    """The labelled graphs that agree in both quantities."""

    case: Case  # The smallest of those whose worst case is highest.
    cases: int
    lowest: int
    highest: int


Census = dict[str, list[Place]]  # For each measure.


def census(quantities: tuple[str, str], progress: Progress = unwatched, up_to: int = ATLAS_NODES) -> Census:
    groups: dict[tuple[float, float], list[Case]] = {}
    place_of = attrgetter(*quantities)
    for nodes in range(1, up_to + 1):
        progress((nodes - 1) / up_to)
        for case in small_cases(nodes):
            groups.setdefault(place_of(case), []).append(case)
    return {
        measure: [_place(group, field) for _, group in sorted(groups.items())]
        for measure, field in (("mistakes", "mistakes"), ("degree-sum", "degree_sum"))
    }


def _place(group: list[Case], field: str) -> Place:
    values = list(map(attrgetter(field), group))
    highest = max(values)
    worst = (case for case, value in zip(group, values, strict=True) if value == highest)
    return Place(min(worst, key=attrgetter("size")), len(group), min(values), highest)
