"""How the completed graph is made, and what there is to take away."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from graphtron.files.saved_graph import Scene
from graphtron.studies.pipeline import Pipeline
from graphtron.workspace.scripts import Code, call, script, stored_graph
from ui.pipeline.averages import trials_csv
from ui.sharing.offer import Download, Offer, script_download, workspace_name
from ui.sharing.runs import scene_offer
from ui.widgets import markup
from ui.widgets.notices import in_the_app

_ARCS = (
    "Each direction is hidden and predicted by itself. Graphtron has no directions, so two nodes are joined if an arc "
    "either way is observed or predicted."
)
_EDGES = (
    "Completion scores j → k and k → j. This graph is undirected, so the two are hidden together, and their scores are "
    "averaged into one edge."
)
_WEIGHT = "An observed edge keeps its weight, and a predicted one takes the mean of those."


def explain_method(result: Pipeline) -> None:
    markup.aside(in_the_app(" ".join([_ARCS if result.subject.network.directed else _EDGES, _WEIGHT, *result.notes])))


def pipeline_offer(scene: Scene, result: Callable[[], Pipeline], arguments: Mapping[str, Any]) -> Offer:
    def lines(**more: Any) -> list[str]:
        running = call("run_pipeline", Code("graph"), Code("labels"), **arguments, **more, workers=0)
        return [
            "from graphtron.studies.pipeline import run_pipeline",
            f"result = {running}",
            "print(result.to_frame().T)",
        ]

    def from_workspace(step: int) -> str:
        """A graph written into the script would lack its attributes and directions."""
        arcs = {"arcs": Code("workspace.saved.arcs")} if result().subject.network.directed else {}
        return script(["import graphtron"], [*stored_graph(workspace_name(scene.title)), *lines(**arcs)])

    offer = scene_offer(scene, lines)
    table = Download(
        "Trials as CSV",
        "One row a graph and trial.",
        "-pipeline.csv",
        lambda _: trials_csv(result(), scene.described, arguments["trials"]),
    )
    scripts = offer.downloads if scene.is_built_in else [script_download(True, from_workspace)]
    return replace(offer, downloads=[table, *scripts], needs_attributes=True)
