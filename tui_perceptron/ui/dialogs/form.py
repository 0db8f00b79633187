"""A field for every declared option."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.widgets import Input, Label

from tui_perceptron.learning.basics import Progress
from tui_perceptron.learning.options import Option, Options
from tui_perceptron.ui.dialogs.dialog import Dialog, text
from tui_perceptron.workspace.workspace import Change


class Field(Input):
    """Left and right step through the named values, and typing replaces the text."""

    def __init__(self, option: Option, value: str) -> None:
        super().__init__(value)
        self.option, self.initial, self.cursor_blink = option, value, False

    def action_cursor_left(self, select: bool = False) -> None:
        self._step(-1) or super().action_cursor_left(select)

    def action_cursor_right(self, select: bool = False) -> None:
        self._step(1) or super().action_cursor_right(select)

    def _step(self, by: int) -> bool:
        choices = self.option.choices
        if self.value not in choices:
            return False
        self.value = choices[(choices.index(self.value) + by) % len(choices)]
        self.select_all()
        return True


class Form(Dialog):
    KEYS = "↑↓ move · ←→ or type to change · Enter apply · Esc cancel"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("ctrl+r", "defaults", priority=True),
    ]

    def __init__(
        self,
        heading: str,
        records: Sequence[Options],
        prepare: Callable[[dict[str, str], Progress], Change],
    ) -> None:
        super().__init__(f"{heading} (ctrl+r resets all)")
        self._prepare = prepare
        self._fields = [
            Field(option, record.shown(name))
            for record in records
            for name, option in record.options().items()
        ]

    def body(self) -> ComposeResult:
        half = -(-len(self._fields) // 2)
        with Horizontal(id="fields"):
            for fields in (self._fields[:half], self._fields[half:]):
                with Container(classes="column"):
                    for field in fields:
                        yield Label(text(field.option.title))
                        yield field

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, Field):
            self._explain(event.widget)

    def on_input_changed(self, event: Input.Changed) -> None:
        field = event.input
        if isinstance(field, Field):
            field.set_class(field.value != field.option.show(field.option.default), "changed")
            if field.has_focus and not self.working and field.value in field.option.choices:
                self._explain(field)

    def on_input_submitted(self) -> None:
        changes = {
            each.option.name: each.value for each in self._fields if each.value != each.initial
        }
        if changes:
            self.attempt(lambda progress: self._prepare(changes, progress), self.finish)
        else:
            self.finish(None)

    def action_defaults(self) -> None:
        for field in self._fields:
            field.value = field.option.show(field.option.default)

    def _explain(self, field: Field) -> None:
        option = field.option
        named = [
            text(each, "bold $accent" if each == field.value else "") for each in option.choices
        ]
        allowed = [*named, *map(text, filter(None, [option.unset, option.typed]))]
        self.tell(Content("\n").join([Content(" | ").join(allowed), text(option.help)]))
