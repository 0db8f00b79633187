"""The kernel perceptron's inputs: each point's likeness to the training points."""

from dataclasses import dataclass

import numpy as np

from tui_perceptron.learning.basics import Floats, Ints

# Kernel values are irrational or too long to hold exactly, so sums that cancel to this share of
# their terms count as ties.
CANCELLED = 1e-13
_MOST_CELLS = 1 << 18


@dataclass(frozen=True)
class Kernel:
    name: str
    degree: int
    coef0: float
    gamma: float

    def __call__(self, points: Floats, anchors: Floats) -> Floats:
        if self.name == "poly":
            return (points @ anchors.T + self.coef0) ** self.degree
        # Measuring from an anchor keeps far-off data from losing its digits.
        origin = anchors[0] if len(anchors) else 0.0
        points, anchors = points - origin, anchors - origin
        apart = points @ (2 * self.gamma * anchors.T)
        apart -= self.gamma * np.square(points).sum(axis=1)[:, None]
        apart -= self.gamma * np.square(anchors).sum(axis=1)
        return np.exp(np.minimum(apart, 0, out=apart), out=apart)

    def own(self, points: Floats) -> Floats:
        """Each point's kernel value with itself."""
        if self.name == "poly":
            return (np.square(points).sum(axis=1) + self.coef0) ** self.degree
        return np.ones(len(points))

    def sums(self, points: Floats, anchors: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """Each point's score, and the size of its terms. The last weight is the bias."""
        used = weights[:-1].nonzero()[0]
        anchors, carried = anchors[used], weights[used]
        scores, sizes = np.empty((2, len(points)))
        rows = max(1, _MOST_CELLS // max(1, len(used)))
        for at in range(0, len(points), rows):
            likeness = self(points[at : at + rows], anchors)
            scores[at : at + rows] = likeness @ carried
            sizes[at : at + rows] = np.abs(likeness, out=likeness) @ np.abs(carried)
        return scores + weights[-1], sizes + abs(weights[-1])

    def scores(self, points: Floats, anchors: Floats, weights: Floats) -> Floats:
        scores, sizes = self.sums(points, anchors, weights)
        return np.where(np.abs(scores) <= CANCELLED * sizes, 0.0, scores)


@dataclass(frozen=True)
class KernelRows:
    """Stands in for the matrix of y·x rows, without ever holding rows × rows numbers."""

    kernel: Kernel
    points: Floats
    signs: Floats
    bias_input: float
    chosen: Ints

    __array_ufunc__ = None  # so that `amounts @ rows` comes here

    def __len__(self) -> int:
        return len(self.chosen)

    def __getitem__(self, which: int | slice | Ints) -> "Floats | KernelRows":
        chosen = np.atleast_1d(self.chosen[which])
        rows = KernelRows(self.kernel, self.points, self.signs, self.bias_input, chosen)
        return np.ones(1) @ rows if isinstance(which, int) else rows

    def dot(self, weights: Floats) -> Floats:
        scores = self.kernel.scores(self.points[self.chosen], self.points, weights)
        return self.signs[self.chosen] * scores

    def __rmatmul__(self, amounts: Floats) -> Floats:
        """An update adds y to the row's own weight, and to the bias."""
        change = np.zeros(len(self.points) + 1)
        change[self.chosen] = amounts * self.signs[self.chosen]
        change[-1] = self.bias_input * change[self.chosen].sum()
        return change
