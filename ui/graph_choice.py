"""The sidebar's controls for which graph is shown."""

from typing import Any

import streamlit as st

from graphtron.arrays import Floats
from graphtron.errors import InputError
from graphtron.graphs import GENERATORS, Graph, generate
from graphtron.graphs.generators import NOISE, SEED, WEIGHTS
from graphtron.graphs.labels import LABEL, labeling
from graphtron.settings import Choice, NumberList, with_defaults
from ui import uploaded_graph
from ui.link import STEP, Link
from ui.notices import Notices
from ui.order_choice import OWN_ORDER
from ui.scene import Scene, positions_if_drawable
from ui.upload import UPLOADED, Files, drop_missing_upload, upload_controls
from ui.what_if import EDIT_KEYS
from ui.widgets import widget

# What a different graph makes meaningless.
_KEYS_OF_ONE_GRAPH = (
    *(setting.key for generator in GENERATORS.values() for setting in generator.settings),
    *uploaded_graph.LABEL_KEYS,
    *EDIT_KEYS,
    OWN_ORDER.key,
    NOISE.key,
    WEIGHTS.key,
    STEP,
)


def choose_graph(link: Link, notices: Notices) -> Scene:
    def accept(files: Files) -> None:
        uploaded_graph.accept(files)
        link.forget(_KEYS_OF_ONE_GRAPH)
        link.set(_graph_setting(), UPLOADED)

    uploaded = uploaded_graph.current()
    if uploaded is None:
        drop_missing_upload(link, _KEYS_OF_ONE_GRAPH)
    name = widget(link, _graph_setting(), "player", resets=_KEYS_OF_ONE_GRAPH)
    hint = "CSV files with these headers. Weight is optional; a blank label marks a node to predict."
    upload_controls(link, notices, "player_files", ("Edges: source, target, weight", "Nodes: id, label"), hint, accept)
    if uploaded is not None and name == UPLOADED:
        scene = uploaded_graph.uploaded_scene(link, notices, uploaded)
    else:
        scene = _generated(link, notices, name)
    notices.notes += [*scene.graph.notes, *scene.labels.notes]
    before: Scene = st.session_state.get("last_scene", scene)
    if before.graph.node_count != scene.graph.node_count and not link.just_opened:
        link.forget(EDIT_KEYS)  # They name nodes by number, and the numbers have moved.
    st.session_state["last_scene"] = scene
    return scene


def _graph_setting() -> Choice:
    options = {name: generator.title for name, generator in GENERATORS.items()}
    if uploaded := uploaded_graph.current():
        options = {UPLOADED: f"Uploaded: {uploaded.name}", **options}
    return Choice("graph", "Graph", "joined-cliques", "Generated graphs, and real ones that need no download.", options)


def _generated(link: Link, notices: Notices, name: str) -> Scene:
    generator = GENERATORS[name]
    main, more = st.container(), st.expander("Noise, weights and more")
    lists = [setting for setting in generator.settings if isinstance(setting, NumberList)]
    replaced = [key for setting in lists if link.peek(setting.key) for key in setting.replaces]
    shape = {}
    for setting in generator.settings:
        with more if setting in lists else main:
            shape[setting.key] = widget(link, setting, name, disabled=setting.key in replaced)
    with more:
        extras = {setting.key: widget(link, setting) for setting in (NOISE, WEIGHTS, SEED)}
    try:
        return _scene(name, shape, extras)
    except InputError as error:
        notices.problems.append(str(error))
        last: Scene | None = st.session_state.get("last_scene")
        return last or _scene(name, with_defaults(generator.settings, {}), extras)


def _scene(name: str, shape: dict[str, Any], extras: dict[str, Any]) -> Scene:
    generator = GENERATORS[name]
    graph = _graph(name, shape | extras)
    # Laid out before noise and random weights, so that neither moves a node.
    positions = _positions(name, shape | {SEED.key: extras[SEED.key] if generator.seeded else SEED.default})
    about = f"{generator.summary} {generator.credit}".strip()
    return Scene(name, generator.title.removesuffix(" (real)"), about, graph, labeling(graph, LABEL), positions)


@st.cache_resource(max_entries=32, show_spinner=False)
def _graph(name: str, settings: dict[str, Any]) -> Graph:
    return generate(name, **settings)


@st.cache_resource(max_entries=32, show_spinner=False)
def _positions(name: str, settings: dict[str, Any]) -> Floats | None:
    return positions_if_drawable(generate(name, **settings))
