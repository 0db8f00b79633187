"""Answers other than the last weights: the best so far, and the mean."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from tui_perceptron.learning.basics import Floats
from tui_perceptron.learning.decimals import CHUNK
from tui_perceptron.learning.problem import Problem
from tui_perceptron.learning.store import written
from tui_perceptron.learning.stretch import Stretch


def summed_weights(stretch: Stretch, visit: int) -> Floats:
    """The sum of the weights after each of the stretch's visits, up to this one."""
    count = stretch.updates_by(visit) + 1
    held_from = [stretch.visits[0] + 1, *stretch.visits[1:count], visit + 1]
    total: Floats = (np.diff(held_from)[:, None] * stretch.weights[:count]).sum(axis=0)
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
        self._hard_rows: Floats | None = None
        self._consider(0, problem.start)

    def after(self, updates: int) -> Pocketed:
        return self._records[bisect_right(self._records, updates, key=lambda r: r.update) - 1]

    def review(self, stretch: Stretch, updates_before: int) -> None:
        tried = stretch.weights[1:]
        for position, at_least in enumerate(self._fewest_wrong(tried)):
            if at_least < self._records[-1].wrong:
                self._consider(updates_before + position + 1, tried[position])

    def _consider(self, update: int, weights: Floats) -> None:
        problem = self._problem
        margins = problem.margins(problem.store.at_hand, weights)
        wrong = int(np.count_nonzero(problem.wrong(margins)))
        if not self._records or wrong < self._records[-1].wrong:
            self._records.append(Pocketed(update, wrong, weights))
            self._hard_rows = None

    def _fewest_wrong(self, tried: list[Floats]) -> list[int]:
        """For each set of weights a floor on its wrong rows, counted until it cannot win."""
        problem, best = self._problem, self._records[-1]
        if problem.kernel or not tried:
            return [0] * len(tried)
        if self._hard_rows is None:
            self._hard_rows = _hardest(written(problem.store.at_hand), best)
        weights, doubt = np.array(tried), problem.doubt(tried[0], len(tried) * problem.batch)
        wrong, alive, at = np.zeros(len(tried), dtype=np.intp), np.arange(len(tried)), 0
        while at < self._hard_rows.shape[1] and len(alive):
            rows = self._hard_rows[:, at : at + 2 * CHUNK // len(alive)]
            bits = np.packbits(weights[alive] @ rows < -doubt, axis=1)
            wrong[alive] += np.bitwise_count(bits).sum(axis=1, dtype=np.intp)
            alive, at = alive[wrong[alive] < best.wrong], at + rows.shape[1]
        return list(wrong.tolist())


def _hardest(rows: Floats, best: Pocketed) -> Floats:
    """As columns, the rows that the best weights find hardest: most others fail on these too."""
    margins, count = rows.dot(best.weights), min(len(rows), 2 * best.wrong + len(rows) // 8 + 256)
    hard = margins.argpartition(count - 1)[:count]
    hard = hard[margins[hard].argsort()]
    return np.ascontiguousarray(rows.take(hard, axis=0).T)
