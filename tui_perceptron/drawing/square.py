"""Plots of a truth table, whose rows are the corners of the unit square."""

from collections.abc import Callable
from functools import partial

import numpy as np

from tui_perceptron.drawing.rect import Rect
from tui_perceptron.drawing.spans import KEY
from tui_perceptron.drawing.stage import Stage
from tui_perceptron.learning.gates import Gate
from tui_perceptron.workspace.view import Extent

SQUARE = Extent(-0.18, 1.18, -0.18, 1.18)


def extent_of(gate: Gate) -> Extent | None:
    return SQUARE if gate.width == 2 else None


def point_out(stage: Stage, row: int) -> None:
    stage.ring(np.array([row]), KEY, "[]")


def on_point_click(stage: Stage, act: Callable[[int], object]) -> None:
    """`act` is given the point's row."""
    area, places = stage.plot.area, stage.places(np.arange(len(stage.run.dataset)))
    for row, (across, down) in enumerate(zip(*stage.view.place(*places.T), strict=True)):
        spot = Rect(area.x + int(across) - 1, area.y + int(down), 3, 1)
        stage.plot.grid.on_click(spot, partial(act, row))
