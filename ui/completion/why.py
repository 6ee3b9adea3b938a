"""Why one pair was or was not chosen."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

import numpy as np
import streamlit as st

from graphtron.completion import Completion, Truth
from graphtron.completion.result import Explanation
from graphtron.phrases import counted, significant
from graphtron.settings import Choice
from ui.completion.diagnostics import bars
from ui.completion.network_choice import PAIR_KEYS
from ui.state.url_state import UrlState
from ui.widgets import charts, markup, palette
from ui.widgets.controls import widget

_MOST_FEATURES = 9
_STARTING_POINTS = ("bias", "a typical pair")
# The last of each result. The trees take a tenth of a second to explain a pair, and a page runs again at every click.
_explanations = WeakKeyDictionary[Completion, tuple[tuple[int, int], Explanation]]()


def choose_pair(url: UrlState, result: Completion, by_name: bool) -> tuple[int, int]:
    """The best predicted edge, until the visitor picks a pair. With `by_name`, two lists of names are shown."""
    source, target = np.unravel_index(np.nanargmax(result.scores), result.scores.shape)
    options = {str(position): str(node) for position, node in enumerate(result.problem.nodes)}
    ends = [Choice(key, key.title(), str(at), "", options) for key, at in zip(PAIR_KEYS, (source, target), strict=True)]
    if by_name:
        with st.container(horizontal=True, width=460):
            source, target = (widget(url, end) for end in ends)
    elif is_picked(url):
        source, target = map(url.get, ends)
    return int(source), int(target)


def is_picked(url: UrlState) -> bool:
    return any(map(url.peek, PAIR_KEYS))


def explanation_of(result: Completion, source: int, target: int) -> Explanation | None:
    """Only an unknown pair has one."""
    return _explained(result, source, target) if result.problem.unknown[source, target] and result.can_explain else None


def _explained(result: Completion, source: int, target: int) -> Explanation:
    last = _explanations.get(result)
    if last is None or last[0] != (source, target):
        last = _explanations[result] = (source, target), result.explain(source, target)
    return last[1]


def verdict(result: Completion, truth: Truth | None, source: int, target: int) -> str:
    problem = result.problem
    pair = f"{problem.nodes[source]} {'→' if problem.directed else '–'} {problem.nodes[target]}"
    if source == target:
        return "Pick two different nodes."
    if problem.known[source, target]:
        return (
            f"{pair} is known to be {'an edge' if problem.edges[source, target] else 'absent'}, so it is not predicted."
        )
    outcome = f"{pair} was {'chosen' if result.predicted[source, target] else 'not chosen'}"
    if truth is not None:
        outcome += f", and is {'a real edge' if truth.edges[source, target] else 'not a real edge'}"
    return f"{outcome}. Its score is {significant(result.scores[source, target])}."


def _sums(why: Explanation) -> str:
    own = sum(share for name, share in why.features.items() if name not in _STARTING_POINTS)
    total, degrees, shift, score = map(
        significant, (own, why.source_degree + why.target_degree, _shift(why), why.score)
    )
    return (
        f"Its features give {total}, the degree terms {degrees} and the common shift {shift}, "
        f"which makes a score of {score}. Pairs that score above 0 are chosen."
    )


def _shift(why: Explanation) -> float:
    """All that is the same for every pair. Apart, its two parts can be large enough to flatten the other bars."""
    return why.threshold + sum(why.features.get(name, 0) for name in _STARTING_POINTS)


def reasons(why: Explanation, descriptions: Mapping[str, str]) -> list[tuple[str, float, str]]:
    """The parts of the score, each with its title and its colour."""
    features, others = _parts(why, descriptions)
    parts = zip((features | others).items(), _colours(features, others), strict=True)
    return [(title, share, colour) for (title, share), colour in parts]


def _colours(features: Mapping[str, float], others: Mapping[str, float]) -> list[str]:
    return [palette.TEAL] * len(features) + [palette.PURPLE] * (len(others) - 1) + [palette.GREY]


def show_why(result: Completion, truth: Truth | None, pair: tuple[int, int]) -> None:
    why = explanation_of(result, *pair)
    markup.sentence(f"{verdict(result, truth, *pair)} {_sums(why) if why else ''}".strip())
    if why:
        _show_parts(why, result.method, result.describe(*pair))


def _show_parts(why: Explanation, method: str, descriptions: Mapping[str, str]) -> None:
    features, others = _parts(why, descriptions)
    colours = _colours(features, others)
    charts.show(bars("", features | others, "contribution to the score", colours), "why")
    if method == "boosted":
        feature = "what a feature adds, compared with a typical pair (sampled Shapley value)"
    else:
        feature = "what a feature adds, compared with a typical known edge (value times weight)"
    key = [("■", palette.TEAL, feature)]
    if len(others) > 1:
        key.append(("■", palette.PURPLE, "what one more edge at that node gains or costs, given its other edges"))
    markup.key([*key, ("■", palette.GREY, "the same for every pair, so that the expected number of edges is chosen")])


def _parts(why: Explanation, titles: Mapping[str, str]) -> tuple[dict[str, float], dict[str, float]]:
    names = sorted(
        (name for name in why.features if name not in _STARTING_POINTS), key=lambda name: -abs(why.features[name])
    )
    features = {titles.get(name, name): why.features[name] for name in names[:_MOST_FEATURES]}
    if rest := names[_MOST_FEATURES:]:
        features[counted(len(rest), "other feature")] = sum(why.features[name] for name in rest)
    degrees = {"the source’s degree term": why.source_degree, "the target’s degree term": why.target_degree}
    return features, (degrees if any(degrees.values()) else {}) | {"the common shift": _shift(why)}
