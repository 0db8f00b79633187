"""The workspace that a launch, or the open dialog, leads to."""

from contextlib import suppress
from os.path import expanduser
from pathlib import Path

import numpy as np

from tui_perceptron.data.catalogue import catalogue_entry
from tui_perceptron.data.loading import load
from tui_perceptron.data.source import Source, UnclearLabel
from tui_perceptron.learning.basics import InputError, Progress, unwatched
from tui_perceptron.learning.dataset import Dataset
from tui_perceptron.learning.settings import Settings
from tui_perceptron.workspace.document import load_workspace
from tui_perceptron.workspace.fitting import untyped
from tui_perceptron.workspace.home import Home
from tui_perceptron.workspace.lesson_file import is_lesson, read_lesson
from tui_perceptron.workspace.shelf import Shelf
from tui_perceptron.workspace.workspace import Workspace


def open_workspace(
    source: Source, settings: Settings, *, resume: bool = False, progress: Progress = unwatched
) -> Workspace:
    if resume:
        if not (recent := Home().recent()):
            raise InputError("there is no earlier work to resume")
        return load_workspace(next(iter(recent)))
    if is_lesson(source.name) or is_document(source.name):
        if settings != Settings() or source != Source(source.name):
            raise InputError("this file brings its own settings, so it takes no options")
        path = Path(expanduser(source.name))
        if not is_lesson(source.name):
            return load_workspace(path)
        read_lesson(path, progress)  # a bad one is refused before the screen opens
        return _awaiting(source, settings)
    try:
        dataset = load(source, progress)
    except UnclearLabel:
        return _awaiting(source, settings)
    workspace = Workspace(dataset, settings, source)
    workspace.tell_notes()
    return workspace


def _awaiting(source: Source, settings: Settings) -> Workspace:
    workspace = Workspace(load(Source()), untyped(settings), Source())
    workspace.unopened = source
    return workspace


def is_document(name: str) -> bool:
    """Whether this names one of the program's own files rather than data."""
    path = Path(expanduser(name))
    with suppress(OSError, ValueError):
        if not catalogue_entry(name) and path.is_file():
            with path.open("rb") as file:
                return path.suffix.lower() == ".json" or b'"tui-perceptron ' in file.read(200)
    return False


def move_to_shelf(workspace: Workspace, shelf: Shelf) -> None:
    """Give a new workspace the shelf in use. Its drawing is matched with the kept one."""
    workspace.shelf, dataset = shelf, workspace.dataset
    for item in shelf.items:
        if item.drawn and item.title == dataset.name and workspace.source is None:
            with suppress(InputError):
                if _same_points(item.load(0, unwatched)[0], dataset):
                    item.dataset = dataset
    workspace.item = shelf.item_for(dataset, workspace.source)


def _same_points(one: Dataset, other: Dataset) -> bool:
    return np.array_equal(one.points, other.points) and np.array_equal(one.labels, other.labels)
