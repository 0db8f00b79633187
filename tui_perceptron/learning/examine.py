"""What each row contributes, and how the loop finds its next update.

An examiner looks at rows from `place` on, and returns the place it reached with the change to
make there, if any.
"""

from collections.abc import Callable
from math import sqrt

import numpy as np

from tui_perceptron.learning.basics import Flags, Floats, Ints
from tui_perceptron.learning.bookmarks import Bookmark
from tui_perceptron.learning.order import draw
from tui_perceptron.learning.problem import Problem
from tui_perceptron.learning.store import written
from tui_perceptron.learning.stretch import Stretch

Found = tuple[int, Floats | None]
Examiner = Callable[[Floats, Floats, int, int, int], Found]


def amounts(problem: Problem, margins: Floats, which: Ints | slice) -> Floats:
    """How many times each row is added to the weights."""
    if problem.adaline:
        return problem.rate * (1 - margins)  # rate·(y - z)·x, since y·y = 1
    return _falls_short(problem, margins, which).astype(float)


def _falls_short(problem: Problem, margins: Floats, which: Ints | slice) -> Flags:
    if problem.settings.rule == "margin":
        return margins <= problem.threshold
    return problem.wrong(margins, which)


def picked_row(problem: Problem, weights: Floats, visit: int) -> tuple[int | None, bool]:
    """The row that the random-mistake order takes after `visit`, and whether it is a tie."""
    margins = problem.margins(problem.store.at_hand, weights)
    wrong = _falls_short(problem, margins, slice(None)).nonzero()[0]
    if not len(wrong):
        return None, False
    row = int(wrong[int(draw(problem.settings.seed, visit) * len(wrong))])
    return row, bool(margins[row] == problem.threshold)


def examiner(problem: Problem, start: Bookmark, stretch: Stretch, most_updates: int) -> Examiner:
    if problem.settings.order == "random-mistake":
        return _any_mistake(problem, stretch)
    if problem.adaline:
        return _every_error(problem)
    if problem.batch > 1:
        return _whole_batch(problem, stretch, most_updates)
    return _first_mistake(problem, start, stretch, most_updates)


def _first_mistake(problem: Problem, start: Bookmark, stretch: Stretch, updates: int) -> Examiner:
    """Weights stand still between mistakes, so one product over a block finds the next one."""
    doubt = problem.rounding(start.weights, updates)
    surely_right_above = np.array(problem.threshold + doubt)
    surely_wrong_below = problem.threshold - doubt
    span = stride = _stride(problem, start)
    settle = _close_calls(problem, stretch)

    def examine(rows: Floats, weights: Floats, epoch: int, place: int, end: int) -> Found:
        nonlocal span
        reach = place + span if place + span < end else end
        margins = rows[place:reach].dot(weights)
        first = (margins <= surely_right_above).tobytes().find(1)
        if first < 0:
            span += stride
            return reach, None
        span = stride
        if margins.item(first) >= surely_wrong_below:
            return settle(rows, weights, epoch, place + first, end)
        return place + first + 1, rows[place + first]

    return examine


def _close_calls(problem: Problem, stretch: Stretch) -> Examiner:
    """An exact look, for rows that rounding could put on either side."""
    span = 8

    def examine(rows: Floats, weights: Floats, epoch: int, place: int, end: int) -> Found:
        nonlocal span
        end = min(end, place + span)
        margins = problem.margins(rows[place:end], weights)
        wrong = _falls_short(problem, margins, problem.schedule.between(epoch, place, end))
        seen = wrong.tobytes().find(1) + 1 or end - place
        stretch.ties += int(np.count_nonzero(margins[:seen] == problem.threshold))
        span = 2 * seen + 8
        return place + seen, rows[place + seen - 1] if wrong[seen - 1] else None

    return examine


def _stride(problem: Problem, start: Bookmark) -> int:
    """Rows to a look: too few, and the looks' own cost adds up; too many go to waste."""
    rows_worth_a_look = 8 if problem.kernel else 10_000 / (problem.width + 10)
    rows_per_mistake = (start.visit + 4) / (start.updates + 1)
    return 2 + int(sqrt(rows_worth_a_look * min(rows_per_mistake, rows_worth_a_look)))


def _whole_batch(problem: Problem, stretch: Stretch, updates: int) -> Examiner:
    exact = problem.whole and not problem.doubt(stretch.weights[0], updates * problem.batch)

    def examine(rows: Floats, weights: Floats, epoch: int, place: int, end: int) -> Found:
        end = min(place + problem.batch, problem.size)
        batch = written(rows[place:end])
        margins = problem.margins(batch, weights)
        wrong = _falls_short(problem, margins, problem.schedule.between(epoch, place, end))
        stretch.ties += int(np.count_nonzero(margins == problem.threshold))
        if not np.count_nonzero(wrong):
            return end, None
        # A product is quicker, but where it has to round, machines differ in how.
        return end, wrong.astype(float).dot(batch) if exact else batch[wrong].sum(axis=0)

    return examine


def _every_error(problem: Problem) -> Examiner:
    everyone = slice(None)

    def one_row(rows: Floats, weights: Floats, epoch: int, place: int, end: int) -> Found:
        row = rows[place]
        return place + 1, row * amounts(problem, row.dot(weights), everyone)

    def one_batch(rows: Floats, weights: Floats, epoch: int, place: int, end: int) -> Found:
        batch = written(rows[place : place + problem.batch])
        return place + len(batch), amounts(problem, batch.dot(weights), everyone).dot(batch)

    return one_row if problem.batch == 1 else one_batch


def _any_mistake(problem: Problem, stretch: Stretch) -> Examiner:
    def examine(rows: Floats, weights: Floats, epoch: int, place: int, end: int) -> Found:
        row, tied = picked_row(problem, weights, epoch * problem.size + place)
        if row is None:
            stretch.clean = True
            return place, None
        stretch.ties += tied
        return place + 1, rows[row]

    return examine
