"""One learner's recorded run.

Training is a pure function of a bookmark, so the record holds only bookmarks, at most about a
thousand updates apart. The stretch between two is trained again when it is looked at: seeking
never subtracts, and costs a few milliseconds however long the run is.
"""

from array import array
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from threading import Lock

import numpy as np

from tui_perceptron.learning.basics import Floats
from tui_perceptron.learning.bookmarks import Bookmark, Bookmarks
from tui_perceptron.learning.ending import Ending, Referee
from tui_perceptron.learning.keeping import Pocket, summed_weights
from tui_perceptron.learning.pace import pace
from tui_perceptron.learning.problem import Problem
from tui_perceptron.learning.rule import learn
from tui_perceptron.learning.stretch import Stretch

_LONGEST_WAIT = 0.002


class Trace:
    def __init__(self, problem: Problem, learners: int = 1) -> None:
        self.problem = problem
        self.ending: Ending | None = None
        self.ties = 0
        self.updates_by_epoch = array("q")  # the running total as each whole epoch ended
        self.pocket = Pocket(problem) if problem.settings.keep == "pocket" else None
        self._averages = problem.settings.keep == "averaged"
        total = np.zeros(problem.width if self._averages else 0)
        # A kernel has a weight for every row, but they are small counts and mostly 0.
        compress = problem.kernel is not None
        self._bookmarks = Bookmarks(Bookmark(0, 0, 0, problem.start, total), compress)
        self._pace, self._referee = pace(problem, learners), Referee(problem)
        self._looked_at: dict[int, Stretch] = {}
        self._last_found = range(0), (0, problem.start)
        self._growing = Lock()

    @property
    def visits(self) -> int:
        """How many are recorded so far."""
        return self._bookmarks.last.visit

    @property
    def updates(self) -> int:
        return self._bookmarks.last.updates

    @property
    def epochs(self) -> int:
        """The one under way counts, as does the one in which no mistake was left to pick."""
        picks = self.problem.settings.order == "random-mistake"
        ran_out = picks and self.ending is not None and self.ending.outcome == "converged"
        whole, rest = divmod(self.visits, self.problem.size)
        return whole + bool(rest or ran_out)

    @property
    def updates_per_epoch(self) -> list[int]:
        epochs, mark = self.epochs, self._bookmarks.last  # once, as another thread may record
        totals = [0, *self.updates_by_epoch[: mark.visit // self.problem.size], mark.updates]
        return [after - before for before, after in pairwise(totals[: epochs + 1])]

    def grow(self) -> None:
        """Record one more stretch, or wait a moment for another thread that is doing so."""
        # Locks are not fair: without the limit, a busy thread could keep a key waiting for long.
        if self._growing.acquire(timeout=_LONGEST_WAIT):
            try:
                if self.ending is None:
                    self._record(*self._next_stretch())
            finally:
                self._growing.release()

    def reach(self, visit: int) -> int:
        """Record up to this visit, and return it, or the last one if the run ends sooner."""
        while self.visits < visit and self.ending is None:
            self.grow()
        return min(visit, self.visits)

    def after(self, visit: int) -> tuple[int, Floats]:
        """The number of updates and the weights, after a recorded visit."""
        held, found = self._last_found
        if visit in held:  # with many learners, most stand still at most steps
            return found
        position = self._bookmarks.up_to_visit(visit)
        mark = self._bookmarks[position]
        if visit == mark.visit:
            held, found = range(visit, visit + 1), (mark.updates, mark.weights)
        else:
            stretch = self._stretch(position)
            made = stretch.updates_by(visit)
            until = stretch.visits[made + 1] if made < stretch.updates else stretch.end + 1
            held, found = (
                range(stretch.visits[made], until),
                (mark.updates + made, stretch.weights[made]),
            )
        self._last_found = held, found
        return found

    def kept(self, visit: int) -> tuple[Floats, Fraction]:
        """The answer after a recorded visit, as weights and the unit that they count."""
        updates, weights = self.after(visit)
        if self.pocket:
            return self.pocket.after(updates).weights, self.problem.unit
        if not self._averages or visit == 0:
            return weights, self.problem.unit
        position = self._bookmarks.up_to_visit(visit)
        mark = self._bookmarks[position]
        rest = summed_weights(self._stretch(position), visit) if visit > mark.visit else 0
        return mark.total + rest, self.problem.unit / visit

    def visit_of(self, update: int) -> int:
        """The visit that made a recorded update, counted from 1."""
        if update == 0:
            return 0
        position = self._bookmarks.before_update(update)
        return self._stretch(position).visits[update - self._bookmarks[position].updates]

    def stretches(self) -> Iterator[Stretch]:
        return map(self._replayed, range(len(self._bookmarks) - 1))

    def _next_stretch(self) -> tuple[Stretch, Ending | None]:
        problem, settings, mark = self.problem, self.problem.settings, self._bookmarks.last
        stop = min(mark.visit + self._pace.visits, settings.epochs * problem.size)
        # Short stretches come first, so that the first frame does not wait.
        updates = min(self._pace.updates, 64 + 2 * mark.updates)
        if settings.max_updates:
            updates = min(updates, settings.max_updates - mark.updates)
        with np.errstate(over="ignore", invalid="ignore"):  # Adaline may run away
            stretch = self._trained(mark, stop, updates)
            ending = self._referee.verdict(mark, stretch)
        if ending and ending.visit < stretch.end:
            stretch = self._trained(mark, ending.visit, updates)
        return stretch, ending

    def _record(self, stretch: Stretch, ending: Ending | None) -> None:
        mark, size = self._bookmarks.last, self.problem.size
        if self.pocket:
            self.pocket.review(stretch, mark.updates)
        if mark.visit == 0:
            self._looked_at = {0: stretch}
        totals = array("q", [mark.updates + made for _, made in stretch.epoch_ends(size)])
        self.updates_by_epoch[mark.visit // size :] = totals
        following = Bookmark(
            visit=stretch.end,
            updates=mark.updates + stretch.updates,
            last_update=stretch.visits[-1] if stretch.updates else mark.last_update,
            weights=stretch.weights[-1],
            total=mark.total + summed_weights(stretch, stretch.end)
            if self._averages
            else mark.total,
        )
        # Readers on other threads trust the bookmarks and then the ending, so these come last.
        self._bookmarks.append(following)
        self.ties, self.ending = self.ties + stretch.ties, ending

    def _stretch(self, position: int) -> Stretch:
        stretch = self._looked_at.get(position)
        if stretch is None:
            stretch = self._replayed(position)
            self._looked_at = dict([*list(self._looked_at.items())[-2:], (position, stretch)])
        return stretch

    def _replayed(self, position: int) -> Stretch:
        mark, following = self._bookmarks[position], self._bookmarks[position + 1]
        return self._trained(mark, following.visit, following.updates - mark.updates + 1)

    def _trained(self, mark: Bookmark, stop: int, updates: int) -> Stretch:
        problem = self.problem
        one_by_one = problem.batch == 1 and not problem.adaline
        only_scanned = one_by_one and not problem.settings.update_reads_every_row
        problem.store.prepare(mark.updates, only_scanned)
        return learn(problem, mark, stop, updates)
