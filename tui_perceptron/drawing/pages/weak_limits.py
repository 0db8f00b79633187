"""Where convergence is slow, and where it never comes."""

import numpy as np

from tui_perceptron.data.text import counted
from tui_perceptron.drawing.charts import Series, chart, legend
from tui_perceptron.drawing.gauge import draw_gauge
from tui_perceptron.drawing.ink import Ink
from tui_perceptron.drawing.numbers import count, figure, percent
from tui_perceptron.drawing.pages.exhibit import Exhibit, Finding, strong
from tui_perceptron.drawing.spans import Line, Span
from tui_perceptron.drawing.vantage import sheet
from tui_perceptron.learning.dataset import listed
from tui_perceptron.workspace.findings import history_of, verdict_of
from tui_perceptron.workspace.study import closing_gap, finished, inseparable_twin, stand_in


def draw_narrow_gaps(exhibit: Exhibit) -> Finding:
    heading, grid, jobs = "Narrow gaps are slow", exhibit.grid, exhibit.workspace.jobs
    run, verdict, (left, right) = exhibit.run, exhibit.verdict, exhibit.halves(0.45)
    if verdict is None:
        return exhibit.waiting(heading)
    finished(run, jobs)
    gauge, picture = left.split_y(7)
    draw_gauge(grid, gauge, run, verdict)
    lead = "Slide these classes together"
    if not verdict.max_margin or run.space.kernel:
        run, lead = (
            stand_in(run),
            "This data has no straight gap to close, so take two blobs. Slide them together",
        )
        if (verdict := verdict_of(run, jobs)) is None:
            return heading, [("Working…", Ink.MUTED)]
    job = closing_gap(run, verdict, jobs)
    results = job.value or ()
    rows: list[Line] = [[(f"{'margin':>9}{'updates':>10}{'bound':>12}", Ink.MUTED)]]
    for each in results:
        updates = count(each.updates) + "+" * (not each.finished)
        rows.append(
            [
                f"{figure(each.margin, 3):>9}",
                (f"{updates:>10}", Ink.ACCENT),
                (f"{count(each.bound) if each.bound else '-':>12}", Ink.WIDEST),
            ]
        )
    inside = grid.box(picture, ["As the gap closes"])
    grid.lines(inside, rows if len(rows) <= inside.height else rows[:1] + rows[1::2], align="^")

    halvings = np.arange(len(results), dtype=float)
    series = [
        Series(
            "updates",
            Ink.ACCENT,
            halvings,
            np.array([max(1, each.updates) for each in results]),
            tag="U",
        ),
        Series(
            "bound",
            Ink.WIDEST,
            halvings,
            np.array([each.bound or np.nan for each in results]),
            tag="B",
        ),
    ]
    across = [(float(n), f"1/{2**n}" if n else "1") for n in range(len(results))]
    chart(
        grid,
        grid.box(right, ["Updates, on a log scale"], legend(series)),
        series,
        "",
        logarithmic=True,
        across=across,
    )
    if len(results) < 2:
        return heading, [
            (
                "Working…"
                if job.running
                else "Even the full gap is too slow to time."
                if job.done
                else "Stopped.",
                Ink.MUTED,
            )
        ]
    first, last = results[0], results[-1]
    return heading, [
        f"{lead} until the margin is 1/{2 ** (len(results) - 1)} of what it was, and the plain perceptron's updates go from ",
        strong(count(first.updates)), " to ", strong("over " * (not last.finished) + count(last.updates), Ink.ACCENT),
        " (the median of several orders). Each halving about quadruples the bound.",
    ]  # fmt: skip


def draw_inseparable(exhibit: Exhibit) -> Finding:
    heading, jobs, run, verdict = (
        "Not separable",
        exhibit.workspace.jobs,
        exhibit.run,
        exhibit.verdict,
    )
    lead: list[Span] = []
    if verdict and verdict.separable:
        if (twin := inseparable_twin(run, jobs)) is None:
            return exhibit.waiting(heading)
        lead, run, verdict = (
            ["This data is separable, so here one label is made wrong. "],
            twin,
            verdict_of(twin, jobs),
        )
    if verdict is None:
        return exhibit.waiting(heading)
    left, right = exhibit.halves(0.52)
    stage = exhibit.stage(
        left, ["The evidence"], [("( ) cannot be split", Ink.BAD)], projection=sheet(run), run=run
    )
    stage.evidence(verdict)
    if verdict.separable is False:
        rows = verdict.support_rows
        lead += [
            "No boundary splits ",
            strong(f"rows {listed(rows, 4)}", Ink.BAD),
            ": their convex hulls meet. ",
        ]
    else:
        lead += ["The solver could not decide whether a boundary exists. "]

    finished(run, jobs)
    inside, history = (
        exhibit.grid.box(right, ["Right after each epoch"]),
        history_of(run, None, jobs),
    )
    if history is None or not len(history.epochs):
        return heading, lead
    right_share = 1 - history.wrong / len(run.dataset)
    chart(
        exhibit.grid,
        inside,
        [Series("", Ink.ACCENT, history.epochs, 100 * right_share)],
        "epoch",
        unit="%",
        from_zero=False,
    )
    late = right_share[len(right_share) // 2 :]
    if run.finished and run.outcome == "cycle":
        return heading, [
            *lead,
            f"After {counted(run.epochs, 'epoch')} the weights repeat, with ",
            strong(percent(late[-1])),
            " right.",
        ]
    if late.min() == late.max():
        return heading, [
            *lead,
            "Late in the run it has ",
            strong(percent(late[-1])),
            " right, and it can never have all.",
        ]
    return heading, [
        *lead,
        "Late in the run, accuracy still swings from ",
        strong(percent(late.min())),
        " to ",
        strong(percent(late.max())),
        ".",
    ]
