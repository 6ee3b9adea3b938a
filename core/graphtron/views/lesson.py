"""A lesson's slides and pictures as the plain data that assets/js/lesson/ draws."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from graphtron.arrays import Indices
from graphtron.cache import cached
from graphtron.teaching.lessons import Lesson
from graphtron.teaching.lessons.bars import BarsPicture
from graphtron.teaching.lessons.completions import CompletionPicture
from graphtron.teaching.lessons.facts import Picture, Value
from graphtron.teaching.lessons.flows import FlowPicture
from graphtron.teaching.lessons.runs import RunPicture
from graphtron.teaching.lessons.slides import Slide
from graphtron.views import networks
from graphtron.views.page_links import closing_link, page_link
from graphtron.views.player import run_payload
from graphtron.views.scenes import scene_of

_KINDS = (networks.OBSERVED, networks.HIT, networks.FALSE, networks.MISSED, networks.HIDDEN)


def lesson_payload(
    lesson: Lesson, slides: Sequence[Slide], finished: bool, colours: Mapping[str, str]
) -> dict[str, Any]:
    """`slides` are those that are ready. `colours` gives a colour for the key of each kind of pair in `networks`."""
    names = {each.shown.picture for slide in slides for each in (slide, slide.quiz) if each}
    return {
        "parts": [{"heading": part.heading, "asks": part.question is not None} for part in lesson.parts],
        "slides": _plain(list(slides)),
        "pictures": {name: _picture(lesson.pictures[name], colours) for name in sorted(names)},
        "links": [closing_link(lesson, link) for link in lesson.links if finished],
    }


def _plain(value: Any) -> Any:
    """Named tuples as objects."""
    if hasattr(value, "_asdict"):
        return {key: _plain(each) for key, each in value._asdict().items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


@cached(key=lambda picture, colours: (picture, *colours.items()))
def _picture(picture: Picture, colours: Mapping[str, str]) -> dict[str, Any]:
    common = {"steps": picture.steps, "door": page_link(picture, picture.PAGES[0]) if picture.PAGES else None}
    if isinstance(picture, RunPicture):
        scene = scene_of(picture.spec.graph, picture.settings)
        return common | {"kind": "run", "run": run_payload(scene, picture.trace)}
    if isinstance(picture, CompletionPicture):
        return common | _completion(picture, colours)
    if isinstance(picture, FlowPicture):
        return common | _flow(picture)
    assert isinstance(picture, BarsPicture)
    return common | {"kind": "bars", "rows": picture.rows()}


def _completion(picture: CompletionPicture, colours: Mapping[str, str]) -> dict[str, Any]:
    network, problem = picture.network, picture.problem
    positions = networks.positions_of(network)
    clusters = np.zeros(problem.size) if network.clusters is None else network.clusters
    return {
        "kind": "completion",
        "directed": network.directed,
        "positions": ((positions - positions.min(axis=0)) / (np.ptp(positions, axis=0) + 1e-9)).round(3).tolist(),
        "seen": problem.seen.tolist(),
        "places": np.lexsort((clusters, ~problem.seen)).argsort().tolist(),  # Each node's row in the matrix.
        "observed": np.argwhere(problem.once(problem.edges)).tolist(),
        "hidden": np.argwhere(problem.once(picture.hidden)).tolist(),
        "ranked": np.column_stack(picture.ranked).tolist(),
        "trueDegrees": picture.true_degrees.tolist(),
        "topDegree": int(max(picture.true_degrees.max(), picture.degrees(picture.steps).max())),
        "kinds": {
            key: {"name": name, "colour": colours[key], "marker": marker, "dash": dash, "symbol": symbol}
            for key, name, marker, dash, symbol in _KINDS
        },
    }


def _flow(picture: FlowPicture) -> dict[str, Any]:
    def costs(ends: Indices) -> list[dict[str, float]]:
        steps = range(picture.steps + 1)
        return [dict(zip(picture.names.tolist(), picture.node_costs(ends, step), strict=True)) for step in steps]

    return {
        "kind": "flow",
        "pairs": [(source, target, str(Value(score))) for source, target, score in picture.spec.pairs],
        "chosen": [pairs.tolist() for pairs in picture.chosen],
        "costs": [costs(picture.sources), costs(picture.targets)],
    }
