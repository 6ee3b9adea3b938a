"""The search for settings under which completion does harm."""

from dataclasses import asdict
from itertools import groupby

import streamlit as st

from graphtron.phrases import counted
from graphtron.studies.pipeline import Pipeline
from graphtron.studies.pipeline.harm import COSTS, SHARES, HarmSearch
from graphtron.studies.pipeline.runs import MEASURES
from graphtron.studies.pipeline.trial import CLUES, SPLIT, PipelineSettings
from ui.pipeline.averages import signed
from ui.state.url_state import UrlState
from ui.widgets import markup
from ui.widgets.controls import Tabs
from ui.widgets.markup import Cell

COST = Tabs("cost", "Harm is measured in", "penalty", "", {key: MEASURES[key].title for key in COSTS})
_MARKS = {"harms": "▲ harms", "helps": "▽ helps", "unclear": "unclear"}
_MOST_OFFERED = 3


def show_harm(url: UrlState, search: HarmSearch, cost: str, trials: int) -> None:
    # An interval that is checked after every trial excludes 0 too often.
    finished = HarmSearch([result for result in search.results if len(result.trials) == trials])
    harmful, tried = finished.harmful(cost), counted(len(finished.results), "setting")
    if trials == 1:
        markup.sentence("One trial is not enough to separate harm from chance. Increase Trials in the sidebar.")
    elif not finished.results:
        markup.sentence("Trying the first settings…")
    else:
        so_far = " so far" if len(finished.results) < len(search.results) else ""
        markup.sentence(f"Completion does harm in {len(harmful) or 'none'} of the {tried} tried{so_far}.")
    with st.container(horizontal=True, gap="xsmall"):
        for result in harmful[:_MOST_OFFERED]:
            if st.button(
                f"Open: {_described(result.design)} (harm {signed(result.change(cost).mean or 0)})",
                icon=":material/arrow_forward:",
            ):
                url.touch()
                url.update({key: str(value) for key, value in asdict(result.design).items()} | {"section": "graphs"})
                if not result.subject.network.attributes:
                    url.forget([CLUES.key])  # It was no choice, and must not carry over to the next graph.
                st.rerun()
    head = [Cell("Learns from · what is observed · edges predicted", style="words")]
    rows = groupby(search.results, lambda result: (result.design.clues, result.design.by, result.design.amount))
    body = [
        [
            Cell(f"{CLUES.options[clues]} · {SPLIT.options[by]} · {amount:g}× expected", style="words"),
            *(_cell(result, cost) if len(result.trials) == trials else Cell("…") for result in results),
        ]
        for (clues, by, amount), results in rows
    ]
    markup.table("Change under each setting", [head + [Cell(f"{share:.0%}", "observed") for share in SHARES]], body)
    markup.aside(
        f"{MEASURES[cost].title}: {MEASURES[cost].meaning} Each cell is the value on the completed graph minus the "
        "value on the observed graph, averaged over the trials. A setting harms or helps if its 95% interval does not "
        "contain 0. With so many settings, this can happen once by chance: to check, open the setting and change the "
        "seed. Counting a tie as a full mistake favours completion, because even a random edge turns a certain "
        "mistake into a 50% chance."
    )


def verdict_on(result: Pipeline, cost: str) -> str:
    """The verdict counts mistakes. A setting that was found by its wrong votes must open on those."""
    if cost != "wrong_votes" or not result.trials or result.effect(cost) != "harms":
        return result.verdict
    change = signed(result.change(cost).mean or 0)
    return f"Completion does harm if only wrong votes count ({change}). With ties: c{result.verdict[1:]}"


def _cell(result: Pipeline, cost: str) -> Cell:
    effect = result.effect(cost)
    return Cell(signed(result.change(cost).mean or 0), _MARKS[effect], "best apart" if effect == "harms" else "")


def _described(design: PipelineSettings) -> str:
    return f"{design.share:.0%} of {design.by} seen, {design.amount:g}× the edges predicted from {design.clues}"
