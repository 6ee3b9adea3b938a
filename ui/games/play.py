"""The games' Python side. The browser plays on without waiting, and sends its state here for the link and the hint."""

from collections.abc import Mapping

import streamlit as st

from graphtron.views.games import games_payload
from ui.state.url_state import UrlState
from ui.widgets.components import mount

_KEY = "games"


def show_games(url: UrlState, state: Mapping[str, str]) -> None:
    def moved() -> None:
        url.touch()
        url.update({key: str(st.session_state[_KEY].move.get(key, "")) for key in state})

    mount("games", key=_KEY, data=games_payload(state, url.times_opened), on_move_change=moved)
