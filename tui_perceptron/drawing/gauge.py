"""Mistakes made, against the mistakes that the Rosenblatt-Novikoff theorem allows."""

from math import ceil

from tui_perceptron.drawing.grid import Grid
from tui_perceptron.drawing.ink import BOLD, Ink
from tui_perceptron.drawing.numbers import count, figure
from tui_perceptron.drawing.rect import Rect
from tui_perceptron.drawing.spans import Line, Span
from tui_perceptron.geometry.verdict import Verdict, why_no_bound
from tui_perceptron.learning.run import Run


def gauge(made: int, allowed: float, width: int) -> list[Span]:
    filled = min(width, ceil(width * made / allowed))
    return [("█" * filled, Ink.ACCENT), ("░" * (width - filled), Ink.FAINT)]


def gauge_line(run: Run, verdict: Verdict, made: int) -> Line:
    """Short enough for a frame's edge, and empty where the theorem does not apply."""
    if verdict.mistake_bound is None or why_no_bound(run.settings):
        return []
    allowed = f" {made:,} of at most {count(verdict.mistake_bound)} mistakes"
    return [*gauge(made, verdict.mistake_bound, 10), allowed]


def draw_gauge(grid: Grid, rect: Rect, run: Run, verdict: Verdict) -> None:
    inside = grid.box(rect, ["This run's mistake bound"]).inset(1)
    reason = why_no_bound(run.settings)
    if verdict.mistake_bound is None or verdict.gamma is None or verdict.radius is None:
        reason = (
            "it needs separable data" if verdict.separable is False else "γ could not be proved"
        )
    elif reason is None:
        made = f"{run.updates:,}" + "+" * (not run.finished)
        lines: list[Line] = [
            [f"R = {figure(verdict.radius)}   γ = {figure(verdict.gamma)}"],
            [
                (
                    "(through the origin)"
                    if run.settings.no_bias
                    else "(with 1 appended to each x)",
                    Ink.MUTED,
                )
            ],
            ["allowed  (R/γ)^2 = ", (count(verdict.mistake_bound), Ink.WIDEST + BOLD)],
            ["made     ", (made, Ink.ACCENT + BOLD)],
            gauge(run.updates, verdict.mistake_bound, inside.width),
        ]
        grid.lines(inside, lines)
        return
    grid.paragraph(inside, [f"Novikoff's bound does not apply here: {reason}."], Ink.MUTED)
