"""A lesson in progress: its keys, and its card above the page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tui_perceptron.drawing.chrome import Hint
from tui_perceptron.drawing.grid import Grid
from tui_perceptron.drawing.lesson_card import draw_lesson_card, spans_of
from tui_perceptron.drawing.rect import Rect
from tui_perceptron.drawing.spans import text_of
from tui_perceptron.ui import menus
from tui_perceptron.ui.commands import Command, Group
from tui_perceptron.workspace.teaching.answers import how_to_answer
from tui_perceptron.workspace.teaching.lesson import Lesson
from tui_perceptron.workspace.teaching.script import Words
from tui_perceptron.workspace.teaching.sitting import Sitting
from tui_perceptron.workspace.workspace import Workspace

if TYPE_CHECKING:
    from tui_perceptron.ui.shell import Shell


class Tutor:
    def __init__(self, shell: "Shell", lesson: Lesson, position: int) -> None:
        self._shell, self._course = shell, shell.course
        self.sitting = Sitting(lesson, position)
        self._note_place()

    @property
    def workspace(self) -> Workspace:
        return self.sitting.workspace

    @property
    def group(self) -> Group:
        keep = Command(
            "S", "Keep these points", lambda _: self._keep(), when=lambda s: s.workspace.item.drawn
        )
        return "Lesson", [*self._on_the_card(), keep]

    def draw(self, grid: Grid, area: Rect) -> Rect:
        self.sitting.watch()
        hints = [Hint(each.shown, each.title, each.key) for each in self._on_the_card()]
        return draw_lesson_card(grid, area, self.sitting, hints)

    def _on_the_card(self) -> list[Command]:
        title, onward = self._way_on()
        return [
            Command(".", title, lambda _: onward(), hint=title),
            Command(",", "Back", lambda _: self._back()),
            Command("R", "Reset the scene", lambda _: self.sitting.reset_scene()),
            Command("escape 5", "Leave", lambda _: self._leave()),
        ]

    def _way_on(self) -> tuple[str, Callable[[], None]]:
        sitting = self.sitting
        if not sitting.asking:
            return ("Finish", self._finish) if sitting.on_last_step else ("Next", self._next)
        if sitting.step.kind == "task":
            return "Show me", sitting.show_answer
        return "Answer", self._ask_number if sitting.step.kind == "number" else self._ask_choice

    def _ask_number(self) -> None:
        help = how_to_answer(len(self.sitting.rehearsal.right_numbers))
        menus.ask(self._shell, "Your prediction", help, self.sitting.type_answer)

    def _ask_choice(self) -> None:
        sitting = self.sitting
        choices = [
            menus.Choice(_plain_text(words), "", partial(sitting.choose, position))
            for position, words in enumerate(sitting.rehearsal.choices)
        ]
        giving_up = menus.Choice("Show me the answer", "", sitting.show_answer)
        menus.choose(self._shell, "Your prediction", [*choices, giving_up])

    def _next(self) -> None:
        self.sitting.go_to(self.sitting.position + 1)
        self._note_place()

    def _back(self) -> None:
        self.sitting.go_back()
        self._note_place()

    def _note_place(self) -> None:
        self._course.reach(self.sitting.lesson, self.sitting.position)

    def _finish(self) -> None:
        self._course.complete(self.sitting.lesson)
        self._course.select_next(1)
        self._leave()

    def _leave(self) -> None:
        self._shell.guide = None
        self._shell.own.turn_to("lessons")

    def _keep(self) -> None:
        """As one of the learner's own drawings."""
        shelf = self._shell.own.shelf
        item = shelf.add_drawing(shelf.name_drawing())
        item.dataset = replace(self.workspace.dataset, name=item.title)
        self._shell.home.keep_drawing(item, shelf)
        self.workspace.say(f"Kept as {item.title}, in your own list of data.")


def _plain_text(words: Words) -> str:
    return "".join(map(text_of, spans_of(words)))
