"""The data, as floats for speed and as the decimals that were typed for proofs."""

from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tui_perceptron.geometry.solver.effort import DECIMAL_READING, Effort
from tui_perceptron.learning.basics import Flags, Floats, Ints

Numbers: TypeAlias = NDArray[Any]
"""Floats, or Python's own numbers in an array of objects."""

EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN)
"""The solver's context: sums and products are never rounded. Nothing may be divided in it."""

EPSILON = float(np.finfo(np.float64).eps)


def decimals(values: Floats) -> Numbers:
    """Read each float as its shortest decimal."""
    read = map(Decimal, map(repr, values.ravel().tolist()))
    return np.fromiter(read, dtype=object, count=values.size).reshape(values.shape)


def spread(rows: Ints, count: int) -> Ints:
    """At most `count` of the rows, evenly spaced."""
    return rows[:: -(-len(rows) // count)]


class Problem:
    def __init__(self, points: Floats, positive: Flags, bias: bool, effort: Effort) -> None:
        self.points = np.asarray(points, dtype=np.float64)
        self.positive = np.asarray(positive, dtype=np.bool_)
        self.signs = self.positive * 2.0 - 1.0
        self.bias = bias
        self.effort = effort
        self.size, self.features = self.points.shape
        self.hulls = 2 if bias else 1
        """With a bias each class has a hull. Without, the points y·x have one, and face 0."""

    @cached_property
    def magnitudes(self) -> Floats:
        return np.abs(self.points)

    def hull_of(self, rows: Ints) -> Ints:
        return (self.bias & ~self.positive[rows]).astype(np.intp)

    def first_of_each_hull(self) -> Ints:
        return np.array([self.positive.argmax(), self.positive.argmin()][: self.hulls])

    def exact(self, rows: Ints) -> Numbers:
        self.effort.spend(len(rows) * self.features * DECIMAL_READING)
        return decimals(self.points[rows])

    def signed(self, rows: Ints, values: Numbers) -> Numbers:
        """Multiply the values of each row by its y."""
        return np.where(self.positive[rows], values.T, -values.T).T
