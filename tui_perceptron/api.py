"""The Python interface. Options are those of the command line, as keywords."""

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from tui_perceptron.learning.dataset import from_arrays
from tui_perceptron.learning.run import Run
from tui_perceptron.learning.settings import Settings

if TYPE_CHECKING:
    from tui_perceptron.geometry.verdict import Verdict


def train(X: ArrayLike, y: ArrayLike, **options: object) -> Run:
    """Train to the end. The run can then be read at any step, with `run.at(step)`.

    `classes` picks and orders the classes; `test` is a fraction to hold out, or a pair (X, y).
    """
    return _run(X, y, options).finish()


def widest_margin(X: ArrayLike, y: ArrayLike, **options: object) -> "Verdict":
    """Whether the classes can be separated, how widely, and the mistake bound."""
    from tui_perceptron.geometry.verdict import judge

    return judge(_run(X, y, options))


def explore(X: ArrayLike, y: ArrayLike, **options: object) -> None:
    """Open the explorer on this data, and return when it is closed."""
    from tui_perceptron.ui.launch import launch
    from tui_perceptron.workspace.workspace import Workspace

    run = _run(X, y, options)
    launch(Workspace(run.dataset, run.settings))


def _run(X: ArrayLike, y: ArrayLike, options: dict[str, object]) -> Run:
    classes, test = options.pop("classes", None), options.pop("test", None)
    settings = Settings().changed(**options)
    dataset, values = from_arrays(X, y)
    if classes is None and test is None:
        return Run(dataset, settings, values)

    from tui_perceptron.data.arrays import narrowed

    chosen = narrowed(dataset, classes, test, settings.seed)
    return Run(chosen, settings, values[[dataset.classes.index(name) for name in chosen.classes]])
