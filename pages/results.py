"""The paper's Table 1, live: the chosen methods on repeated splits."""

import streamlit as st

from graphtron.completion import Comparison
from graphtron.completion.learners import METHODS
from graphtron.completion.trials import TRIALS, Score, Trial, plan
from graphtron.metrics import TITLES
from graphtron.settings import Choice, Choices
from ui.completion import sweeps, table_one
from ui.completion.known_choice import choose_design, choose_known, choose_options
from ui.completion.network_choice import choose_network
from ui.runtime.tasks import batch_of, batch_status, while_running
from ui.sharing.bar import share_bar
from ui.sharing.completions import trials_offer
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import Tabs, widget
from ui.widgets.notices import Notices, stop_with

LEARNERS = {name: method.title for name, method in METHODS.items() if name != "empty"}
CHOSEN = Choices("methods", "Methods", tuple(LEARNERS), "Predicting no edges is always shown beside them.", LEARNERS)
VIEWS = {"claims": "The paper's claims", "gaps": "Which gaps are real", "share": "Observed share", "size": "Size"}
SWEEPS = {"share": sweeps.share_jobs, "size": sweeps.size_jobs}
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
        "Trials hide part of a graph that is wholly known, and the sidebar says that this one is not. "
        "The Completion page estimates precision for it."
    )
    stop_with(url, notices)

top = st.container(gap="xsmall")
bar = st.container(horizontal=True, vertical_alignment="center")
with bar:
    view = widget(url, Tabs("section", "Section", "claims", "", VIEWS))
if view == "gaps":
    references = {name: METHODS[name].title for name in learners or methods}
    with st.container(horizontal=True, width=460):
        default = "dxg" if "dxg" in references else methods[-1]
        reference = widget(url, Choice("reference", "Compared with", default, "", references))
        metric = widget(url, METRIC)
notices.notes += url.publish()
notices.problems += url.problems

table_jobs = plan(chosen.network, methods, trials, *design, options)
sweep_jobs = SWEEPS[view](chosen, learners, trials, design, options) if view in SWEEPS else {}
batch = batch_of("results", table_jobs | sweep_jobs)


def finished(jobs: sweeps.Jobs) -> dict[Trial, Score]:
    return {trial: score for trial, score in batch.results.items() if trial in jobs}


def comparison() -> Comparison:
    return Comparison.of(methods, finished(table_jobs), table_jobs)


def show_view() -> None:
    if view == "claims":
        table_one.show_claims(comparison(), trials)
    elif view == "gaps":
        table_one.show_gaps(comparison(), reference, metric)
    elif view == "share":
        sweeps.show_shares(finished(sweep_jobs))
    else:
        sweeps.show_sizes(chosen, finished(sweep_jobs))


with top:
    notices.show()
    markup.heading(chosen.title, chosen.facts, "Every method meets the same random splits.")
    batch_status(url, "results", batch, "fits")
    while_running(batch, lambda: table_one.show_table(comparison(), trials), "table")
with bar:
    st.space("stretch")
    table_one.show_downloads(comparison)
share_bar(url, trials_offer(chosen, methods, trials, design, options))
while_running(batch, show_view, "view")
