"""What the pipeline works on, and what completion may learn from."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import quote

import streamlit as st

from graphtron.cache import cached
from graphtron.completion import Network
from graphtron.completion.attributes import has_usable_attributes
from graphtron.completion.network import check_size, positions_of
from graphtron.files.saved_graph import Scene
from graphtron.phrases import listed, quoted
from graphtron.settings import Number
from graphtron.studies.pipeline.inputs import PipelineInput
from graphtron.studies.pipeline.trial import AMOUNT, CLUES, METHOD, ORDER, SHARE, SPLIT, PipelineSettings
from graphtron.views.url_keys import LABEL
from graphtron.workspace.networks import network_from_saved
from ui.completion.direction_choice import choose_direction
from ui.completion.network_choice import CATEGORIES, IGNORE
from ui.pipeline.known_part import choose_known_part
from ui.state.url_state import UrlState
from ui.widgets.controls import widget
from ui.widgets.notices import Notices

# Their edges are made from the points. Other built-in graphs are drawn class by class, which tells the labels.
_POSITIONS_ARE_DATA = ("two-moons", "geometric")
_ABOUT_DIRECTION = (
    "Each arc (directed edge) is hidden and predicted separately. Graphtron then treats an arc in either direction as "
    "an edge."
)


class Chosen(NamedTuple):
    shown: Scene  # The part of the chosen graph that is wholly known.
    subject: PipelineInput
    arguments: dict[str, Any]  # For `run_pipeline` in a script.


def choose_subject(url: UrlState, notices: Notices, scene: Scene) -> Chosen:
    graph, saved = scene.graph, None if scene.is_built_in else scene
    check_size(graph.node_count)
    column = url.in_use.get(LABEL, "") if saved else LABEL
    own = [column] if column in graph.attributes else []
    directed, ignored, coded = False, list[str](), list[str]()
    among = None
    if saved:
        columns = {f"_{quote(name, safe='')}": name for name in graph.attributes if name not in own}
        with st.expander("Directions and columns"):
            directed = choose_direction(url, notices, saved, saved.arcs.one_way, _ABOUT_DIRECTION)
            if columns:
                ignored, coded = (
                    [columns[key] for key in widget(url, replace(each, options=columns))]
                    for each in (IGNORE, CATEGORIES)
                )
        among = choose_known_part(url, notices, _as_listed(saved))
    arguments: dict[str, Any] = {
        "positions": saved is None and scene.source in _POSITIONS_ARE_DATA,
        "ignore": [*own, *ignored],
        **({"categories": coded} if coded else {}),
        **({} if among is None else {"among": among}),
    }
    subject = _subject(scene, directed, arguments)
    if among is not None:
        places = None if scene.positions is None else scene.positions[positions_of(graph.nodes, among)]
        scene = replace(scene, graph=subject.graph, labels=subject.labels, positions=places, listed_arcs=None)
    return Chosen(scene, subject, arguments)


@cached(key=lambda scene: (scene.graph, scene.directed))
def _as_listed(scene: Scene) -> Network:
    return network_from_saved(scene, scene.directed)


@cached(key=lambda scene, *settings: (scene.graph, scene.labeling.signs.tobytes(), repr(settings)))
def _subject(scene: Scene, directed: bool, arguments: dict[str, Any]) -> PipelineInput:
    """The same settings must give the same object, since it is part of each result's key."""
    return PipelineInput.of(scene.graph, scene.labeling, arcs=scene.arcs if directed else None, **arguments)


def choose_design(url: UrlState, subject: PipelineInput) -> PipelineSettings:
    clues = widget(url, CLUES) if subject.network.attributes else "edges"
    if clues == "attributes":
        has_usable_attributes(subject.network.attributes)  # A faulty column is refused here, and not in every trial.
    return PipelineSettings(
        clues=clues, **{each.key: widget(url, each) for each in (SHARE, SPLIT, METHOD, AMOUNT, ORDER)}
    )


def choose_trial(url: UrlState, trials: int) -> int:
    """The trial that is drawn, counting from 0."""
    setting = Number("trial", "Trial drawn", 1, "", 1, trials)
    number: int = url.get(setting)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        st.button("Next trial", on_click=url.set, args=(setting, number % trials + 1), disabled=trials == 1)
        st.markdown(f"Trial {number} of {trials} is shown.", width="content")
    return number - 1


def what_it_learns_from(scene: Scene, subject: PipelineInput, design: PipelineSettings) -> str:
    attributes, withheld = subject.network.attributes, subject.withheld
    if design.clues == "attributes":
        text = f"Completion learns from the observed pairs and {_names(attributes)}, never from the labels."
    else:
        text = "Completion learns only from the observed pairs, never from the labels."
    if scene.is_built_in and scene.source not in _POSITIONS_ARE_DATA:
        text += " This graph has no other attributes. Its node positions are used only for drawing."
    if withheld:
        them = "them" if len(withheld) > 1 else "it"
        text += f" Also not used, because the labels can be read from {them}: {_names(withheld)}."
    return text


def _names(columns: Iterable[str]) -> str:
    names = list(map(quoted, columns))
    return " and ".join(names) if len(names) == 2 else listed(names, len(names), most=6)
