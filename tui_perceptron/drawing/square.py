"""Plots of a truth table, whose rows are the corners of the unit square."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from tui_perceptron.drawing.grid import Grid
from tui_perceptron.drawing.rect import Rect
from tui_perceptron.drawing.spans import KEY
from tui_perceptron.drawing.stage import Stage
from tui_perceptron.drawing.vantage import sheet
from tui_perceptron.learning.gates import Gate
from tui_perceptron.learning.run import Run
from tui_perceptron.workspace.memo import memo
from tui_perceptron.workspace.view import Extent

_SQUARE = Extent(-0.18, 1.18, -0.18, 1.18)
_WITH_ROOM_FOR_TAGS = Extent(-0.4, 1.65, -0.12, 1.12)
_BITS = [(0.0, "0"), (1.0, "1")]


def extent_of(gate: Gate) -> Extent | None:
    return _SQUARE if gate.width == 2 else None


def stretched_square(grid: Grid, rect: Rect, run: Run) -> Stage:
    """It fills `rect`, so that the corners stay apart in a plot only a few rows high."""
    plain = sheet(run)
    marked = memo(plain, "bits", (), lambda: replace(plain, marks_up=_BITS, marks_across=_BITS))
    return Stage(grid, rect, run, marked, extent=_WITH_ROOM_FOR_TAGS, stretch=True)


def point_out(stage: Stage, row: int) -> None:
    stage.ring(np.array([row]), KEY, "[]")


def on_point_click(stage: Stage, act: Callable[[int], object]) -> None:
    """`act` is given the point's row."""
    area, places = stage.plot.area, stage.places(np.arange(len(stage.run.dataset)))
    for row, (across, down) in enumerate(zip(*stage.view.place(*places.T), strict=True)):
        spot = Rect(area.x + int(across) - 1, area.y + int(down), 3, 1)
        stage.plot.grid.on_click(spot, partial(act, row))
