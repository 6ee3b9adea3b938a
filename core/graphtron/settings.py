"""A setting is declared once, and drives its widget, its key in a link and its command-line form."""

import numbers
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from graphtron.errors import InputError, check_type, look_up
from graphtron.phrases import quoted


@dataclass(frozen=True)
class Setting(ABC):
    key: str  # Links store the key, so it never changes; the label may.
    label: str
    default: Any
    help: str

    @property
    @abstractmethod
    def expected(self) -> str:
        """What a good value looks like, to finish the sentence "It must be …"."""

    @abstractmethod
    def convert(self, value: Any) -> Any:
        """The value in this setting's own type. Raises ValueError or TypeError if it has none."""

    def check(self, value: Any) -> Any:
        """Convert a Python value, or the text that `format` makes of one."""
        try:
            return self.convert(value)
        except (ValueError, TypeError, OverflowError):
            raise InputError(f"{self.key} is {quoted(value)}, but it must be {self.expected}.") from None

    def format(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Number(Setting):
    """A whole number if its default is one."""

    low: float
    high: float
    step: float = 1

    @property
    def whole(self) -> bool:
        return isinstance(self.default, int)

    @property
    def expected(self) -> str:
        return f"a {'whole ' if self.whole else ''}number from {self.low:,} to {self.high:,}"

    def convert(self, value: Any) -> float:
        number = float(value)
        if not self.low <= number <= self.high or (self.whole and not number.is_integer()):
            raise ValueError
        return int(number) if self.whole else number


@dataclass(frozen=True)
class Choice(Setting):
    options: Mapping[str, str]  # Stable key → label.

    @property
    def expected(self) -> str:
        return "one of " + ", ".join(option or "blank" for option in self.options)

    def convert(self, value: Any) -> str:
        if str(value) not in self.options:
            raise ValueError
        return str(value)


@dataclass(frozen=True)
class Choices(Setting):
    """Any number of the options. Their keys hold no comma."""

    options: Mapping[str, str]

    @property
    def expected(self) -> str:
        return "none, or some of " + ", ".join(self.options)

    def convert(self, value: Any) -> tuple[str, ...]:
        chosen = set(value.split(",") if isinstance(value, str) else value) - {"none"}
        if not chosen <= self.options.keys():
            raise ValueError
        return tuple(key for key in self.options if key in chosen)

    def format(self, value: Any) -> str:
        return ",".join(value) or "none"


@dataclass(frozen=True)
class NumberList(Setting):
    low: int
    high: int
    longest: int
    replaces: tuple[str, ...] = ()  # The keys of settings that count for nothing once this list is given.

    @property
    def expected(self) -> str:
        return f"up to {self.longest:,} whole numbers from {self.low:,} to {self.high:,}, with commas between them"

    def convert(self, value: Any) -> tuple[int, ...]:
        if isinstance(value, numbers.Real):
            value = [value]
        parts = value.replace(",", " ").split() if isinstance(value, str) else list(value)
        if len(parts) > self.longest:
            raise ValueError
        each = Number(self.key, self.label, self.low, self.help, self.low, self.high)
        return tuple(int(each.convert(part)) for part in parts)

    def format(self, value: Any) -> str:
        return ",".join(map(str, value))


def seed_setting(key: str, label: str, help: str) -> Number:
    return Number(key, label, 0, help, 0, 2**32 - 1)


def with_defaults(settings: Sequence[Setting], given: Mapping[str, Any]) -> dict[str, Any]:
    """Check the given values and fill in the rest."""
    check_type(given, Mapping, "The settings", "a dictionary")
    by_key = {setting.key: setting for setting in settings}
    checked = {key: look_up(by_key, key, "setting").check(value) for key, value in given.items()}
    return {setting.key: setting.default for setting in settings} | checked
