"""What each ink looks like, in each theme and on each kind of terminal."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from rich.color import Color
from rich.style import Style

from tui_perceptron.drawing.grid import Grid
from tui_perceptron.drawing.ink import BOLD, CLASS_COLOURS, Ink

Depth = Literal["truecolor", "256", "16", "none"]

# Each entry is: true colour, 256-colour number, 16-colour number; for dark, then for light.
# The nearest of 256 colours to a subtle tint is grey, so those are chosen by eye.
_Shades = tuple[str, int, int, str, int, int]
_COLOURS: dict[int, _Shades] = {
    Ink.PAGE: ("#101319", 233, 0, "#fcfcfa", 231, 15),
    Ink.TEXT: ("#e8ebf0", 255, 15, "#1c2028", 234, 0),
    Ink.MUTED: ("#9ba5b5", 248, 7, "#59626f", 241, 8),
    Ink.FAINT: ("#4d5769", 240, 8, "#b0b7c2", 249, 7),
    Ink.ACCENT: ("#f5d76e", 221, 11, "#8a5a00", 94, 4),
    Ink.GOOD: ("#5fd7a0", 79, 10, "#0a7a52", 29, 2),
    Ink.BAD: ("#ff6b7d", 204, 9, "#c81e3c", 161, 1),
    Ink.WIDEST: ("#5fd7a0", 79, 10, "#0a7a52", 29, 2),
    Ink.KEPT: ("#d9a0ff", 183, 13, "#8a3ac2", 91, 5),
    Ink.ON_FILL: ("#101319", 233, 0, "#ffffff", 231, 15),
    Ink.BAR: ("#1d222d", 235, 0, "#eaecef", 254, 15),
    Ink.BAND: ("#1d3a30", 23, 0, "#d9f2e3", 194, 15),
    Ink.DOUBT: ("#403a52", 239, 0, "#dcd8e6", 252, 15),
}
# Okabe and Ito's colours come first: they stay apart under every common colour blindness.
_CLASSES: list[tuple[_Shades, _Shades]] = [
    (("#56b4e9", 75, 14, "#0072b2", 25, 4), ("#132436", 17, 0, "#e3f0fa", 195, 15)),
    (("#f0a030", 214, 3, "#c25400", 166, 1), ("#2e2214", 52, 0, "#fdeedc", 230, 15)),
    (("#2fc49a", 42, 10, "#00805e", 29, 2), ("#122b24", 22, 0, "#e0f5ea", 194, 15)),
    (("#e08fc0", 212, 13, "#a8447f", 126, 5), ("#2f1c2b", 53, 0, "#f9e5f1", 225, 15)),
    (("#9d9dff", 147, 12, "#4b4bd1", 62, 12), ("#1f1f3d", 237, 0, "#e8e8fc", 189, 15)),
    (("#e8e060", 227, 11, "#807800", 100, 3), ("#2a2a12", 58, 0, "#f6f5d5", 229, 15)),
    (("#ff8a70", 209, 9, "#b03020", 124, 9), ("#351b18", 236, 0, "#fce4e0", 224, 15)),
    (("#60e0e0", 87, 6, "#007f8a", 30, 6), ("#102c30", 234, 0, "#dcf5f6", 159, 15)),
    (("#b0d878", 150, 2, "#4d7a10", 64, 10), ("#1f2b16", 238, 0, "#eaf5dc", 193, 15)),
    (("#d0c0b0", 187, 7, "#6b5a48", 95, 8), ("#292623", 235, 0, "#f0ebe5", 255, 15)),
]
for _label, (_mark, _tint) in enumerate(_CLASSES):
    _COLOURS[Ink.CLASS + _label], _COLOURS[Ink.TINT + _label] = _mark, _tint

_FILLS = (Ink.ACCENT, Ink.GOOD, Ink.BAD)
# Without tints, a sparse pattern marks each area. The first class's is left bare.
_TEXTURES = np.full(BOLD, " ", dtype="U4")
_TEXTURES[Ink.TINT : Ink.TINT + CLASS_COLOURS] = list(" .'`,~^\";_")
_TEXTURES[[Ink.BAND, Ink.DOUBT]] = ":", "?"


def depth_of(color_system: str | None, no_color: bool) -> Depth:
    """From what Rich has found out about the terminal."""
    if no_color or color_system is None:
        return "none"
    return "truecolor" if color_system == "truecolor" else "256" if color_system == "256" else "16"


@dataclass(frozen=True)
class Palette:
    dark: bool = True
    depth: Depth = "truecolor"

    def colour(self, ink: int) -> Color:
        true, indexed, basic = _COLOURS[ink][:3] if self.dark else _COLOURS[ink][3:]
        if self.depth == "truecolor":
            return Color.parse(true)
        return Color.from_ansi(indexed if self.depth == "256" else basic)

    def style(self, ink: int, paper: int) -> Style:
        return _style(self, ink, paper)

    def finish(self, grid: Grid) -> None:
        """Make up in glyphs for the colours that this terminal lacks."""
        grid.mend_wide_characters()
        blank = grid.glyphs == " "
        if self.depth in ("16", "none"):
            rows, columns = np.indices(blank.shape, sparse=True)
            marked = blank & ((columns + 2 * rows) % 4 == 0)
            grid.glyphs[marked] = _TEXTURES[grid.papers[marked]]
            grid.inks[marked] = Ink.FAINT
            grid.papers[~np.isin(grid.papers, _FILLS)] = Ink.PAGE
            blank = grid.glyphs == " "
        grid.inks[blank] = Ink.TEXT


@cache
def _style(palette: Palette, ink: int, paper: int) -> Style:
    bold, ink = ink >= BOLD, ink % BOLD
    if palette.depth == "16" and ink == Ink.ON_FILL:
        bold = False  # terminals show bold black as grey
    if palette.depth == "none":
        return Style(bold=bold, dim=ink == Ink.FAINT, reverse=paper in _FILLS)
    return Style(color=palette.colour(ink), bgcolor=palette.colour(paper), bold=bold)
