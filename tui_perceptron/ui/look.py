"""Dialogs take their colours from the same palette as the pages."""

from tui_perceptron.drawing.ink import Ink
from tui_perceptron.drawing.palette import Palette

_BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_VARIABLES = {
    Ink.PAGE: "background surface panel scrollbar-background scrollbar-background-hover "
    "scrollbar-background-active input-cursor-foreground input-selection-foreground",
    Ink.TEXT: "foreground text input-cursor-background",
    Ink.MUTED: "text-muted scrollbar-hover scrollbar-active",
    Ink.FAINT: "faint scrollbar",
    Ink.ACCENT: "accent input-selection-background",
    Ink.BAD: "error",
    Ink.BAR: "bar",
}


def css_variables(palette: Palette) -> dict[str, str]:
    def css(ink: int) -> str:
        colour = palette.colour(ink)
        number = colour.number or 0
        if palette.depth in ("16", "none"):
            return "ansi_" + "bright_" * (number > 7) + _BASIC[number % 8]
        return colour.get_truecolor().hex

    return {name: css(ink) for ink, names in _VARIABLES.items() for name in names.split()}
