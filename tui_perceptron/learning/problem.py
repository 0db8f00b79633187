"""One two-class task, put in the form that the loop works on.

Each row is y·(x, 1), so a row is right when its product with the weights, its *margin*, is
positive, and an update adds the row. Rows are scaled to whole numbers and weights are held in
units of the rate, so the loop's arithmetic is exact and the rate cannot change it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property
from math import lcm, sqrt
from typing import cast

import numpy as np

from tui_perceptron.learning.adaline import stable_rate
from tui_perceptron.learning.basics import Flags, Floats, Ints
from tui_perceptron.learning.decimals import (
    EXACT_BELOW,
    LARGEST_WHOLE,
    as_typed,
    exact_dot,
    rounded_down,
    rounding_error,
)
from tui_perceptron.learning.kernel import Kernel, KernelRows, RunningScores
from tui_perceptron.learning.order import Schedule
from tui_perceptron.learning.rows import LazyRows
from tui_perceptron.learning.settings import Settings
from tui_perceptron.learning.start import first_weights

_VALUES_PER_UPDATE = 4000  # so many can be written out in the time that lazy rows add to an update
_MOST_WRITTEN = 1 << 25


class Problem:
    def __init__(
        self,
        inputs: Floats,
        positive: Flags,
        settings: Settings,
        schedule: Schedule,
        kernel: Kernel | None,
        largest: float,
        input_scale: int | None,
    ) -> None:
        """No input is bigger than `largest`, and `input_scale`, if any, makes them all whole."""
        self._all_inputs, self.members, self._largest = inputs, schedule.members, largest
        self.positive, self.settings, self.schedule = positive, settings, schedule
        self.kernel, self.size = kernel, len(positive)
        self.width = (self.size if kernel else inputs.shape[1]) + 1
        self.bias_input = 0.0 if settings.no_bias else 1.0
        self.adaline = settings.rule == "adaline"
        self.batch = self.size if settings.batch == "all" else min(self.size, int(settings.batch))
        self.has_room = True  # for a copy of the rows
        self._rows: Floats | None = None
        self._arranged: tuple[Ints, Floats] | None = None

        self.scale, self.whole = 1, False
        self.rate = settings.rate or self._default_rate()
        self.unit = Fraction(1) if self.adaline else as_typed(self.rate)
        start = first_weights(settings, self.width - 1)
        if input_scale and not kernel and not self.adaline:
            self.scale, self.whole = self._scale_for(start, input_scale)
            self.unit /= self.scale
        self.start = np.array([w and float(as_typed(w) / self.unit) for w in start])
        self.score_unit = self.unit / self.scale
        self.target = self._target()
        self.threshold = self.target and float(as_typed(self.target) / self.score_unit)

    @property
    def own_rows(self) -> Ints | slice:
        return slice(None) if self.members is None else self.members

    @property
    def inputs(self) -> Floats:
        return self._all_inputs[self.own_rows]

    @property
    def rows(self) -> Floats:
        """The rows, written out and kept."""
        rows = self._rows
        if rows is None:
            rows = self._rows = self.written(self._stand_in)
            self.__dict__.pop("_stand_in", None)
        return rows

    @property
    def rows_at_hand(self) -> Floats:
        """The rows or their stand-in: enough for indexing, `dot` and `margins`."""
        rows = self._rows
        return self._stand_in if rows is None else rows

    @cached_property
    def _stand_in(self) -> Floats:
        signs = np.multiply(self.positive, 2.0 * self.scale)
        signs -= self.scale
        if self.kernel:
            inputs, everyone = self.inputs, np.arange(self.size)
            running = RunningScores(self.kernel, inputs, inputs)
            dual = KernelRows(self.kernel, inputs, signs, self.bias_input, everyone, running)
            return cast(Floats, dual)
        lazy = LazyRows(self._all_inputs, self.members, signs, self.bias_input, self.scale > 1)
        return cast(Floats, lazy)

    def written(self, rows: Floats) -> Floats:
        """Some rows at hand as plain numbers, which a kernel's never are."""
        return rows if self.kernel else np.asarray(rows)

    def prepare(self, updates: int) -> None:
        """Write the rows out if that pays, going by the updates so far."""
        settings, values = self.settings, self.size * self.width
        scans = self.batch == 1 and not self.adaline and not settings.update_reads_every_row
        # Lazy rows that lie scattered among the inputs are copied at every look.
        scattered = self.members is not None or not self.schedule.order.as_filed
        busy = values < (updates + 64) * _VALUES_PER_UPDATE
        if self.has_room and (not scans or ((busy or scattered) and values < _MOST_WRITTEN)):
            self._rows = self.rows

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

    def arranged(self, epoch: int) -> Floats:
        """The rows at hand, in the order of this epoch."""
        rows = self.rows_at_hand
        if self.schedule.order.as_filed:
            return rows
        sequence, latest = self.schedule.sequence(epoch), self._arranged
        if latest is None or latest[0] is not sequence or type(latest[1]) is not type(rows):
            rows = rows.take(sequence, axis=0) if isinstance(rows, np.ndarray) else rows[sequence]
            latest = self._arranged = sequence, rows
        return latest[1]

    @cached_property
    def squared_radius(self) -> float:
        if self.kernel:
            return float(self.kernel.own(self.inputs).max() + self.bias_input)
        rows = self.written(self.rows_at_hand)
        return float(np.einsum("ij,ij->i", rows, rows).max())

    @property
    def radius(self) -> float:
        """The length of the longest row."""
        return sqrt(self.squared_radius)

    @cached_property
    def wins_ties(self) -> Flags:
        """The rows that are right when they score exactly 0."""
        if self.settings.tie == "mistake":
            return np.zeros(self.size, dtype=bool)
        return self.positive if self.settings.tie == "positive" else ~self.positive

    def rounding(self, weights: Floats, updates: int = 0) -> float:
        """How far a plain product could be from a margin, now or after adding so many rows."""
        return rounding_error(self.width, self._bulk(weights, updates))

    def doubt(self, weights: Floats, updates: int = 0) -> float:
        """The same for rows that are written out, which is 0 while the numbers stay whole."""
        bulk = self._bulk(weights, updates)
        return 0.0 if self.whole and bulk < EXACT_BELOW else rounding_error(self.width, bulk)

    def margins(self, rows: Floats, weights: Floats) -> Floats:
        """y·z for these rows, in the loop's units, each on its true side of 0 and the threshold."""
        rows, doubt = self.written(rows), self.doubt(weights)
        margins: Floats = rows.dot(weights)
        for edge in {0.0, self.threshold} if doubt else ():
            if np.count_nonzero(unsure := (margins <= edge + doubt) & (margins >= edge - doubt)):
                margins[unsure] = exact_dot(rows[unsure], weights)
        return margins

    def wrong(self, margins: Floats, which: Ints | slice = slice(None)) -> Flags:
        wrong, tied = margins < 0, margins == 0
        return wrong | (tied & ~self.wins_ties[which]) if np.count_nonzero(tied) else wrong

    def _bulk(self, weights: Floats, updates: int) -> float:
        """A bound on the summed sizes of a margin's terms; 0 where margins are not exact anyway."""
        if self.kernel or self.adaline:
            return 0.0
        entry = self._largest * self.scale
        return entry * (sqrt(weights.dot(weights) * self.width) + updates * self.width * entry)

    def _default_rate(self) -> float:
        return stable_rate(self.written(self.rows_at_hand), self.batch) if self.adaline else 1.0

    def _scale_for(self, start: list[float], input_scale: int) -> tuple[int, bool]:
        """A scale that makes the inputs whole, and whether it does the same for the start."""
        finer = lcm(input_scale, *((as_typed(w) / self.unit).denominator for w in start if w))
        return (finer, True) if finer <= LARGEST_WHOLE / self._largest else (input_scale, False)

    def _target(self) -> float:
        if self.settings.rule != "margin":
            return 0.0
        if self.settings.target is not None:
            return self.settings.target
        return rounded_down(float(Fraction(self.squared_radius) * self.score_unit), 2)
