"""The learning rule, and the one loop that every variant runs on.

    for each epoch, for each row (x, y):
        z = w·x + b
        if the guess from z is wrong:   w += rate·y·x   and   b += rate·y

`problem.py` stores each row as y·(x, 1) and counts weights in units of the rate, so here the test
is on `row · weights` and the update is `weights + row`.
"""

from tui_perceptron.learning.basics import Floats
from tui_perceptron.learning.bookmarks import Bookmark
from tui_perceptron.learning.examine import examiner
from tui_perceptron.learning.problem import Problem
from tui_perceptron.learning.stretch import Stretch


def learn(problem: Problem, start: Bookmark, stop: int, updates_left: int) -> Stretch:
    """Train from `start` until visit `stop`, a clean epoch, or so many updates."""
    weights: Floats = start.weights
    visit, last_update = start.visit, start.last_update
    stretch = Stretch([visit], [weights])
    examine = examiner(problem, start, stretch, updates_left)

    while visit < stop and updates_left and not stretch.clean:
        epoch, place = divmod(visit, problem.size)
        rows, epoch_start = problem.arranged(epoch), visit - place
        end = min(problem.size, stop - epoch_start)

        while place < end and updates_left and not stretch.clean:
            place, change = examine(rows, weights, epoch, place, end)
            if change is not None:
                weights = weights + change
                last_update, updates_left = epoch_start + place, updates_left - 1
                stretch.visits.append(last_update)
                stretch.weights.append(weights)

        visit = epoch_start + place
        if place == problem.size and last_update <= epoch_start:
            stretch.clean = not problem.settings.all_epochs

    stretch.end = visit
    return stretch
