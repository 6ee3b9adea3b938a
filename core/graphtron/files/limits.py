"""How much a file may hold. Each limit is checked before memory is spent on what it counts."""

from graphtron.errors import InputError
from graphtron.phrases import printable

MOST_MEGABYTES = 100
MOST = {
    "nodes": 2_000_000,
    "edges": 5_000_000,
    "rows": 5_000_000,
    "columns": 20_000,
    "different values": 5_000_000,
    "cells": 30_000_000,
    "lists and objects": 3_000_000,
    "levels of nesting": 100,
    "files in an archive": 1_000,
}


def check_count(name: str, count: int, what: str) -> None:
    if count > MOST[what]:
        raise InputError(f"{printable(name)}: it has more than the limit of {MOST[what]:,} {what}.")
