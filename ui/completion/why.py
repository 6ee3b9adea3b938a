"""Why one pair was or was not chosen."""

from collections.abc import Mapping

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


def pair_settings(result: Completion) -> list[Choice]:
    """They open on the best predicted edge."""
    best = np.unravel_index(np.nanargmax(result.scores), result.scores.shape)
    options = {str(position): str(node) for position, node in enumerate(result.problem.nodes)}
    return [Choice(key, key.title(), str(node), "", options) for key, node in zip(PAIR_KEYS, best, strict=True)]


def choose_pair(url: UrlState, result: Completion) -> tuple[int, int]:
    with st.container(horizontal=True, width=460):
        source, target = (int(widget(url, setting)) for setting in pair_settings(result))
    return source, target


def explanation_of(result: Completion, source: int, target: int) -> Explanation | None:
    """Only an unknown pair has one."""
    return result.explain(source, target) if result.problem.unknown[source, target] else None


def verdict(result: Completion, truth: Truth | None, source: int, target: int, why: Explanation | None) -> str:
    problem = result.problem
    pair = f"{problem.nodes[source]} {'→' if problem.directed else '–'} {problem.nodes[target]}"
    if source == target:
        return "Pick two different nodes."
    if why is None:
        return (
            f"{pair} is known to be {'an edge' if problem.edges[source, target] else 'absent'}, so it is not predicted."
        )
    outcome = f"{pair} was {'chosen' if why.chosen else 'not chosen'}"
    if truth is not None:
        outcome += f", and is {'a real edge' if truth.edges[source, target] else 'not a real edge'}"
    own = sum(share for name, share in why.features.items() if name not in _STARTING_POINTS)
    total, degrees, shift, score = map(
        significant, (own, why.source_degree + why.target_degree, _shift(why), why.score)
    )
    return (
        f"{outcome}. Its features give {total}, the degree terms {degrees} and the common shift {shift}, "
        f"which makes a score of {score}. Pairs that score above 0 are chosen."
    )


def _shift(why: Explanation) -> float:
    """All that is the same for every pair. Apart, its two parts can be large enough to flatten the other bars."""
    return why.threshold + sum(why.features.get(name, 0) for name in _STARTING_POINTS)


def show_why(why: Explanation, method: str, descriptions: Mapping[str, str]) -> None:
    features, others = _parts(why, descriptions)
    colours = [palette.TEAL] * len(features) + [palette.PURPLE] * (len(others) - 1) + [palette.GREY]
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
