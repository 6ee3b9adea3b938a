"""The games' Python side. The browser plays on without waiting, and sends its state here for the link and the hint."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from graphtron.settings import Choice, Choices, NumberList, Setting, seed_setting
from graphtron.views import games
from graphtron.views.games import LEVELS, TABLES
from ui.state.url_state import UrlState
from ui.widgets.components import mount

_KEY = "games"
_LEVEL_TITLES = {key: board.title for key, board in LEVELS.items()}
GAME = Choice("game", "Game", "adversary", "", {"adversary": "Be the adversary", "learner": "Be the learner"})
LEVEL = Choice("level", "Level", next(iter(LEVELS)), "", _LEVEL_TITLES)
WON = Choices("won", "Levels won", (), "", _LEVEL_TITLES)
TABLE = Choice("board", "Graph", next(iter(TABLES)), "", {key: board.title for key, board in TABLES.items()})
ROUND = seed_setting("round", "Round", "")
ASKED, GUESSES = "asked", "guesses"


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
    size = games.puzzle(url.get(LEVEL)).graph.node_count
    steps = games.dealt(url.get(TABLE), url.get(ROUND)).graph.node_count
    asked, guesses = Moves(ASKED, "", (), "", 0, size - 1, size), Guesses(GUESSES, "", "", "", steps)
    # In the order of the address. If the browser wrote another, each move would add to its history.
    return {each.key: each.format(url.get(each)) for each in (LEVEL, TABLE, ROUND, GAME, asked, WON, guesses)}


def show_games(url: UrlState, state: Mapping[str, str]) -> None:
    def moved() -> None:
        url.touch()
        url.update({key: str(st.session_state[_KEY].move.get(key, "")) for key in state})

    level, seed = state[LEVEL.key], int(state[ROUND.key])
    asked = tuple(int(node) for node in state[ASKED].split(",") if node)
    # The next round comes along, so that it starts without a wait.
    rounds = [(table, seed) for table in TABLES] + [(state[TABLE.key], (seed + 1) % 2**32)]
    data = {
        "state": state,
        "opened": url.times_opened,
        "titles": {setting.key: setting.options for setting in (GAME, LEVEL, TABLE)},
        "levels": {key: games.level_data(key) for key in LEVELS},
        "rounds": {f"{table} {number}": games.round_data(table, number) for table, number in rounds},
        "odds": {level: games.odds(level)},
        "advice": {f"{level} {state[ASKED]}": games.advice(level, asked)._asdict()},
    }
    mount("games", key=_KEY, data=data, on_move_change=moved)
