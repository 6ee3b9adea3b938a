"""The paper's Table 1, live: the chosen methods on repeated splits."""

import streamlit as st

from graphtron.completion.learners import ALL_METHODS, METHODS
from graphtron.completion.scores import TRIALS
from graphtron.metrics import TITLES
from graphtron.settings import Choice, Choices
from ui.completion import sweeps, table_one
from ui.completion.known_choice import choose_design, choose_known, choose_options
from ui.completion.network_choice import choose_network
from ui.sharing.bar import share_bar
from ui.sharing.completions import trials_offer
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import Tabs, widget
from ui.widgets.notices import Notices, stop_with

LEARNERS = {name: method.title for name, method in ALL_METHODS.items() if name != "empty"}
CHOSEN = Choices(
    "methods",
    "Methods",
    tuple(name for name in LEARNERS if name in METHODS),
    "The baseline that predicts no edges is always shown too. You can add standard scores such as Adamic–Adar, which "
    "use only the known edges.",
    LEARNERS,
)
VIEWS = {"claims": "The paper's claims", "gaps": "Significant gaps", "share": "Observed share", "size": "Size"}
METRIC = Choice("metric", "Metric", "recall", "", {key: TITLES[key] for key in TITLES if key != "predicted_edges"})

url, notices = UrlState.of("results"), Notices()
with st.sidebar:
    chosen = choose_network(url, notices)
    known = choose_known(url, notices, chosen)
    trials = widget(url, TRIALS)
    design = choose_design(url, chosen)
    options = choose_options(url)
    learners = widget(url, CHOSEN)
methods = ["empty", *learners]

if known != "all":
    notices.problems.append(
        "Trials need a fully known graph, so that they can hide part of it. The sidebar says that this one is not "
        "fully known. The page “Predict missing edges” can estimate precision for it."
    )
    stop_with(url, notices)

top = st.container(gap="xsmall")
bar = st.container(horizontal=True, vertical_alignment="center")
with bar:
    view = widget(url, Tabs("section", "Section", "claims", "", VIEWS))
if view == "gaps":
    references = {name: ALL_METHODS[name].title for name in learners or methods}
    with st.container(horizontal=True, width=460):
        default = "dxg" if "dxg" in references else methods[-1]
        reference = widget(url, Choice("reference", "Compared with", default, "", references))
        metric = widget(url, METRIC)
notices.notes += url.publish()
notices.problems += url.problems

fits = sweeps.trials_of(chosen, learners, trials, design, options, view)


def show_view() -> None:
    if view == "claims":
        table_one.show_claims(fits.table(), trials)
    elif view == "gaps":
        table_one.show_gaps(fits.table(), reference, metric)
    elif view == "share":
        sweeps.show_shares(fits.sweep())
    else:
        sweeps.show_sizes(chosen, fits.sweep())


with top:
    notices.show()
    markup.heading(chosen.title, chosen.facts, "Every method is tested on the same random splits.")
    fits.task.show_status(url, "fits")
    fits.task.show(lambda: table_one.show_table(fits.table(), trials), "table")
with bar:
    st.space("stretch")
    table_one.show_downloads(fits.table)
share_bar(url, trials_offer(chosen, methods, trials, design, options))
fits.task.show(show_view, "view")
