"""The Margins page: a row of weaknesses, and the chosen one shown on the current data."""

from functools import partial

from tui_perceptron.drawing.grid import Grid
from tui_perceptron.drawing.ink import BOLD, Ink
from tui_perceptron.drawing.pages import weak_answers, weak_limits, weak_margins
from tui_perceptron.drawing.pages.exhibit import Exhibit
from tui_perceptron.drawing.rect import Rect
from tui_perceptron.drawing.spans import KEY, Line, Span, joined
from tui_perceptron.drawing.words import contest
from tui_perceptron.workspace.findings import verdict_of
from tui_perceptron.workspace.presets import CURES
from tui_perceptron.workspace.study import WEAKNESSES, two_class_run
from tui_perceptron.workspace.workspace import Workspace

_DRAW = {
    "unique": weak_answers.draw_fan,
    "margin": weak_margins.draw_no_margin,
    "fresh": weak_margins.draw_fresh_points,
    "gaps": weak_limits.draw_narrow_gaps,
    "inseparable": weak_limits.draw_inseparable,
    "confidence": weak_answers.draw_disagreement,
}


def draw_margins(grid: Grid, area: Rect, workspace: Workspace) -> None:
    study, whole = workspace.study, workspace.run
    topics, area = area.split_y(1)
    pictures, below = area.split_y(-5)
    _draw_topics(grid, topics, workspace)
    run = two_class_run(whole, workspace.view.focus)
    heading, finding = _DRAW[study.weakness.name](
        Exhibit(grid, pictures, workspace, run, verdict_of(run, workspace.jobs))
    )
    aside: Line = []
    if run is not whole:
        aside = [
            ("[ ] ", KEY),
            *contest(run.dataset.classes, run.learners[0], 10),
        ]
    cures = [
        ("c ", KEY),
        "Cures: ",
        *joined([[CURES[name][0]] for name in study.weakness.cures], ", "),
    ]
    grid.paragraph(grid.box(below, [(heading, Ink.TEXT + BOLD)], cures, aside).inset(1), finding)
    grid.on_click(below.row(-1), "c")


def _draw_topics(grid: Grid, rect: Rect, workspace: Workspace) -> None:
    study = workspace.study
    room = (rect.width - sum(len(each.title) for each in WEAKNESSES)) // (2 * len(WEAKNESSES))
    if room < 1:
        line = f"‹ {study.weakness.title} ›  {study.topic + 1} of {len(WEAKNESSES)}"
        grid.on_click(grid.write(rect, [(line, KEY)], align="^"), "right")
        return
    for topic, weakness in enumerate(WEAKNESSES):
        title = weakness.title.center(len(weakness.title) + 2 * room)
        span: Span = (
            (title, Ink.ON_FILL + BOLD, Ink.GOOD) if topic == study.topic else (title, Ink.MUTED)
        )
        grid.on_click(used := grid.write(rect, [span]), partial(study.show, topic))
        rect = rect.split_x(used.width)[1]
