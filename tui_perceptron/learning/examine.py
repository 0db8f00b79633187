"""What each row contributes, and how the loop finds its next update.

An examiner looks at rows from `place` on, and returns the place it reached with the change to
make there, if any.
"""

from collections.abc import Callable

import numpy as np

from tui_perceptron.learning.basics import Floats, Ints
from tui_perceptron.learning.order import draw
from tui_perceptron.learning.problem import Problem
from tui_perceptron.learning.stretch import Stretch

Found = tuple[int, Floats | None]
Examiner = Callable[[Floats, Floats, int, int, int], Found]


def amounts(problem: Problem, margins: Floats, which: Ints | slice) -> Floats:
    """How many times each row is added to the weights."""
    if problem.adaline:
        return problem.rate * (1 - margins)  # rate·(y - z)·x, since y·y = 1
    if problem.settings.rule == "margin":
        return (margins <= problem.threshold).astype(float)
    return problem.wrong(margins, which).astype(float)


def picked_row(problem: Problem, weights: Floats, visit: int) -> tuple[int | None, bool]:
    """The row that the random-mistake order takes after `visit`, and whether it is a tie."""
    margins = problem.margins(problem.rows, weights)
    wrong = amounts(problem, margins, slice(None)).nonzero()[0]
    if not len(wrong):
        return None, False
    row = int(wrong[int(draw(problem.settings.seed, visit) * len(wrong))])
    return row, bool(margins[row] == problem.threshold)


def examiner(problem: Problem, stretch: Stretch, most_updates: int) -> Examiner:
    if problem.settings.order == "random-mistake":
        return _any_mistake(problem, stretch)
    if problem.batch > 1 or problem.adaline:
        return _whole_batch(problem, stretch)
    return _first_mistake(problem, stretch, most_updates)


def _first_mistake(problem: Problem, stretch: Stretch, most_updates: int) -> Examiner:
    """Weights stand still between mistakes, so one product over a block finds the next one."""
    doubt = problem.doubt(stretch.weights[0], most_updates)
    surely_right_above = np.array(problem.threshold + doubt)
    surely_wrong_below = problem.threshold - doubt
    # A look costs about as much as this many rows. Growing by it balances looks and wasted rows.
    growth = 8 if problem.kernel else 4 + 6000 // (problem.width + 8)
    span = shortest = 2 + growth // 8

    def examine(rows: Floats, weights: Floats, epoch: int, place: int, end: int) -> Found:
        nonlocal span
        reach = place + span if place + span < end else end
        margins = rows[place:reach].dot(weights)
        first = (margins <= surely_right_above).tobytes().find(1)
        if first < 0:
            span += growth
            return reach, None
        span = shortest
        if margins.item(first) >= surely_wrong_below:
            return settle(rows, weights, epoch, place + first, reach)
        return place + first + 1, rows[place + first]

    def settle(rows: Floats, weights: Floats, epoch: int, place: int, end: int) -> Found:
        """The same look, exactly, for rows too close to call."""
        nonlocal span
        margins = problem.margins(rows[place:end], weights)
        wrong = amounts(problem, margins, problem.schedule.sequence(epoch)[place:end]).nonzero()[0]
        seen = int(wrong[0]) + 1 if len(wrong) else end - place
        stretch.ties += int(np.count_nonzero(margins[:seen] == problem.threshold))
        span = shortest if len(wrong) else 2 * seen + growth
        return place + seen, rows[place + seen - 1] if len(wrong) else None

    return examine


def _whole_batch(problem: Problem, stretch: Stretch) -> Examiner:
    def examine(rows: Floats, weights: Floats, epoch: int, place: int, end: int) -> Found:
        end = min(place + problem.batch, problem.size)
        batch = rows[place:end]
        margins = problem.margins(batch, weights)
        shares = amounts(problem, margins, problem.schedule.sequence(epoch)[place:end])
        if problem.adaline:
            return end, shares.dot(batch)
        stretch.ties += int(np.count_nonzero(margins == problem.threshold))
        return end, shares @ batch if np.count_nonzero(shares) else None

    return examine


def _any_mistake(problem: Problem, stretch: Stretch) -> Examiner:
    def examine(rows: Floats, weights: Floats, epoch: int, place: int, end: int) -> Found:
        row, tied = picked_row(problem, weights, epoch * problem.size + place)
        if row is None:
            stretch.clean = True
            return place, None
        stretch.ties += tied
        return place + 1, rows[row]

    return examine
