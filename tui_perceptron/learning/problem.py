"""One two-class task, put in the form that the loop works on.

Each row is y·(x, 1), so a row is right when its product with the weights, its *margin*, is
positive, and an update adds the row. Rows are scaled to whole numbers and weights are held in
units of the rate, so the loop's arithmetic is exact and the rate cannot change it.
"""

from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import cast

import numpy as np

from tui_perceptron.learning.basics import Flags, Floats, InputError, Ints
from tui_perceptron.learning.chance import Stream, chance
from tui_perceptron.learning.decimals import (
    EXACT_BELOW,
    LARGEST_WHOLE,
    as_typed,
    exact_dot,
    rounded_down,
    rounding_error,
)
from tui_perceptron.learning.kernel import Kernel, KernelRows
from tui_perceptron.learning.order import Schedule
from tui_perceptron.learning.settings import Settings

_CHUNK = 1 << 15


class Problem:
    def __init__(
        self,
        inputs: Floats,
        members: Ints | None,
        positive: Flags,
        settings: Settings,
        schedule: Schedule,
        kernel: Kernel | None,
        input_scale: int | None,
    ) -> None:
        """`members` picks this task's rows from `inputs`; `input_scale` makes inputs whole."""
        self._all_inputs, self.members = inputs, members
        self.positive, self.settings, self.schedule = positive, settings, schedule
        self.kernel, self.size = kernel, len(positive)
        self.width = (self.size if kernel else inputs.shape[1]) + 1
        self.bias_input = 0.0 if settings.no_bias else 1.0
        self.adaline = settings.rule == "adaline"
        self.batch = min(self.size, self.size if settings.batch == "all" else int(settings.batch))
        self._arranged: tuple[Ints, Floats] | None = None

        self.scale, self.whole = 1, False
        self.rate = settings.rate or (self._stable_rate() if self.adaline else 1.0)
        self.unit = Fraction(1) if self.adaline else as_typed(self.rate)
        start = self._first_weights()
        if input_scale and not kernel and not self.adaline:
            finer = lcm(input_scale, *((as_typed(w) / self.unit).denominator for w in start if w))
            self.whole = finer == input_scale or self._stays_whole(finer)
            self.scale = finer if self.whole else input_scale
            self.unit /= self.scale
        self.start = np.array([w and float(as_typed(w) / self.unit) for w in start])
        self.score_unit = self.unit / self.scale

        self.target = 0.0
        if settings.rule == "margin":
            automatic = rounded_down(self.rate * (self.radius / self.scale) ** 2, 2)
            self.target = automatic if settings.target is None else settings.target
        self.threshold = float(as_typed(self.target) / self.score_unit) if self.target else 0.0

    @property
    def own_rows(self) -> Ints | slice:
        return slice(None) if self.members is None else self.members

    @property
    def inputs(self) -> Floats:
        return self._all_inputs[self.own_rows]

    @cached_property
    def rows(self) -> Floats:
        inputs, signs = self.inputs, self.positive * 2.0 - 1.0
        if self.kernel:
            everyone = np.arange(self.size)
            return cast(Floats, KernelRows(self.kernel, inputs, signs, self.bias_input, everyone))
        signs *= self.scale
        rows = np.empty((self.size, self.width))
        # NumPy is slow over short rows, so narrow tables go column by column.
        parts = range(self.width - 1) if self.width <= 6 else (slice(self.width - 1),)
        stride = max(1, _CHUNK // self.width)
        for at in range(0, self.size, stride):
            chunk, sign = rows[at : at + stride], signs[at : at + stride]
            for part in parts:
                np.multiply(inputs[at : at + stride, part].T, sign, out=chunk[:, part].T)
            chunk[:, -1] = sign * self.bias_input
            if self.scale > 1:
                np.rint(chunk, out=chunk)
        return rows

    @cached_property
    def radius(self) -> float:
        """The length of the longest row."""
        if self.kernel:
            return float(np.sqrt(self.kernel.own(self.inputs).max() + self.bias_input))
        return float(np.sqrt(np.einsum("ij,ij->i", self.rows, self.rows).max()))

    @cached_property
    def wins_ties(self) -> Flags:
        """The rows that are right when they score exactly 0."""
        if self.settings.tie == "mistake":
            return np.zeros(self.size, dtype=bool)
        return self.positive if self.settings.tie == "positive" else ~self.positive

    def arranged(self, epoch: int) -> Floats:
        """The rows in the order of this epoch."""
        if self.schedule.order.as_filed:
            return self.rows
        sequence, latest = self.schedule.sequence(epoch), self._arranged
        if latest is None or latest[0] is not sequence:
            rows = self.rows[sequence] if self.kernel else self.rows.take(sequence, axis=0)
            latest = self._arranged = sequence, rows
        return latest[1]

    def doubt(self, weights: Floats, updates: int = 0) -> float:
        """How far rounding could move a margin, now or within so many more updates."""
        if self.kernel or self.adaline:
            return 0.0
        size = (float(weights.dot(weights)) ** 0.5 + updates * self.radius) * self.radius
        return 0.0 if self.whole and size < EXACT_BELOW else rounding_error(self.width, size)

    def margins(self, rows: Floats, weights: Floats) -> Floats:
        """y·z for these rows, in the loop's units, with every sign and zero right."""
        margins, doubt = rows.dot(weights), self.doubt(weights)
        if doubt and (unsure := np.abs(margins) <= doubt).any():
            margins[unsure] = exact_dot(rows[unsure], weights)
        return margins

    def wrong(self, margins: Floats, which: Ints | slice = slice(None)) -> Flags:
        return (margins < 0) | ((margins == 0) & ~self.wins_ties[which])

    def release(self) -> None:
        """Free the rows; they are made again when needed."""
        self.__dict__.pop("rows", None)
        self._arranged = None

    def _stays_whole(self, scale: int) -> bool:
        return scale <= LARGEST_WHOLE / max(1.0, float(np.abs(self.inputs).max()))

    def _stable_rate(self) -> float:
        """Least squares converges below 2 over a batch's largest curvature."""
        rows = self.rows
        curvature = max(self.batch, 10) * self.radius**2
        if self.batch == self.size:
            square = rows.T @ rows if self.size > self.width else rows @ rows.T
            curvature = float(np.linalg.eigvalsh(square)[-1])
        return rounded_down(1 / curvature, 1) if curvature > 1e-100 else 1.0

    def _first_weights(self) -> list[float]:
        start, features = self.settings.start, self.width - 1
        if start == "zero":
            return [0.0] * self.width
        if isinstance(start, str):
            drawn = chance(self.settings.seed, Stream.START).uniform(-1, 1, self.width)
            drawn[-1] *= self.bias_input
            return [float(weight) for weight in drawn.round(2) + 0.0]
        if self.settings.no_bias and len(start) == features:
            return [*start, 0.0]
        if len(start) != self.width:
            raise InputError(
                f"start needs {self.width} numbers, a weight for each of {features} features "
                f"and then the bias, but has {len(start)}"
            )
        if self.settings.no_bias and start[-1]:
            raise InputError("start gives a bias, but no bias is allowed")
        return list(start)
