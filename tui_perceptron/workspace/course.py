"""The lessons on offer, and the learner's progress through them."""

from tui_perceptron.workspace.home import Home


class Course:
    def __init__(self, home: Home) -> None:
        self._home = home
