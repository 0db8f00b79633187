"""Decides whether a learner's rows are written out, and keeps them in the order of the epoch."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

import numpy as np

from tui_perceptron.learning.basics import Floats, Ints
from tui_perceptron.learning.kernel import KernelRows
from tui_perceptron.learning.order import Schedule

_VALUES_PER_UPDATE = 4000  # so many can be written out in the time that lazy rows add to an update
_MOST_WRITTEN = 1 << 25


def written(rows: Floats) -> Floats:
    """Rows or their stand-in as plain numbers, which a kernel's never are."""
    return rows if isinstance(cast(object, rows), KernelRows) else np.asarray(rows)


class RowStore:
    """Lazy and written rows give the same results, so any thread may swap one for the other."""

    def __init__(self, stand_in: Callable[[], Floats], schedule: Schedule, width: int) -> None:
        self._stand_in, self._schedule, self._values = stand_in, schedule, schedule.size * width
        self.has_room = True
        self._rows: Floats | None = None
        self._arranged: tuple[Floats, Ints, Floats] | None = None

    @property
    def at_hand(self) -> Floats:
        """The rows or their stand-in: enough for indexing and `dot`."""
        rows = self._rows
        if rows is None:
            rows = self._rows = self._stand_in()
        return rows

    def write_out(self) -> Floats:
        rows = self._rows = written(self.at_hand)
        return rows

    def prepare(self, updates: int, only_scanned: bool) -> None:
        """Write the rows out if that pays, going by the updates so far."""
        # Lazy rows that lie scattered among the inputs are copied at every look.
        scattered = self._schedule.members is not None or not self._schedule.order.as_filed
        busy = self._values < (updates + 64) * _VALUES_PER_UPDATE
        pays = (busy or scattered) and self._values < _MOST_WRITTEN
        if self.has_room and (pays or not only_scanned):
            self.write_out()

    def arranged(self, epoch: int) -> Floats:
        """The rows at hand, in the order of this epoch."""
        rows = self.at_hand
        if self._schedule.order.as_filed:
            return rows
        sequence, latest = self._schedule.sequence(epoch), self._arranged
        if latest is None or latest[0] is not rows or latest[1] is not sequence:
            moved = rows.take(sequence, axis=0) if isinstance(rows, np.ndarray) else rows[sequence]
            latest = self._arranged = rows, sequence, moved
        return latest[2]

    @contextmanager
    def room_lent(self) -> Iterator[None]:
        """Learners too many to each keep their rows can still do so one at a time."""
        had_room, self.has_room = self.has_room, True
        try:
            yield
        finally:
            self.has_room = had_room
            if not had_room:
                self._rows = self._arranged = None
