"""Tables for people."""

from collections.abc import Iterable

from graphtron.phrases import printable


def print_table(rows: Iterable[tuple[str, str]], indent: str = "") -> None:
    rows = list(rows)
    width = max((len(name) for name, _ in rows), default=0)
    for name, value in rows:
        print(f"{indent}{printable(name):<{width}}  {printable(value)}")
