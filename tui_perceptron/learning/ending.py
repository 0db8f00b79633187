"""How a run ends."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Literal

from tui_perceptron.learning.adaline import Gauge
from tui_perceptron.learning.basics import Floats
from tui_perceptron.learning.bookmarks import Bookmark
from tui_perceptron.learning.problem import Problem
from tui_perceptron.learning.store import written
from tui_perceptron.learning.stretch import Stretch

Outcome = Literal["converged", "limit", "cycle", "diverged"]

# Past so many epochs only some are remembered. A cycle is still proved, a little later.
_ALL_REMEMBERED = 1 << 16
_THEN_EVERY = 1 << 8


@dataclass(frozen=True)
class Ending:
    outcome: Outcome
    visit: int
    repeats_epoch: int | None = None  # in a cycle: the epoch that ended the same way, or 0


class Referee:
    """Watches the stretches of a run, in order, for a reason to stop."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._settings = problem, problem.settings
        # A kernel's counts only grow, so they never repeat.
        self._may_cycle = problem.settings.fixed_order and not problem.kernel
        self._epoch_ending_with: dict[bytes, int] = {_digest(problem.start): 0}
        self._period: int | None = None
        self._weights_after, self._settled = {0: problem.start}, False  # by an epoch's last visit

    def verdict(self, start: Bookmark, stretch: Stretch) -> Ending | None:
        """The ending that comes within this stretch, or at its end."""
        if stretch.clean:
            return Ending("converged", stretch.end)
        adaline = self._problem.adaline
        if early := self._adaline_ending(stretch) if adaline else self._cycle(start, stretch):
            return early
        out_of_epochs = stretch.end >= self._settings.epochs * self._problem.size
        out_of_updates = start.updates + stretch.updates == self._settings.max_updates
        return self._at_limit(start, stretch) if out_of_epochs or out_of_updates else None

    def _at_limit(self, start: Bookmark, stretch: Stretch) -> Ending:
        size = self._problem.size
        last_update = stretch.visits[-1] if stretch.updates else start.last_update
        if self._settled or last_update <= stretch.end - size:
            return Ending("converged", stretch.end)
        if self._period:
            return Ending("cycle", stretch.end, stretch.end // size - self._period)
        return Ending("limit", stretch.end)

    def _cycle(self, start: Bookmark, stretch: Stretch) -> Ending | None:
        if self._period or not self._may_cycle:
            return None
        size = self._problem.size
        for visit, updates in stretch.epoch_ends(size):
            if (stretch.visits[updates] if updates else start.last_update) <= visit - size:
                return None  # a clean epoch repeats the weights too
            epoch, digest = visit // size, _digest(stretch.weights[updates])
            earlier = self._epoch_ending_with.get(digest, epoch)
            if earlier < epoch:
                if not self._settings.all_epochs:
                    return Ending("cycle", visit, earlier)
                self._period = epoch - earlier
                return None
            if epoch < _ALL_REMEMBERED or epoch % _THEN_EVERY == 0:
                self._epoch_ending_with[digest] = epoch
        return None

    def _adaline_ending(self, stretch: Stretch) -> Ending | None:
        size, runaway = self._problem.size, self._gauge.first_runaway(stretch.weights)
        began = stretch.visits[0] // size * size
        after = self._weights_after = {began: self._weights_after[began]}
        for visit, updates in stretch.epoch_ends(size):
            if runaway is not None and updates >= runaway:
                break
            after[visit] = stretch.weights[updates]
            self._settled = self._gauge.has_settled(after[visit - size], after[visit])
            if self._settled and not self._settings.all_epochs:
                return Ending("converged", visit)
        return None if runaway is None else Ending("diverged", stretch.visits[runaway])

    @cached_property
    def _gauge(self) -> Gauge:
        problem = self._problem
        rows = written(problem.store.at_hand)
        return Gauge(rows, problem.start, problem.rate, problem.batch)


def _digest(weights: Floats) -> bytes:
    return blake2b(weights.tobytes(), digest_size=16).digest()
