"""Answers other than the last weights: the best so far, and the mean."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from tui_perceptron.learning.basics import Floats
from tui_perceptron.learning.problem import Problem
from tui_perceptron.learning.stretch import Stretch


def summed_weights(stretch: Stretch, visit: int) -> Floats:
    """The sum of the weights after each of the stretch's visits, up to this one."""
    count = stretch.updates_by(visit) + 1
    held_from = [stretch.visits[0] + 1, *stretch.visits[1:count], visit + 1]
    total: Floats = np.diff(held_from) @ np.array(stretch.weights[:count])
    return total


class Pocketed(NamedTuple):
    update: int
    wrong: int
    weights: Floats


class Pocket:
    """Every set of weights that got fewer rows wrong than all before it."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._records: list[Pocketed] = []
        self._hardest_first: Floats | None = None
        self._consider(0, problem.start)

    def after(self, updates: int) -> Pocketed:
        return self._records[bisect_right(self._records, updates, key=lambda r: r.update) - 1]

    def review(self, stretch: Stretch, updates_before: int) -> None:
        tried = stretch.weights[1:]
        for position, at_least in self._contenders(tried):
            if at_least < self._records[-1].wrong:
                self._consider(updates_before + position + 1, tried[position])

    def _consider(self, update: int, weights: Floats) -> None:
        problem = self._problem
        wrong = int(np.count_nonzero(problem.wrong(problem.margins(problem.rows, weights))))
        if not self._records or wrong < self._records[-1].wrong:
            self._records.append(Pocketed(update, wrong, weights))
            self._hardest_first = None

    def _contenders(self, tried: list[Floats]) -> list[tuple[int, int]]:
        """The weights that might beat the pocket, each with a floor on its wrong rows."""
        problem, best = self._problem, self._records[-1]
        if problem.kernel or not tried:
            return [(position, 0) for position in range(len(tried))]
        if self._hardest_first is None:
            # Most weights fail on the rows that the best ones find hard, and drop out early.
            self._hardest_first = problem.rows[problem.rows.dot(best.weights).argsort()]
        weights, alive = np.array(tried), np.arange(len(tried))
        wrong = np.zeros(len(tried), dtype=np.intp)
        doubt, at = problem.doubt(tried[0], len(tried) * problem.batch), 0
        while at < problem.size and len(alive):
            rows = self._hardest_first[at : at + (1 << 16) // len(alive)]
            wrong[alive] += (weights[alive] @ rows.T < -doubt).sum(axis=1)
            alive, at = alive[wrong[alive] < best.wrong], at + len(rows)
        return list(zip(alive.tolist(), wrong[alive].tolist(), strict=True))
