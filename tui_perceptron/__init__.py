"""Understand the perceptron in a terminal: `train`, `widest_margin` and `explore`."""

from tui_perceptron.api import explore, train, widest_margin
from tui_perceptron.learning.basics import InputError

__all__ = ["InputError", "explore", "train", "widest_margin"]
