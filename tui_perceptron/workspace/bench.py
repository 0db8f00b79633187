"""The Gates page's state."""

from typing import Any

from tui_perceptron.data.loading import load
from tui_perceptron.data.source import Source
from tui_perceptron.learning.run import Run
from tui_perceptron.learning.settings import Settings
from tui_perceptron.workspace.cursor import Cursor


class Bench:
    def __init__(self) -> None:
        self.cursor = Cursor([Run(load(Source("and")), Settings())])

    @property
    def run(self) -> Run:
        return self.cursor.runs[0]

    def to_record(self) -> dict[str, Any]:
        return {"step": self.cursor.step}

    def restore(self, record: dict[str, Any]) -> None:
        self.cursor.go_to(int(record["step"]))
