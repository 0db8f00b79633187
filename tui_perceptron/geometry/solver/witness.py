"""Prove that the hulls of a few rows meet: some shares, none negative, make Σ share·y·x zero."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import numpy as np

from tui_perceptron.geometry.solver.effort import Effort
from tui_perceptron.geometry.solver.problem import Numbers, Problem
from tui_perceptron.learning.basics import Floats, Ints


@dataclass(frozen=True, eq=False)
class Meeting:
    rows: Ints
    point: Floats | None


def meeting(problem: Problem, rows: Ints) -> Meeting | None:
    points = np.concatenate([problem.exact(row) for row in rows[:, None]])
    terms = np.column_stack([points - points[0], [1] * len(rows)]) if problem.bias else points
    terms = problem.signed(rows, terms)
    shares = _exact_shares(terms, problem.effort)
    if shares is None:
        return None
    point = None
    if problem.bias:
        side = problem.positive[rows]
        total = Fraction(shares[side].sum())
        point = np.array([float(Fraction(sum_) / total) for sum_ in shares[side] @ points[side]])
    return Meeting(np.sort(rows[shares > 0]), point)


def _exact_shares(terms: Numbers, effort: Effort) -> Numbers | None:
    """Bareiss's elimination in whole numbers, up to the first row that depends on earlier ones."""
    count = len(terms)
    equations = np.array([_whole(column) for column in terms.T], dtype=object).reshape(-1, count)
    bits = max((value.bit_length() for value in equations.flat), default=0)
    if not effort.affords(
        sum(equations[:, step:].size * _cost(bits * step) for step in range(count))
    ):
        return None
    divisor = 1
    for step in range(count):
        usable = np.flatnonzero(equations[step:, step])
        if not usable.size:
            return _substitute(equations, step, divisor)
        equations[[step, step + usable[0]]] = equations[[step + usable[0], step]]
        pivot = equations[step, step:]
        for equation in equations[step + 1 :, step:]:
            effort.spend(len(pivot) * _cost(divisor.bit_length()))
            equation[:] = (equation * pivot[0] - pivot * equation[0]) // divisor
        divisor = pivot[0]
    return None


def _substitute(triangle: Numbers, free: int, determinant: int) -> Numbers | None:
    shares = np.zeros(triangle.shape[1], dtype=object)
    # By Cramer's rule, this choice makes every share a whole number.
    shares[free] = abs(determinant)
    for step in reversed(range(free)):
        shares[step] = -(triangle[step] @ shares) // triangle[step, step]
    return shares if shares.min() >= 0 else None


def _whole(values: Numbers) -> list[int]:
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*(below for _, below in ratios))
    return [above * (common // below) for above, below in ratios]


def _cost(bits: int) -> float:
    return 200 + bits**2 / 300
