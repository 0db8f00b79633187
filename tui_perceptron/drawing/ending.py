"""How and why a run ended, and what to try next."""

from tui_perceptron.data.text import counted
from tui_perceptron.drawing.numbers import figure
from tui_perceptron.geometry.verdict import Verdict
from tui_perceptron.learning.learner import Learner
from tui_perceptron.learning.run import Run

# Each piece of advice, as it reads on screen (keys in backticks) and on the command line.
_ADVICE = {
    "margin": (
        "Press `m` to see the widest margin, or `2` to compare another order.",
        "Try the margin command, to see how much wider the margin could be.",
    ),
    "inseparable": (
        "These classes cannot be split: `f` adds features, and `a` offers a pocket.",
        "These classes cannot be split: try --features or --keep pocket.",
    ),
    "slow": (
        "A boundary exists, though: press `s` to scale the data or raise the limit.",
        "A boundary exists, so it would get there: try --scale standard or a higher limit.",
    ),
    "unknown": (
        "That does not show whether a boundary exists: press `m` to find out.",
        "That does not show whether a boundary exists: the margin command does.",
    ),
    "rate": ("Press `s` and lower the rate, or set it to auto.", "Lower --rate, or leave it out."),
    "adaline": (
        "Least error is not fewest mistakes: `a` goes back to the perceptron.",
        "Least error is not fewest mistakes: compare it with --rule perceptron.",
    ),
    "many": (
        "Press `]` to see each classifier alone, or `v` for other views.",
        "The margin command tells which classes can be split.",
    ),
}


def ending(run: Run, verdict: Verdict | None = None, on_screen: bool = True) -> str:
    return " ".join(ending_parts(run, run.learners, verdict, on_screen)).replace("`", "")


def ending_parts(
    run: Run, learners: tuple[Learner, ...], verdict: Verdict | None, on_screen: bool = True
) -> tuple[str, str]:
    """What happened, which may hold users' text, and the advice, which does not."""
    if len(learners) == 1:
        what, advice = _one_ending(run, learners[0], verdict.separable if verdict else None)
    else:
        what, advice = _many_endings(run), "rate" if run.outcome == "diverged" else "many"
    return what, _ADVICE[advice][not on_screen]


def _one_ending(run: Run, learner: Learner, separable: bool | None) -> tuple[str, str]:
    trace, settings = learner.trace, run.settings
    end, updates, adaline = trace.ending, counted(trace.updates, "update"), learner.problem.adaline
    failure = (
        "adaline" if adaline else {True: "slow", False: "inseparable", None: "unknown"}[separable]
    )
    if end is None:
        return f"Interrupted in epoch {trace.epochs:,}, after {updates}.", failure
    if end.outcome == "diverged":
        rate = figure(learner.problem.rate)
        return f"Diverged after {updates}: at rate {rate}, each step overshoots further.", "rate"
    if end.outcome == "cycle":
        earlier = f"those of epoch {end.repeats_epoch:,}" if end.repeats_epoch else "the first ones"
        return f"A cycle: the weights came back to {earlier}, so it repeats for ever.", failure
    if end.outcome == "limit":
        if trace.updates == settings.max_updates:
            return f"Stopped at the limit of {updates}.", failure
        return (
            f"Stopped at the limit of {counted(settings.epochs, 'epoch')}, after {updates}.",
            failure,
        )
    if adaline:
        return f"Converged: by epoch {trace.epochs:,} the weights had stopped changing.", "adaline"
    why = f"epoch {trace.epochs:,} needed none"
    why = "no row is left to correct" if settings.order == "random-mistake" else why
    return f"Converged after {updates}: {why}.", "margin"


def _many_endings(run: Run) -> str:
    failed = [
        each
        for each in run.learners
        if not each.trace.ending or each.trace.ending.outcome != "converged"
    ]
    total, updates = len(run.learners), counted(run.updates, "update")
    if not failed:
        return f"All {total} classifiers converged, after {updates} between them."
    first = failed[0]
    how = {"cycle": "went into a cycle", "diverged": "diverged"}.get(
        first.trace.ending.outcome if first.trace.ending else "", "was stopped"
    )
    sides = " vs ".join(name[:20] for name in first.current(0).sides(run.dataset.classes))
    return f"{total - len(failed)} of {total} classifiers converged; {sides} {how}."
