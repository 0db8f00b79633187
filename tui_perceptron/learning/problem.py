"""One two-class task, put in the form that the loop works on.

Each row is y·(x, 1), so a row is right when its product with the weights, its *margin*, is
positive, and an update adds the row. Rows are scaled to whole numbers and weights are held in
units of the rate, so the loop's arithmetic is exact and the rate cannot change it.
"""

from fractions import Fraction
from functools import cached_property, partial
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
from tui_perceptron.learning.store import RowStore, written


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

        start = first_weights(settings, self.width - 1)
        # One row of the loop is `scale` times the user's; one of its weights is `unit` of theirs.
        rate = Fraction(1) if self.adaline else as_typed(settings.rate or 1)
        self.scale, self.whole = self._scale_for(start, rate, input_scale)
        self.unit, self.score_unit = rate / self.scale, rate / self.scale**2
        self.start = np.array([w and float(as_typed(w) / self.unit) for w in start])

        lazy = partial(
            _stand_in, inputs, self.members, positive, kernel, self.scale, self.bias_input
        )
        self.store = RowStore(lazy, schedule, self.width)
        self.rate = settings.rate or self._default_rate()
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
        return self.store.write_out()

    def arranged(self, epoch: int) -> Floats:
        """The rows or their stand-in, in the order of this epoch."""
        return self.store.arranged(epoch)

    @cached_property
    def squared_radius(self) -> float:
        if self.kernel:
            return float(self.kernel.own(self.inputs).max() + self.bias_input)
        rows = written(self.store.at_hand)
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
        rows, doubt = written(rows), self.doubt(weights)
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
        return stable_rate(written(self.store.at_hand), self.batch) if self.adaline else 1.0

    def _scale_for(
        self, start: list[float], rate: Fraction, input_scale: int | None
    ) -> tuple[int, bool]:
        """A scale that makes the inputs whole, or else 1, and whether the start is whole too."""
        if not input_scale or self.kernel or self.adaline:
            return 1, False
        finer = lcm(input_scale, *((as_typed(w) / rate).denominator for w in start if w))
        return (finer, True) if finer <= LARGEST_WHOLE / self._largest else (input_scale, False)

    def _target(self) -> float:
        if self.settings.rule != "margin":
            return 0.0
        if self.settings.target is not None:
            return self.settings.target
        return rounded_down(float(Fraction(self.squared_radius) * self.score_unit), 2)


def _stand_in(
    inputs: Floats,
    members: Ints | None,
    positive: Flags,
    kernel: Kernel | None,
    scale: int,
    bias_input: float,
) -> Floats:
    signs = np.multiply(positive, 2.0 * scale)
    signs -= scale
    if kernel is None:
        return cast(Floats, LazyRows(inputs, members, signs, bias_input, scale > 1))
    points = inputs if members is None else inputs[members]
    running, everyone = RunningScores(kernel, points, points), np.arange(len(points))
    return cast(Floats, KernelRows(kernel, points, signs, bias_input, everyone, running))
