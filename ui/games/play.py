"""The games' Python side. The browser plays on without waiting, and sends its state here for the link and the hint."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from graphtron.settings import NumberList, Setting
from graphtron.views.games import (
    ASKED,
    GAME,
    GUESSES,
    LEVEL,
    ROUND,
    TABLE,
    WON,
    dealt,
    games_payload,
    puzzle,
)
from ui.state.url_state import UrlState
from ui.widgets.components import mount

_KEY = "games"


@dataclass(frozen=True)
class Moves(NumberList):
    @property
    def expected(self) -> str:
        return f"different nodes from {self.low} to {self.high}, with commas between them"

    def convert(self, value: Any) -> tuple[int, ...]:
        moves = super().convert(value)
        if len(set(moves)) < len(moves):
            raise ValueError
        return moves


@dataclass(frozen=True)
class Guesses(Setting):
    longest: int

    @property
    def expected(self) -> str:
        return f"up to {self.longest} of the letters p (+1), n (−1) and t (a tie)"

    def convert(self, value: Any) -> str:
        if not re.fullmatch(f"[pnt]{{0,{self.longest}}}", value):
            raise ValueError
        return str(value)


def read_state(url: UrlState) -> dict[str, str]:
    """Both games, as a link holds them, so that a look at one loses nothing of the other."""
    size = puzzle(url.get(LEVEL)).graph.node_count
    steps = dealt(url.get(TABLE), url.get(ROUND)).graph.node_count
    asked, guesses = Moves(ASKED, "", (), "", 0, size - 1, size), Guesses(GUESSES, "", "", "", steps)
    # In the order of the address. If the browser wrote another, each move would add to its history.
    return {each.key: each.format(url.get(each)) for each in (LEVEL, TABLE, ROUND, GAME, asked, WON, guesses)}


def show_games(url: UrlState, state: Mapping[str, str]) -> None:
    def moved() -> None:
        url.touch()
        url.update({key: str(st.session_state[_KEY].move.get(key, "")) for key in state})

    mount("games", key=_KEY, data=games_payload(state, url.times_opened), on_move_change=moved)
