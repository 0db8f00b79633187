"""One of a run's two-class learners, seen in the run's own steps and the user's own numbers."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tui_perceptron.learning.basics import Floats, Ints
from tui_perceptron.learning.decimals import times
from tui_perceptron.learning.examine import amounts, picked_row
from tui_perceptron.learning.frame import Frame, Visit
from tui_perceptron.learning.model import Classifier
from tui_perceptron.learning.problem import Problem
from tui_perceptron.learning.trace import Trace


@dataclass(frozen=True, eq=False)
class Learner:
    negative: int | None
    positive: int
    trace: Trace
    inputs: Floats  # of the whole dataset
    row_numbers: Ints

    @property
    def problem(self) -> Problem:
        return self.trace.problem

    @property
    def steps(self) -> int:
        """How many of the run's steps are recorded for this learner."""
        size, schedule = self.problem.size, self.problem.schedule
        epochs, rest = divmod(self.trace.visits, size)
        return schedule.step_of(self.trace.visits) if rest else epochs * schedule.order.size

    def visits_by(self, step: int) -> int:
        return self.trace.reach(self.problem.schedule.visits_by(step))

    def updates_by(self, step: int) -> int:
        return self.trace.after(self.visits_by(step))[0]

    def step_of(self, update: int) -> int:
        """The step that made a recorded update."""
        return self.problem.schedule.step_of(self.trace.visit_of(update))

    def current(self, step: int) -> Classifier:
        return self._classifier(self.trace.after(self.visits_by(step))[1], self.problem.unit)

    def kept(self, step: int) -> Classifier:
        return self._classifier(*self.trace.kept(self.visits_by(step)))

    def at(self, step: int) -> Frame:
        visit = self.visits_by(step)
        updates, after = self.trace.after(visit)
        takes_part = step > 0 and self.visits_by(step - 1) < visit
        updates_before, before = self.trace.after(visit - 1) if takes_part else (updates, after)
        return Frame(
            step=step,
            epoch=-(-step // self.problem.schedule.order.size),
            updates=updates,
            updated=updates > updates_before,
            visit=self._visit(visit, before) if takes_part else None,
            before=self._classifier(before, self.problem.unit),
            after=self._classifier(after, self.problem.unit),
        )

    def batch_so_far(self, step: int) -> tuple[int, int, int]:
        """Of the batch at this step: rows seen, rows in all, and rows that have contributed."""
        problem, visit = self.problem, self.visits_by(step)
        epoch, place = divmod(visit - 1, problem.size)
        first = place - place % problem.batch
        weights = self.trace.after(visit - 1)[1]
        margins = problem.margins(problem.arranged(epoch)[first : place + 1], weights)
        shares = amounts(problem, margins, problem.schedule.between(epoch, first, place + 1))
        return place + 1 - first, min(problem.batch, problem.size - first), int((shares != 0).sum())

    @cached_property
    def _anchors(self) -> Floats | None:
        return self.problem.inputs if self.problem.kernel else None

    def _classifier(self, counts: Floats, unit: Fraction) -> Classifier:
        return Classifier(self.negative, self.positive, counts, unit, self._anchors)

    def _visit(self, visit: int, weights: Floats) -> Visit:
        problem = self.problem
        epoch, place = divmod(visit - 1, problem.size)
        own = (
            place
            if problem.schedule.order.as_filed
            else int(problem.schedule.sequence(epoch)[place])
        )
        if problem.settings.order == "random-mistake":
            own = picked_row(problem, weights, visit - 1)[0] or 0
        which = slice(own, own + 1)
        margin = problem.margins(problem.store.at_hand[which], weights)
        y = 1 if problem.positive[own] else -1
        score = float(times(y * margin, problem.score_unit)[0])
        on_tie = {"positive": 1, "negative": -1, "mistake": 0}[problem.settings.tie]
        index = own if problem.members is None else int(problem.members[own])
        return Visit(
            index=index,
            row=int(self.row_numbers[index]),
            inputs=self.inputs[index],
            y=y,
            score=score,
            guess=on_tie if score == 0 else 1 if score > 0 else -1,
            amount=y - score if problem.adaline else y * amounts(problem, margin, which).item(),
        )
