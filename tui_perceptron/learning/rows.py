"""The rows y·(x, 1), worked out from the inputs as they are asked for.

Writing out the whole matrix takes as long as several epochs, and doubles the memory. A run with
few mistakes never earns that back, so it scans the inputs where they lie.
"""

from dataclasses import dataclass

import numpy as np

from tui_perceptron.learning.basics import Floats, Ints
from tui_perceptron.learning.decimals import CHUNK


@dataclass(slots=True)
class LazyRows:
    """Stands in for the matrix; `np.asarray` writes it out."""

    inputs: Floats
    chosen: Ints | None  # the rows of `inputs` that are meant, if not all
    signs: Floats  # y times the scale, for each row that is meant
    bias_input: float
    scaled: bool

    def __len__(self) -> int:
        return len(self.signs)

    def __getitem__(self, which: int | slice | Ints) -> "Floats | LazyRows":
        if isinstance(which, int):
            return self._row(which)
        inputs, chosen = self.inputs, None
        if self.chosen is not None:
            chosen = self.chosen[which]
        elif isinstance(which, slice):
            inputs = inputs[which]
        else:
            chosen = which
        return LazyRows(inputs, chosen, self.signs[which], self.bias_input, self.scaled)

    def dot(self, weights: Floats) -> Floats:
        """The margins, give or take rounding: the inputs have not been made whole."""
        inputs = self.inputs if self.chosen is None else _gathered(self.inputs, self.chosen)
        # `dot` is the quicker call, but it would copy rows of a table that is stored by columns.
        margins = inputs.dot(weights[:-1]) if inputs.flags.c_contiguous else inputs @ weights[:-1]
        margins += weights[-1, ...]  # NumPy takes a 0-d array sooner than a scalar
        margins *= self.signs
        return margins

    def __array__(self, dtype: object = None, copy: object = None) -> Floats:
        size, width = len(self), self.inputs.shape[1] + 1
        rows, stride = np.empty((size, width)), CHUNK // width + 1
        # NumPy is slow over short rows, so narrow tables go column by column.
        columns = range(width - 1) if width <= 6 else (slice(width - 1),)
        for at in range(0, size, stride):
            part = slice(at, at + stride)
            chunk, signs, chosen = rows[part], self.signs[part], self.chosen
            inputs = self.inputs[part] if chosen is None else _gathered(self.inputs, chosen[part])
            for column in columns:
                np.multiply(inputs[:, column].T, signs, out=chunk[:, column].T)
            chunk[:, -1] = signs * self.bias_input
            if self.scaled:
                np.rint(chunk, out=chunk)
        return rows

    def _row(self, place: int) -> Floats:
        row = np.empty(self.inputs.shape[1] + 1)
        row[:-1] = self.inputs[place if self.chosen is None else self.chosen[place]]
        row[-1] = self.bias_input
        row *= self.signs[place, ...]
        return np.rint(row, row) if self.scaled else row


def _gathered(inputs: Floats, chosen: Ints) -> Floats:
    # Likewise `take`, which would copy the whole of such a table.
    return inputs.take(chosen, axis=0) if inputs.flags.c_contiguous else inputs[chosen]
