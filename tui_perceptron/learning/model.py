"""What training produces, and how it labels new points."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from tui_perceptron.learning.basics import Flags, Floats, Ints
from tui_perceptron.learning.decimals import exact_dot, rounding_error, times
from tui_perceptron.learning.kernel import CANCELLED, Kernel
from tui_perceptron.learning.space import Space


@dataclass(frozen=True, eq=False)
class Classifier:
    """One boundary. Its weights and then its bias are `counts` times `unit`, kept apart so that
    a score of exactly 0 stays exactly 0."""

    negative: int | None  # a class, or None for all the rest
    positive: int
    counts: Floats
    unit: Fraction = Fraction(1)
    anchors: Floats | None = None  # with a kernel, the points that the weights belong to

    @cached_property
    def weights(self) -> Floats:
        return times(self.counts[:-1], self.unit)

    @property
    def bias(self) -> float:
        return float(times(self.counts[-1:], self.unit)[0])

    def sides(self, classes: tuple[str, ...]) -> tuple[str, str]:
        return "rest" if self.negative is None else classes[self.negative], classes[self.positive]


class Scorer:
    """Scores one set of points again and again, as the weights change."""

    def __init__(self, space: Space, inputs: Floats) -> None:
        self.space, self.inputs = space, inputs
        self._sums: dict[tuple[int | None, int], tuple[Floats, Floats, Floats]] = {}

    @cached_property
    def _largest(self) -> float:
        return max(self.inputs.max(initial=1.0), -self.inputs.min(initial=0.0))

    def scores(self, classifier: Classifier) -> Floats:
        counts = classifier.counts
        if self.space.kernel:
            scores = self._kernel_scores(self.space.kernel, classifier)
        else:
            scores = self.inputs.dot(counts[:-1])
            scores += counts[-1]
            doubt = rounding_error(len(counts), np.abs(counts).sum() * self._largest)
            if doubt and (unsure := (scores <= doubt) & (scores >= -doubt)).any():
                rows = self.inputs[unsure]
                scores[unsure] = exact_dot(np.column_stack([rows, np.ones(len(rows))]), counts)
        scores *= float(classifier.unit)
        return scores

    def _kernel_scores(self, kernel: Kernel, classifier: Classifier) -> Floats:
        """A step changes one weight, so start from the last answer where that is less work."""
        counts, anchors = classifier.counts, classifier.anchors
        assert anchors is not None
        key = classifier.negative, classifier.positive
        before, scores, sizes = self._sums.get(key, (counts * 0, np.zeros(1), np.zeros(1)))
        if np.count_nonzero(counts - before) >= np.count_nonzero(counts):
            before, scores, sizes = counts * 0, np.zeros(1), np.zeros(1)
        added, added_sizes = kernel.sums(self.inputs, anchors, counts - before)
        scores, sizes = scores + added, sizes + added_sizes
        self._sums[key] = counts, scores.copy(), sizes
        unsure = np.abs(scores) < 1e3 * CANCELLED * sizes
        scores[unsure] = kernel.scores(self.inputs[unsure], anchors, counts)
        return scores


@dataclass(frozen=True, eq=False)
class Model:
    space: Space
    classes: tuple[str, ...]
    classifiers: tuple[Classifier, ...]
    tie: str

    def scorer(self, points: Floats) -> Scorer:
        return Scorer(self.space, self.space.inputs(points))

    def scores(self, scorer: Scorer) -> Floats:
        """One row for each classifier, one column for each point."""
        each = [scorer.scores(classifier) for classifier in self.classifiers]
        return each[0][None] if len(each) == 1 else np.array(each)

    def fires(self, scores: Floats) -> Flags:
        return scores >= 0 if self.tie == "positive" else scores > 0

    def tally(self, scores: Floats) -> tuple[Floats, Floats]:
        """For each class and point: the votes, and the sum of the scores in its favour."""
        favours = np.zeros((len(self.classes), len(self.classifiers)))
        for position, classifier in enumerate(self.classifiers):
            favours[classifier.positive, position] = 1
            if classifier.negative is not None:
                favours[classifier.negative, position] = -1
        votes = favours @ self.fires(scores)
        votes += (favours < 0).sum(axis=1)[:, None]
        return votes, favours @ scores

    def decide(self, scores: Floats) -> Ints:
        """The most votes win; then the highest summed score; then the earliest class."""
        if len(self.classifiers) == 1:
            return self.fires(scores[0]).astype(np.intp)
        votes, support = self.tally(scores)
        support[votes < votes.max(axis=0)] = -np.inf
        return support.argmax(axis=0)

    def contested(self, scores: Floats) -> Flags:
        """Where the votes alone do not decide: they are tied, or no class claims the point."""
        votes, _ = self.tally(scores)
        tied: Flags = (votes == votes.max(axis=0)).sum(axis=0) > 1
        return tied

    def wrong(self, scores: Floats, labels: Ints) -> Flags:
        if len(self.classifiers) > 1:
            wrong: Flags = self.decide(scores) != labels
            return wrong
        return self.wrong_side(scores[0], labels == 1)

    def wrong_side(self, scores: Floats, positive: Flags) -> Flags:
        wrong: Flags = self.fires(scores) != positive
        return wrong | (scores == 0) if self.tie == "mistake" else wrong

    def predict(self, points: Floats) -> Ints:
        return np.concatenate([self.decide(scores) for _, scores in self._in_parts(points)])

    def accuracy(self, points: Floats, labels: Ints) -> float:
        wrong = sum(self.wrong(scores, labels[at]).sum() for at, scores in self._in_parts(points))
        return float((len(labels) - wrong) / len(labels))

    def length(self, classifier: Classifier) -> float:
        """|w|: a score divided by this is a distance."""
        weights, kernel = classifier.weights, self.space.kernel
        if kernel is None or classifier.anchors is None:
            return float(np.linalg.norm(weights))
        used = weights != 0
        anchors = classifier.anchors[used]
        square = weights[used] @ kernel.scores(anchors, anchors, np.append(weights[used], 0))
        return float(np.sqrt(max(square, 0.0)))

    def _in_parts(self, points: Floats) -> Iterator[tuple[slice, Floats]]:
        """Hundreds of classifiers on a million points would not fit at once."""
        stride = max(1, (1 << 20) // max(len(self.classifiers), len(self.space.names)))
        for at in range(0, max(1, len(points)), stride):
            part = slice(at, at + stride)
            yield part, self.scores(self.scorer(points[part]))
