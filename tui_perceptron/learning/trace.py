"""One learner's recorded run.

Training is a pure function of a bookmark, so the record holds only bookmarks, at most about a
thousand updates apart. The stretch between two is trained again when it is looked at: seeking
never subtracts, and costs a few milliseconds however long the run is.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from threading import Lock

import numpy as np

from tui_perceptron.learning.basics import Floats, InputError
from tui_perceptron.learning.ending import Ending, Referee
from tui_perceptron.learning.keeping import Pocket, summed_weights
from tui_perceptron.learning.problem import Problem
from tui_perceptron.learning.rule import learn
from tui_perceptron.learning.stretch import Bookmark, Stretch

_WORK = 1 << 22  # multiplications in a stretch: a few milliseconds
_KERNEL_UPDATES = 256
MOST_KERNEL_BYTES = 4e9


class Trace:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.ending: Ending | None = None
        self.ties = 0
        self.updates_by_epoch = array("q")  # the running total as each whole epoch ended
        self._most_updates, self._most_visits = _stretch_limits(problem)
        total = np.zeros(problem.width) if problem.settings.keep == "averaged" else None
        self._bookmarks = [Bookmark(0, 0, 0, problem.start, total)]
        self._referee = Referee(problem)
        self._proven: Ending | None = None
        self.pocket = Pocket(problem) if problem.settings.keep == "pocket" else None
        self._looked_at: dict[int, Stretch] = {}
        self._growing = Lock()

    @property
    def visits(self) -> int:
        """How many are recorded so far."""
        return self._bookmarks[-1].visit

    @property
    def updates(self) -> int:
        return self._bookmarks[-1].updates

    @property
    def epochs(self) -> int:
        """The one under way counts, as does the one in which no mistake was left to pick."""
        picks = self.problem.settings.order == "random-mistake"
        ran_out = picks and self.ending is not None and self.ending.outcome == "converged"
        whole, rest = divmod(self.visits, self.problem.size)
        return whole + bool(rest or ran_out)

    @property
    def updates_per_epoch(self) -> list[int]:
        totals = [0, *self.updates_by_epoch, self.updates][: self.epochs + 1]
        return [after - before for before, after in pairwise(totals)]

    def grow(self) -> None:
        """Record one more stretch. Any thread may call this."""
        with self._growing, np.errstate(over="ignore", invalid="ignore"):
            if self.ending is None:
                self._record(self._bookmarks[-1])

    def reach(self, visit: int) -> int:
        """Record up to this visit, and return it, or the last one if the run ends sooner."""
        while self.visits < visit and self.ending is None:
            self.grow()
        return min(visit, self.visits)

    def after(self, visit: int) -> tuple[int, Floats]:
        """The number of updates and the weights, after a recorded visit."""
        position = bisect_right(self._bookmarks, visit, key=lambda mark: mark.visit) - 1
        mark = self._bookmarks[position]
        if visit == mark.visit:
            return mark.updates, mark.weights
        stretch = self._stretch(position)
        made = stretch.updates_by(visit)
        return mark.updates + made, stretch.weights[made]

    def kept(self, visit: int) -> tuple[Floats, Fraction]:
        """The answer after a recorded visit, as weights and the unit that they count."""
        updates, weights = self.after(visit)
        if self.pocket:
            return self.pocket.after(updates).weights, self.problem.unit
        position = bisect_right(self._bookmarks, visit, key=lambda mark: mark.visit) - 1
        mark = self._bookmarks[position]
        if mark.total is None or visit == 0:
            return weights, self.problem.unit
        rest = summed_weights(self._stretch(position), visit) if visit > mark.visit else 0
        return mark.total + rest, self.problem.unit / visit

    def visit_of(self, update: int) -> int:
        """The visit that made a recorded update, counted from 1."""
        if update == 0:
            return 0
        position = bisect_left(self._bookmarks, update, key=lambda mark: mark.updates) - 1
        return self._stretch(position).visits[update - self._bookmarks[position].updates]

    def stretches(self) -> Iterator[Stretch]:
        return map(self._replayed, range(len(self._bookmarks) - 1))

    def _record(self, mark: Bookmark) -> None:
        problem, settings = self.problem, self.problem.settings
        last_visit = settings.epochs * problem.size
        # Short stretches come first, so that the first frame does not wait.
        allowed = min(self._most_updates, max(32, mark.updates))
        allowed = min(allowed, (settings.max_updates or mark.updates + allowed) - mark.updates)
        stretch = learn(problem, mark, min(last_visit, mark.visit + self._most_visits), allowed)

        ending = self._judged(stretch)
        if ending and ending.visit < stretch.end:
            stretch = learn(problem, mark, ending.visit, allowed)
        updates = mark.updates + stretch.updates
        if not ending and (stretch.end >= last_visit or updates == settings.max_updates):
            ending = self._at_limit(stretch, mark)

        if self.pocket:
            self.pocket.review(stretch, mark.updates)
        epoch_ends = range((mark.visit // problem.size + 1) * problem.size, stretch.end + 1)
        totals = [mark.updates + stretch.updates_by(end) for end in epoch_ends[:: problem.size]]
        self.updates_by_epoch.extend(totals)
        self.ties += stretch.ties
        if len(self._bookmarks) <= 2:
            self._looked_at = {**self._looked_at, len(self._bookmarks) - 1: stretch}
        last_update = stretch.visits[-1] if stretch.updates else mark.last_update
        total = None if mark.total is None else mark.total + summed_weights(stretch, stretch.end)
        # Readers on other threads trust the bookmarks and then the ending, so these come last.
        self._bookmarks.append(
            Bookmark(stretch.end, updates, last_update, stretch.weights[-1], total)
        )
        self.ending = ending

    def _judged(self, stretch: Stretch) -> Ending | None:
        if stretch.clean:
            return Ending("converged", stretch.end)
        ending = self._referee.verdict(stretch) if not self._proven else None
        if ending and ending.outcome != "diverged" and self.problem.settings.all_epochs:
            self._proven, ending = ending, None
        return ending

    def _at_limit(self, stretch: Stretch, mark: Bookmark) -> Ending:
        if self._proven:
            return replace(self._proven, visit=stretch.end)
        last_update = stretch.visits[-1] if stretch.updates else mark.last_update
        clean = last_update <= stretch.end - self.problem.size
        return Ending("converged" if clean else "limit", stretch.end)

    def _stretch(self, position: int) -> Stretch:
        stretch = self._looked_at.get(position) or self._replayed(position)
        if position not in self._looked_at:
            self._looked_at = dict([*list(self._looked_at.items())[-2:], (position, stretch)])
        return stretch

    def _replayed(self, position: int) -> Stretch:
        mark, following = self._bookmarks[position : position + 2]
        return learn(self.problem, mark, following.visit, following.updates - mark.updates + 1)


def _stretch_limits(problem: Problem) -> tuple[int, int]:
    """The most updates and visits that one stretch may hold."""
    size, width, settings = problem.size, problem.width, problem.settings
    if problem.kernel:
        updates, visits = _KERNEL_UPDATES, min(2048, 128 * size)
        most = min(settings.max_updates or size * settings.epochs, size * settings.epochs)
        if (needed := 8 * width * (most / updates + 4 * updates)) > MOST_KERNEL_BYTES:
            raise InputError(
                f"a kernel run of {settings.epochs:,} epochs on {size:,} rows could need "
                f"{needed / 1e9:,.0f} GB, over the limit of {MOST_KERNEL_BYTES / 1e9:.0f} GB; "
                "use fewer rows or epochs"
            )
    else:
        updates = min(max((1 << 17) // width, 64), 1024)
        visits = min(_WORK // width + 1, 512 * (problem.batch if problem.batch > 1 else size))
    if settings.order == "random-mistake" or settings.keep == "pocket":
        updates = min(updates, max(8, _WORK // (size * width)))  # each update reads every row
    return updates, visits
