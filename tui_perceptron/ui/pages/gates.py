"""Gates' keys."""

from tui_perceptron.ui.commands import Page

PAGE = Page("Gates", lambda grid, area, shell: None, [], "")
