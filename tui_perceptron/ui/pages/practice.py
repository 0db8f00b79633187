"""Practice's keys."""

from tui_perceptron.ui.commands import Command

START = Command("x", "Practise on this data", lambda shell: None)
