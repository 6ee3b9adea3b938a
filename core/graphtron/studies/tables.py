"""What every result with rows can do."""

from abc import ABC, abstractmethod
from typing import Any


class Tabular(ABC):
    @abstractmethod
    def to_frame(self) -> Any:
        """A pandas DataFrame."""

    def _repr_html_(self) -> str:
        return str(self.to_frame()._repr_html_())
