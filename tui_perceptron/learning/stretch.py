"""A short piece of a run, in full."""

from bisect import bisect_right
from dataclasses import dataclass

from tui_perceptron.learning.basics import Floats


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

    def epoch_ends(self, size: int) -> list[tuple[int, int]]:
        """Each visit that ends an epoch of this size, with the stretch's updates by then."""
        ends = range((self.visits[0] // size + 1) * size, self.end + 1, size)
        return [(visit, bisect_right(self.visits, visit) - 1) for visit in ends]
