"""Link prediction from an edge list alone. No pair needs to be known as absent, and no array holds all pairs."""

from graphtron.completion.ranking.explanation import LinkReasons, explain_link
from graphtron.completion.ranking.link_graph import LinkGraph
from graphtron.completion.ranking.prediction import LinkModel, LinkPrediction, fit_links, predict_links
from graphtron.completion.ranking.trials import LinkComparison, compare_links

__all__ = [
    "LinkComparison",
    "LinkGraph",
    "LinkModel",
    "LinkPrediction",
    "LinkReasons",
    "compare_links",
    "explain_link",
    "fit_links",
    "predict_links",
]
