"""The two records that a trace is made of."""

from bisect import bisect_right
from dataclasses import dataclass

from tui_perceptron.learning.basics import Floats


@dataclass(frozen=True, slots=True)
class Bookmark:
    """All that is needed to carry on training from a visit."""

    visit: int
    updates: int
    last_update: int  # the visit that made it
    weights: Floats
    total: Floats | None = None  # the sum of the weights over all visits, for averaging


@dataclass(slots=True)
class Stretch:
    """The run between two bookmarks: its first visit and weights, then those of each update."""

    visits: list[int]
    weights: list[Floats]
    end: int = 0
    ties: int = 0
    clean: bool = False  # it ended because there was nothing left to correct

    @property
    def updates(self) -> int:
        return len(self.visits) - 1

    def updates_by(self, visit: int) -> int:
        return bisect_right(self.visits, visit) - 1
