"""The `classes` and `test` options, for data that a program passes in."""

from dataclasses import replace
from typing import Any

import numpy as np

from tui_perceptron.data.hold_out import held_out
from tui_perceptron.learning.basics import InputError
from tui_perceptron.learning.dataset import Dataset, class_name, from_arrays
from tui_perceptron.learning.options import comma_separated


def narrowed(dataset: Dataset, classes: Any, test: Any, seed: int) -> Dataset:
    if isinstance(test, tuple | list) and len(test) == 2:
        dataset = replace(dataset, test=_matched(from_arrays(*test)[0], dataset))
    elif test is not None and not (isinstance(test, float) and 0 < test < 1):
        raise InputError("test must be a fraction between 0 and 1, or a pair (X, y)")
    if classes is not None:
        given = comma_separated(classes) if isinstance(classes, str) else classes
        dataset = dataset.with_classes([class_name(label) for label in given])
    return held_out(dataset, test, seed) if isinstance(test, float) else dataset


def _matched(test: Dataset, training: Dataset) -> Dataset:
    if len(test.features) != len(training.features):
        raise InputError(
            f"the test data has {len(test.features)} columns, not {len(training.features)}"
        )
    if unknown := set(test.classes) - set(training.classes):
        raise InputError(f"the test data has a class {min(unknown)!r} that training lacks")
    positions = np.array([training.classes.index(name) for name in test.classes])
    return replace(test, labels=positions[test.labels], classes=training.classes)
