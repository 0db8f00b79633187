"""Arithmetic that agrees with paper.

A float stands for the shortest decimal that gives it. Decimals scaled to whole numbers add and
multiply without error in float64 below 2^53, in any order, so BLAS can do the work.
"""

from decimal import ROUND_DOWN, Context
from fractions import Fraction

import numpy as np

from tui_perceptron.learning.basics import Floats

EXACT_BELOW = 2.0**53
ROUNDING = 2.0**-52
LARGEST_WHOLE = 1e13  # leaves room below 2^53 for sums of many values
_CHUNK = 1 << 15  # stays in the processor's cache


def as_typed(value: float) -> Fraction:
    return Fraction(repr(float(value)))


def rounded_down(value: float, digits: int) -> float:
    """To a few significant digits, so that a computed default reads well on screen."""
    return float(Context(digits, ROUND_DOWN).create_decimal(repr(float(value))))


def whole_scale(values: Floats) -> int | None:
    """The least power of ten that makes every value whole, if the results are small enough."""
    flat, scale, largest = values.ravel(order="K"), 1, 1.0
    # The short first look settles most data at once.
    for chunk in (flat[:32], *(flat[at : at + _CHUNK] for at in range(0, len(flat), _CHUNK))):
        largest = max(largest, chunk.max(initial=0), -chunk.min(initial=0))
        while largest * scale <= LARGEST_WHOLE and not _is_whole(chunk, scale):
            scale *= 10
        if largest * scale > LARGEST_WHOLE:
            return None
    return scale


def _is_whole(values: Floats, scale: int) -> bool:
    nearest = np.rint(values) if scale == 1 else np.rint(values * scale) / scale
    return bool((nearest == values).all())


def times(values: Floats, factor: Fraction) -> Floats:
    """Whole numbers times a fraction, rounded once, so that 3 × 1/10 is 0.3."""
    if max(factor.numerator, factor.denominator) >= EXACT_BELOW:
        return values * float(factor) + 0.0
    return values * factor.numerator / factor.denominator + 0.0


def rounding_error(terms: int, size: float) -> float:
    """The most that a dot product can be off, given the product of its vectors' lengths."""
    return (terms + 4) * ROUNDING * size


def exact_dot(rows: Floats, weights: Floats) -> Floats:
    """`rows @ weights`, with every sign and every zero right."""
    rows, weights = rows[:, weights != 0], weights[weights != 0]
    row_scale, weight_scale = whole_scale(rows), whole_scale(weights)
    if row_scale and weight_scale:
        whole_rows, whole_weights = np.rint(rows * row_scale), np.rint(weights * weight_scale)
        if (np.abs(whole_rows) @ np.abs(whole_weights)).max() < EXACT_BELOW:
            return times(whole_rows @ whole_weights, Fraction(1, row_scale * weight_scale))
    typed = [as_typed(weight) for weight in weights]
    distinct, copies = np.unique(rows, axis=0, return_inverse=True)
    sums = [sum(as_typed(x) * w for x, w in zip(row, typed, strict=True)) for row in distinct]
    return np.array(sums, dtype=np.float64)[copies.ravel()]
