"""Adaline makes no clean epoch to stop at, so it needs a safe rate and its own endings."""

import numpy as np

from tui_perceptron.learning.basics import Floats
from tui_perceptron.learning.decimals import CHUNK, rounded_down

SETTLED = 1e-10  # converged: an epoch's errors pull on each column by less than this share of it
RUNAWAY = 1e9  # diverged: scores can be this many times their first size


def stable_rate(rows: Floats, batch: int) -> float:
    """Least squares converges below 2 over a batch's largest curvature."""
    if batch == len(rows):
        square = rows.T @ rows if len(rows) > rows.shape[1] else rows @ rows.T
        curvature = float(np.linalg.eigvalsh(square)[-1])
    else:
        curvature = max(batch, 10) * float(np.einsum("ij,ij->i", rows, rows).max())
    # Machines differ in the last digits, which must not decide how the rate is rounded.
    curvature *= 1 - 1e-9
    return rounded_down(1 / curvature, 1) if curvature > 1e-100 else 1.0


class Gauge:
    """Measures weights against their own columns, so that no column's units can hide another."""

    def __init__(self, rows: Floats, start: Floats, rate: float, batch: int) -> None:
        stride = CHUNK // rows.shape[1] + 1
        parts = (np.abs(rows[at : at + stride]) for at in range(0, len(rows), stride))
        totals: Floats = sum((np.ones(len(part)) @ part for part in parts), np.zeros(len(start)))
        self._typical = totals / len(rows)
        self._wildest = RUNAWAY * (1 + np.abs(start) @ self._typical)
        # An epoch moves the weights by the rate times the pull, so the rate is taken out.
        self._stillness = np.where(totals > 0, SETTLED * rate * totals, np.inf)
        self._updates = -(-len(rows) // batch)

    def has_settled(self, before: Floats, after: Floats) -> bool:
        """Whether an epoch left the weights still, and not just because rounding ate its steps."""
        lost = self._updates * np.spacing(np.abs(after)) / 2
        return bool((np.abs(after - before) + lost <= self._stillness).all())

    def first_runaway(self, weights: list[Floats]) -> int | None:
        tame = np.abs(np.array(weights)) @ self._typical <= self._wildest
        return None if tame.all() else int(tame.argmin())
