"""Each true class against each guess."""

import numpy as np

from tui_perceptron.drawing.grid import Grid
from tui_perceptron.drawing.ink import BOLD, Ink, class_glyphs, class_ink
from tui_perceptron.drawing.numbers import percent
from tui_perceptron.drawing.rect import Rect
from tui_perceptron.drawing.spans import Line, Span, clipped, width_of
from tui_perceptron.drawing.words import class_tag
from tui_perceptron.learning.basics import Ints
from tui_perceptron.learning.model import Model
from tui_perceptron.workspace.moment import Moment


def draw_confusion(grid: Grid, rect: Rect, moment: Moment, model: Model) -> None:
    classes = moment.run.dataset.classes
    labels, counts = _counted(moment, model)
    cell = len(str(counts.max())) + 1
    side = min(max(width_of([class_tag(classes, label)]) for label in labels) + 1, 16)
    side = max(side, 7) if side + cell * len(labels) <= rect.width else 2
    if len(labels) + 1 > rect.height or side + cell * len(labels) > rect.width:
        grid.lines(rect, _worst_mix_ups(classes, labels, counts))
        return
    cell = max(cell, min(13, (rect.width - side - 8) // len(labels)))
    gap: list[Line] = [[]] if 2 * len(labels) + 3 <= rect.height else []

    def right_aligned(span: Span) -> list[Span]:
        return [" " * (cell - width_of([span])), span]

    def heading(label: int | None) -> Span:
        if cell >= 7 or label is None:
            return class_tag(classes, label, cell - 3) if cell > 8 or label is not None else "rest"
        return class_glyphs(classes)[label], class_ink(label)

    header = [(clipped("is", side).ljust(side), Ink.MUTED)]
    lines: list[Line] = [[*header, *(s for label in labels for s in right_aligned(heading(label)))]]
    for true, (label, row) in enumerate(zip(labels, counts.tolist(), strict=True)):
        name = class_tag(classes, label, max(1, side - 3))
        line: list[Span] = [name, " " * max(0, side - width_of([name]))]
        for guess, count in enumerate(row):
            ink = Ink.GOOD if guess == true else Ink.BAD + BOLD
            line += right_aligned((str(count), ink) if count else ("·", Ink.FAINT))
        lines += [*gap, [*line, (percent(row[true] / sum(row)).rjust(8), Ink.MUTED)]]
    if len(lines) < rect.height:
        lines.insert(0, [" " * side, ("guessed as".center(cell * len(labels)), Ink.MUTED)])
    width = min(rect.width, side + cell * len(labels) + 8)
    lines = [line[:-1] if width_of(line) > width else line for line in lines]
    grid.lines(rect.inset((rect.width - width) // 2, (rect.height - len(lines)) // 2), lines)


def _counted(moment: Moment, model: Model) -> tuple[list[int | None], Ints]:
    marking, dataset = moment.marking(model), moment.run.dataset
    labels: list[int | None] = list(range(len(dataset.classes)))
    if moment.single:
        learner = moment.learners[0]
        labels, true = [learner.negative, learner.positive], learner.problem.positive
        pairs = 2 * true + (true != marking.wrong[learner.problem.own_rows])
    else:
        pairs = len(labels) * dataset.labels + model.decide(marking.scores)
    return labels, np.bincount(pairs, minlength=len(labels) ** 2).reshape(len(labels), -1)


def _worst_mix_ups(classes: tuple[str, ...], labels: list[int | None], counts: Ints) -> list[Line]:
    mistakes = counts - np.diag(np.diag(counts))
    lines: list[Line] = [[("The matrix needs more room. The commonest mix-ups:", Ink.MUTED)]]
    for position in np.argsort(-mistakes, axis=None, kind="stable")[:60]:
        true, guess = divmod(int(position), len(labels))
        if count := mistakes[true, guess]:
            tags = class_tag(classes, labels[true]), class_tag(classes, labels[guess])
            lines.append([(f"{count:>7,}  ", Ink.BAD), tags[0], " guessed as ", tags[1]])
    return lines
