"""Grids as a terminal takes them: whole rows of segments, or just the cells that changed."""

from functools import cache
from itertools import groupby

import numpy as np
from rich.segment import Segment

from tui_perceptron.drawing.grid import Grid
from tui_perceptron.drawing.ink import Ink
from tui_perceptron.drawing.palette import Palette

_WORTH_A_JUMP = 4  # unchanged cells; fewer are cheaper to send again


def segments(grid: Grid, y: int, palette: Palette) -> list[Segment]:
    inks, papers, row = grid.inks[y].tolist(), grid.papers[y].tolist(), grid.glyphs[y].tolist()
    for x in range(1, len(row)):
        if row[x] == " ":  # a blank can share its neighbour's ink, which merges the two
            inks[x] = inks[x - 1] if papers[x] == papers[x - 1] else Ink.TEXT
    return [
        Segment("".join(row[x] for x in run), palette.style(*look))
        for look, run in groupby(range(len(row)), key=lambda x: (inks[x], papers[x]))
    ]


def changes(old: Grid, new: Grid, palette: Palette) -> str:
    """Escape sequences that turn `old` into `new`.

    The bottom rows go first, so that on a slow link the status line is the first to answer.
    """
    changed = (old.glyphs != new.glyphs) | (old.inks != new.inks) | (old.papers != new.papers)
    changed[:, :-1] |= changed[:, 1:] & (new.glyphs[:, 1:] == "")
    changed[:, 1:] |= changed[:, :-1] & (new.glyphs[:, 1:] == "")
    out: list[str] = []
    ink = paper = -1
    for y in np.flatnonzero(changed.any(axis=1))[::-1].tolist():
        row, inks, papers = new.glyphs[y].tolist(), new.inks[y].tolist(), new.papers[y].tolist()
        at = -1
        for x in np.flatnonzero(changed[y]).tolist():
            if at < 0:
                out.append(f"\x1b[{y + 1};{x + 1}H")
            elif x - at >= _WORTH_A_JUMP:
                out.append(f"\x1b[{x - at}C")
            for cell in range(at, x + 1) if at >= 0 and x - at < _WORTH_A_JUMP else (x,):
                wanted = ink if row[cell] == " " and ink >= 0 else inks[cell]
                if wanted != ink or papers[cell] != paper:
                    out.append(_switch(palette, ink, paper, wanted, papers[cell]))
                    ink, paper = wanted, papers[cell]
                out.append(row[cell])
            at = x + 1
    return "".join(out) + "\x1b[0m" if out else ""


@cache
def _switch(palette: Palette, ink: int, paper: int, new_ink: int, new_paper: int) -> str:
    """The shortest way from one style to another."""
    before = _codes(palette, ink, paper) if ink >= 0 else ("",) * 4
    after = _codes(palette, new_ink, new_paper)
    codes = [new for old, new in zip(before, after, strict=True) if new and new != old]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _codes(palette: Palette, ink: int, paper: int) -> tuple[str, ...]:
    style = palette.style(ink, paper)
    return (
        ";".join(style.color.get_ansi_codes()) if style.color else "",
        ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else "",
        "22;1" if style.bold else "22;2" if style.dim else "22",
        "7" if style.reverse else "27",
    )
