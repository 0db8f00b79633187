"""The step card: what just happened, and at the end, why."""

from collections.abc import Sequence

import numpy as np

from tui_perceptron.data.text import counted
from tui_perceptron.drawing.arithmetic import (
    guess_line,
    labelled,
    longest_fit,
    score_line,
    update_line,
    weights_line,
)
from tui_perceptron.drawing.ending import ending_parts
from tui_perceptron.drawing.gauge import gauge_line
from tui_perceptron.drawing.grid import Grid
from tui_perceptron.drawing.ink import BOLD, Ink
from tui_perceptron.drawing.numbers import exact, vector
from tui_perceptron.drawing.rect import Rect
from tui_perceptron.drawing.spans import Line, Span, first_that_fits, joined, keyed, wrapped
from tui_perceptron.drawing.words import class_tag, contest
from tui_perceptron.geometry.verdict import Verdict
from tui_perceptron.learning.basics import Floats
from tui_perceptron.learning.frame import Visit
from tui_perceptron.learning.model import Model, Scorer
from tui_perceptron.workspace.moment import Moment

HEIGHT = 5


def draw_card(
    grid: Grid,
    rect: Rect,
    moment: Moment,
    verdict: Verdict | None,
    about: str = "",
    lead: Span = "",
    bound: bool = False,
) -> None:
    width, visit = rect.width - 4, moment.frame.visit
    ink, foot = Ink.FAINT, _kept_line(moment, width)
    resting = (
        moment.single and moment.learners[0].trace.ending and moment.step > moment.learners[0].steps
    )
    if moment.ended or resting:
        title, lines = _ending(moment, verdict, width)
        ink = Ink.GOOD if _converged(moment) else Ink.BAD
        ties = sum(each.trace.ties for each in moment.learners)
        foot = foot or (
            [f"{counted(ties, 'exact tie')}, where float code may differ"] if ties > 1 else []
        )
    elif moment.step == 0:
        title, lines = _opening(moment, about, width)
    elif visit is None:
        title = [f"Step {moment.step:,}"]
        lines = [["This step's row is none of this classifier's business."]]
        lines += [weights_line("Stays", moment.frame.after, width)] if moment.single else []
    else:
        title = _step_title(moment, visit, width)
        lines = (
            _one_step(moment, visit, width) if moment.single else _many_steps(moment, visit, width)
        )
    if bound and verdict and moment.single and moment.run.settings.keep == "last":
        foot = gauge_line(moment.run, verdict.each[moment.focus or 0], moment.updates) or foot
    inside = grid.box(rect, [lead, *title], foot, ink=ink).inset(1)
    spaced = (
        [row for line in lines for row in (line, [])]
        if inside.height >= 2 * len(lines) - 1 > 3
        else lines
    )
    grid.lines(inside, spaced)


def votes_line(model: Model, scores: Floats) -> list[Span]:
    """For one point: each class's votes, the most first."""
    votes = model.tally(scores)[0][:, 0]
    ranked = [int(label) for label in np.argsort(-votes, kind="stable") if votes[label]]
    parts = [[class_tag(model.classes, label, 12), f" {votes[label]:.0f}"] for label in ranked]
    return joined(parts, "   ") or ["no classifier claims it"]


def probe_line(model: Model, point: Sequence[float]) -> list[Span]:
    """What a model makes of any location."""
    scores, first = model.scores(model.scorer(np.array([point]))), model.classifiers[0]
    answer, where = int(model.decide(scores)[0]), f"At {vector(point, 4)}: "
    if len(scores) > 1:
        return [
            where,
            class_tag(model.classes, answer),
            ", by votes of ",
            *votes_line(model, scores),
        ]
    guess = class_tag(model.classes, first.positive if answer else first.negative)
    return [where, f"z = {exact(scores.item())}, so ", guess]


def _converged(moment: Moment) -> bool:
    endings = [each.trace.ending for each in moment.learners]
    return all(end and end.outcome == "converged" for end in endings)


def _step_title(moment: Moment, visit: Visit, width: int) -> Line:
    dataset, frame = moment.run.dataset, moment.frame
    lead = (f"Update {moment.updates:,}", Ink.ACCENT + BOLD) if frame.updated else "No update"
    label = class_tag(dataset.classes, int(dataset.labels[visit.index]))
    sign = f", y = {visit.y:+}" if moment.single else ""

    def title(terms: int) -> Line:
        row = f" · step {moment.step:,} · row {visit.row:,}: x = {vector(visit.inputs, terms)}, "
        return [lead, row, label, sign]

    return longest_fit(width - 2, len(visit.inputs), title)


def _one_step(moment: Moment, visit: Visit, width: int) -> list[Line]:
    run, learner, frame = moment.run, moment.learners[0], moment.frame
    return [
        score_line(run, frame, visit, width),
        guess_line(run, learner, visit),
        update_line(run, learner, frame, visit, width),
    ]


def _many_steps(moment: Moment, visit: Visit, width: int) -> list[Line]:
    run, model = moment.run, moment.model_at(moment.step - 1)
    classes, true = run.dataset.classes, int(run.dataset.labels[visit.index])
    scores = model.scores(Scorer(run.space, visit.inputs[None]))
    winner = int(model.decide(scores)[0])
    how = "The scores break the tie: " if model.outright(scores)[0] < 0 else "Most votes: "
    result = ("right", Ink.GOOD + BOLD) if winner == true else ("wrong", Ink.BAD + BOLD)
    updated = [frame.after for frame in moment.frames if frame.updated]
    brief = f"{len(updated)} of the {len(moment.frames)} classifiers that saw it."
    named = [joined([contest(classes, each, most) for each in updated], ",  ") for most in (14, 4)]
    return [
        labelled("Votes", *votes_line(model, scores)),
        labelled(
            "Guess",
            how,
            class_tag(classes, winner, 14),
            ". It is ",
            class_tag(classes, true, 14),
            ": ",
            result,
            ".",
        ),
        labelled("Update", *first_that_fits(width - 8, *filter(None, named), [brief])),
    ]


def _opening(moment: Moment, about: str, width: int) -> tuple[Line, list[Line]]:
    run, learner = moment.run, moment.learners[0]
    start = weights_line("Start", moment.frame.after, width - 16)
    start = [*start, f"   rate {exact(learner.problem.rate)}"]
    if not moment.single:
        job = "pair of classes" if run.settings.multiclass == "ovo" else "class against the rest"
        start = keyed(
            f"{len(run.learners)} classifiers will vote, one for each {job}; `]` shows them."
        )
    hint = keyed("Press `n` for the first update, `→` for one row at a time, or `space` to play.")
    return [(run.dataset.name, Ink.TEXT + BOLD)], list(
        filter(None, [[about] * bool(about), start, hint])
    )


def _ending(moment: Moment, verdict: Verdict | None, width: int) -> tuple[Line, list[Line]]:
    run, frame = moment.run, moment.frame
    if verdict and moment.focus is not None:
        verdict = verdict.each[moment.focus]
    what, advice = ending_parts(run, moment.learners, verdict)
    lines: list[Line] = [*wrapped([(what, Ink.TEXT + BOLD)], width), *wrapped(keyed(advice), width)]
    if len(lines) > HEIGHT - 2:
        lines = [*wrapped([(what + " ", Ink.TEXT + BOLD), *keyed(advice)], width)]
    if moment.single and frame.updated and frame.visit:
        lines.append(update_line(run, moment.learners[0], frame, frame.visit, width))
    elif moment.single:
        lines.append(weights_line("Final", frame.after, width))
    return [("The end", Ink.TEXT + BOLD)], lines


def _kept_line(moment: Moment, width: int) -> Line:
    learner = moment.learners[0]
    if not moment.single or moment.run.settings.keep == "last":
        return []
    how = f"The mean of {counted(learner.visits_by(moment.step), 'visit')}: "
    if learner.trace.pocket:
        how = f"In the pocket since update {learner.trace.pocket.after(moment.updates).update:,}: "
    return [
        (how, Ink.KEPT),
        *weights_line("", moment.answer.classifiers[0], width - len(how) + 6)[1:],
    ]
