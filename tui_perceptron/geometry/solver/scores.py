"""Check a plane on every point: in floats with an error bound, exactly where that leaves doubt."""

from dataclasses import dataclass
from decimal import Decimal, localcontext

import numpy as np

from tui_perceptron.geometry.solver.problem import EPSILON, EXACT, Numbers, Problem
from tui_perceptron.learning.basics import Floats

BATCH = 4096
"""How many values are read exactly at a time."""

_NEGLIGIBLE = 1e-8


@dataclass(frozen=True, eq=False)
class Plane:
    weights: Numbers
    bias: Decimal


@dataclass(frozen=True, eq=False)
class Scores:
    """Bounds on y·(w·x + b)."""

    plane: Plane
    ceilings: Floats
    """For each point, a value that its score does not exceed."""
    floor: Decimal | None
    """No score is lower. None if the check was given up."""


def score(problem: Problem, plane: Plane, give_up_below: float) -> Scores:
    problem.effort.spend(2 * problem.points.size + 10 * problem.size)
    weights, bias = plane.weights.astype(np.float64), float(plane.bias)
    estimates = problem.points @ weights
    estimates += bias
    estimates *= problem.signs
    # Twice the textbook bound for a dot product, with its inputs rounded too. The 4 is underflow.
    errors = problem.magnitudes @ np.abs(weights)
    errors += abs(bias) + 4
    errors *= (problem.features + 4) * EPSILON
    ceilings = np.fmin(estimates + errors, np.inf)
    lowest = ceilings.min()
    if lowest < give_up_below:
        return Scores(plane, ceilings, None)

    floors = np.fmax(estimates - errors, -np.inf)
    doubtful = np.flatnonzero(floors <= lowest + _NEGLIGIBLE)
    if len(doubtful) * problem.features > BATCH:
        doubtful = doubtful[~(errors[doubtful] < _NEGLIGIBLE)]
    floors[doubtful] = np.inf
    floor = Decimal(floors.min())
    step = 1 + BATCH // (problem.features + 1)
    for start in range(0, len(doubtful), step):
        rows = doubtful[start : start + step]
        with localcontext(EXACT):
            exact = problem.signed(rows, problem.exact(rows) @ plane.weights + plane.bias)
        ceilings[rows] = np.nextafter(exact.astype(np.float64), np.inf)
        floor = min(floor, exact.min())
        if ceilings[rows].min() < give_up_below:
            return Scores(plane, ceilings, None)
    return Scores(plane, ceilings, floor)
