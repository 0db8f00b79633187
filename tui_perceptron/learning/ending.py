"""How a run ends."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal

import numpy as np

from tui_perceptron.learning.basics import Floats
from tui_perceptron.learning.problem import Problem
from tui_perceptron.learning.stretch import Stretch

Outcome = Literal["converged", "limit", "cycle", "diverged"]

SETTLED = 1e-10  # Adaline has converged when an epoch moves its weights by less than this share
RUNAWAY = 1e9  # and has diverged when its scores can be this many times their first size


@dataclass(frozen=True)
class Ending:
    outcome: Outcome
    visit: int
    repeats_epoch: int | None = None  # in a cycle: the epoch that ended the same way, or 0


class Referee:
    """Watches the stretches of a run, in order, for a reason to stop other than a clean epoch."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        # A kernel's counts only grow, so they never repeat.
        self._cycles = problem.settings.fixed_order and not problem.kernel
        self._epoch_ending_with: dict[bytes, int] = {_digest(problem.start): 0}
        self._previous = problem.start
        self._updated = False

    def verdict(self, stretch: Stretch) -> Ending | None:
        problem = self._problem
        runaway = self._runaway(stretch) if problem.adaline else None
        if not problem.adaline and not self._cycles:
            return None
        passed, end = 0, runaway.visit if runaway else stretch.end
        for epoch in range(stretch.visits[0] // problem.size + 1, end // problem.size + 1):
            visit = epoch * problem.size
            updates = stretch.updates_by(visit)
            weights = stretch.weights[updates]
            moved, self._updated, passed = self._updated or updates > passed, False, updates
            if not moved or (problem.adaline and self._has_settled(weights)):
                return Ending("converged", visit)
            if self._cycles:
                earlier = self._epoch_ending_with.setdefault(_digest(weights), epoch)
                if earlier != epoch:
                    return Ending("cycle", visit, earlier)
        self._updated = self._updated or stretch.updates > passed
        return runaway

    def _has_settled(self, weights: Floats) -> bool:
        change, self._previous = weights - self._previous, weights
        # Each weight is judged by itself, or a tiny column would pass for settled.
        floor = 1e-4 * np.abs(weights).max()
        return bool((np.abs(change) <= SETTLED * np.maximum(np.abs(weights), floor)).all())

    def _runaway(self, stretch: Stretch) -> Ending | None:
        problem = self._problem
        sizes = np.abs(np.array(stretch.weights)).max(axis=1) * problem.radius
        tame = sizes <= RUNAWAY * (1 + np.abs(problem.start).max() * problem.radius)
        return None if tame.all() else Ending("diverged", stretch.visits[tame.argmin()])


def _digest(weights: Floats) -> bytes:
    return blake2b(weights.tobytes(), digest_size=16).digest()
