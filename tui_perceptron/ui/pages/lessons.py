"""Lessons' keys."""

from pathlib import Path
from typing import TYPE_CHECKING

from tui_perceptron.ui.commands import Page

if TYPE_CHECKING:
    from tui_perceptron.ui.shell import Shell


def open_lesson(shell: "Shell", path: Path) -> None: ...


PAGE = Page("Lessons", lambda grid, area, shell: None, [], "")
