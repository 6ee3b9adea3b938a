"""How far to trust the list: the headline figures, and precision by rank."""

from typing import Any

import numpy as np
import streamlit as st

from graphtron.completion.ranking import LinkPrediction
from graphtron.completion.ranking.prediction import PARTS
from graphtron.phrases import counted
from graphtron.views.links import MOST_LISTED
from graphtron.workspace.link_tables import links_csv
from ui.links.choice import LinkSetup
from ui.links.running import Ranking
from ui.links.scope import Scope
from ui.widgets import charts, markup, palette
from ui.widgets.markup import Cell


def show_figures(setup: LinkSetup, scope: Scope, ranking: Ranking) -> None:
    prediction, graph = ranking.prediction, setup.graph
    estimate, hits, count = prediction.estimate, setup.hits(prediction), len(prediction.scores)
    open_pairs = graph.pair_count - graph.edge_count - len(graph.answered(False))
    among = "your candidates" if scope.kind == "candidates" else "for one node"
    figures = [
        ("Links listed", Cell(f"{count:,}", f"of {open_pairs:,} unlinked pairs" if scope.kind == "all" else among))
    ]
    if _awaits_estimate(scope, ranking):
        figures.append(("Estimated precision", Cell("…", "it comes with the fit")))
    elif estimate is None:
        reason = "too few edges to tell" if scope.kind == "all" else "only for the whole graph's list"
        figures.append(("Estimated precision", Cell("unknown", reason, meaning=prediction.assumption)))
    else:
        depth = len(estimate.precision)
        title = "Estimated precision" if depth == count else f"Estimated precision, first {depth:,}"
        assumed = "if missing links resemble hidden ones"
        if not setup.share:  # Then the share that is missing is only a guess.
            assumed = f"if {setup.missing:.0%} of links are missing, and resemble hidden ones"
        figures.append((title, Cell(f"{estimate.precision[-1]:.0%}", assumed, meaning=prediction.assumption)))
    if hits is not None and setup.hidden is not None and count:
        left = len(setup.hidden) - int(np.isin(graph.answered(True), setup.hidden).sum())
        figures.append(("True precision", Cell(f"{hits.mean():.0%}", f"finds {hits.sum():,} of {left:,} hidden edges")))
    answers = len(setup.answers.by_pair)
    state = "in use; the refit is not done yet" if ranking.fitting else "the model was refitted with them"
    figures.append(("Your answers", Cell(f"{answers:,}", state if answers else "mark a link true or false")))
    markup.figures(figures)


def offer_list(prediction: LinkPrediction) -> None:
    st.download_button(
        "List as CSV",
        lambda: links_csv(prediction),
        "missing-links.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )


def show_precision(setup: LinkSetup, scope: Scope, ranking: Ranking) -> None:
    prediction = ranking.prediction
    estimate, hits = prediction.estimate, setup.hits(prediction)
    if estimate is not None or (hits is not None and len(hits)):
        chart, key = _chart(prediction, hits)
        charts.show(chart, "precision_by_rank")
        markup.key(key)
    if estimate is None:
        markup.sentence(
            "The estimate comes with the fit." if _awaits_estimate(scope, ranking) else prediction.assumption
        )
    else:
        markup.aside(
            "Precision at rank k is the share of real links among the first k. To estimate it, some known edges were "
            f"hidden several times ({counted(estimate.held_edges, 'edge')} in total), and the method looked for them. "
            f"{prediction.assumption} If the missing links are of another kind, such as those of new nodes, the "
            "estimate may be far too high."
        )
    parts = " and ".join(f"{share:.0%} “{PARTS[name]}”" for name, share in prediction.weights.items())
    made_of = f"The score is {parts}, chosen on hidden edges. " if len(prediction.weights) > 1 else ""
    markup.aside(f"{made_of}A score orders the pairs. It is not a probability.")


def _awaits_estimate(scope: Scope, ranking: Ranking) -> bool:
    return ranking.fitting is not None and ranking.prediction.estimate is None and scope.kind == "all"


def _chart(prediction: LinkPrediction, hits: Any) -> tuple[Any, list[tuple[str, str, str]]]:
    chart, key = charts.figure("Precision by rank", "Rank k", "Precision of the first k", height=320), []

    def draw(name: str, values: Any, colour: str, dash: str) -> None:
        chart.add_scatter(
            x=np.arange(1, len(values) + 1),
            y=values,
            name=name,
            mode="lines" if len(values) > 1 else "markers",
            line={"color": colour, "dash": dash, "width": 3},
            hovertemplate=f"{name}, first %{{x}}: %{{y:.0%}}<extra></extra>",
        )
        key.append(("━━" if dash == "solid" else "╍╍", colour, name))

    if estimate := prediction.estimate:
        charts.add_band(chart, np.arange(1, len(estimate.low) + 1), estimate.low, estimate.high, palette.FAINT)
        draw("Estimated", estimate.precision, palette.DARK_GREY, "dash")
        key.append(("▇", palette.faded(palette.GREY, 0.35), "Range of the tests behind the estimate"))
    if hits is not None:
        hits = hits[:MOST_LISTED]
        draw("True, on the hidden edges", hits.cumsum() / np.arange(1, len(hits) + 1), palette.TEAL, "solid")
    return chart.update_yaxes(range=[0, 1.03], tickformat=".0%"), key
