"""The points of a run from which training can be taken up again."""

import zlib
from array import array
from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from tui_perceptron.learning.basics import Floats


class Bookmark(NamedTuple):
    """All that is needed to carry on training from a visit."""

    visit: int
    updates: int
    last_update: int  # the visit that made it
    weights: Floats
    total: Floats  # the sum of the weights over all visits; empty unless they are averaged


class Bookmarks:
    """A list of bookmarks, packed: a long run has millions. One thread writes, and any may read."""

    def __init__(self, first: Bookmark, compress: bool) -> None:
        self._compress = compress
        self._visits, self._updates, self._last_updates = array("q"), array("q"), array("q")
        self._bytes, self._ends = bytearray(), array("q", [0])
        self._width, self._count = len(first.weights), 0
        self.append(first)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, position: int) -> Bookmark:
        packed = self._bytes[self._ends[position] : self._ends[position + 1]]
        numbers = np.frombuffer(zlib.decompress(packed) if self._compress else packed)
        counts = self._visits[position], self._updates[position], self._last_updates[position]
        return Bookmark(*counts, numbers[: self._width], numbers[self._width :])

    def append(self, mark: Bookmark) -> None:
        # Assigning to the tail also clears whatever an interrupted call left there.
        end, numbers = self._count, mark.weights.tobytes() + mark.total.tobytes()
        self._visits[end:] = array("q", [mark.visit])
        self._updates[end:] = array("q", [mark.updates])
        self._last_updates[end:] = array("q", [mark.last_update])
        self._bytes[self._ends[end] :] = zlib.compress(numbers, 1) if self._compress else numbers
        self._ends[end + 1 :] = array("q", [len(self._bytes)])
        self._count, self.last = end + 1, mark

    def up_to_visit(self, visit: int) -> int:
        """The position of the last bookmark at or before this visit."""
        return bisect_right(self._visits, visit, hi=self._count) - 1

    def before_update(self, update: int) -> int:
        """The position of the bookmark whose stretch holds this update."""
        return bisect_left(self._updates, update, hi=self._count) - 1
