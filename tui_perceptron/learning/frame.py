"""One moment of a run."""

from dataclasses import dataclass

from tui_perceptron.learning.basics import Floats
from tui_perceptron.learning.model import Classifier


@dataclass(frozen=True, eq=False)
class Visit:
    """What a learner made of one point."""

    index: int  # its position in the dataset
    row: int  # the user's row number
    inputs: Floats  # after scaling and the feature map
    y: int  # 1 or -1
    score: float
    guess: int  # 1 or -1; 0 for a tie that counts as a mistake
    amount: float  # the rule adds rate·amount·x: y for a mistake, y - z for Adaline, else 0


@dataclass(frozen=True, eq=False)
class Frame:
    step: int
    epoch: int
    updates: int  # so far, this step's included
    updated: bool
    visit: Visit | None  # None before the first step, and for a learner with no part in this one
    before: Classifier
    after: Classifier

    @property
    def row(self) -> int | None:
        return self.visit.row if self.visit else None

    @property
    def point(self) -> Floats | None:
        return self.visit.inputs if self.visit else None

    @property
    def score(self) -> float | None:
        return self.visit.score if self.visit else None

    @property
    def guess(self) -> int | None:
        return self.visit.guess if self.visit else None

    @property
    def weights(self) -> Floats:
        return self.after.weights

    @property
    def bias(self) -> float:
        return self.after.bias

    @property
    def weights_before(self) -> Floats:
        return self.before.weights

    @property
    def bias_before(self) -> float:
        return self.before.bias
