"""The order in which rows are visited.

A run's *steps* go through every row of the dataset. With many classes a learner sees only some of
the rows, in that same order, and counts its own *visits*. With two classes they are the same.
"""

from functools import lru_cache

import numpy as np

from tui_perceptron.learning.basics import Flags, Floats, InputError, Ints
from tui_perceptron.learning.chance import Stream, chance
from tui_perceptron.learning.dataset import listed
from tui_perceptron.learning.settings import Settings


class Order:
    """The sequence of all rows in each epoch."""

    def __init__(self, settings: Settings, row_numbers: Ints) -> None:
        self.size = len(row_numbers)
        self.reshuffles = settings.order == "shuffle"
        self.as_filed = settings.order in ("file", "random-mistake")
        self._seed = settings.seed
        if isinstance(settings.order, tuple):
            self._first = _positions(settings.order, row_numbers)
        else:
            self._first = np.arange(self.size) if self.as_filed else self._shuffled(0)

    def sequence(self, epoch: int) -> Ints:
        return self._shuffled(epoch) if self.reshuffles else self._first

    def _shuffled(self, epoch: int) -> Ints:
        return _permutation(self._seed, epoch, self.size)


class Schedule:
    """One learner's share of an order."""

    def __init__(self, order: Order, members: Flags | None) -> None:
        self.order = order
        self._members = members
        self.size = order.size if members is None else int(members.sum())
        self._latest: tuple[Ints, Ints, Ints] | None = None

    def sequence(self, epoch: int) -> Ints:
        """The learner's rows, numbered among themselves, as this epoch visits them."""
        return self.order.sequence(epoch) if self._members is None else self._share(epoch)[2]

    def visits_by(self, step: int) -> int:
        if self._members is None:
            return step
        epoch, place = divmod(step, self.order.size)
        return epoch * self.size + (place and int(self._share(epoch)[1].searchsorted(place)))

    def step_of(self, visit: int) -> int:
        if self._members is None or visit == 0:
            return visit
        epoch, place = divmod(visit - 1, self.size)
        return epoch * self.order.size + int(self._share(epoch)[1][place]) + 1

    def _share(self, epoch: int) -> tuple[Ints, Ints, Ints]:
        assert self._members is not None
        everyone, latest = self.order.sequence(epoch), self._latest
        if latest is None or latest[0] is not everyone:
            places = self._members[everyone].nonzero()[0]
            own_numbers = self._members.cumsum() - 1
            latest = self._latest = everyone, places, own_numbers[everyone[places]]
        return latest


@lru_cache(maxsize=3)
def _permutation(seed: int, epoch: int, size: int) -> Ints:
    return chance(seed, Stream.ORDER, epoch).permutation(size)


def draw(seed: int, visit: int) -> float:
    """A number in [0, 1) that depends on nothing else, so any part of a run can be replayed."""
    page, place = divmod(visit, 256)
    return float(_draws(seed, page)[place])


@lru_cache(maxsize=4)
def _draws(seed: int, page: int) -> Floats:
    return chance(seed, Stream.ORDER, page).random_sample(256)


def _positions(typed: tuple[int, ...], row_numbers: Ints) -> Ints:
    numbers, counts = np.unique(typed, return_counts=True)
    for rows, fault in (
        (np.setdiff1d(numbers, row_numbers), "names rows that are not in use"),
        (numbers[counts > 1], "repeats rows"),
        (np.setdiff1d(row_numbers, numbers), "leaves out rows"),
    ):
        if len(rows):
            raise InputError(f"order must name every row once, but it {fault}: {listed(rows)}")
    return row_numbers.searchsorted(typed)
