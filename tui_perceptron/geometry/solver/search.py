"""Find the rows that matter: solve for a few, add those the answer gets most wrong, repeat."""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np

from tui_perceptron.geometry.solver.faces import DecimalFace, Face
from tui_perceptron.geometry.solver.frame import Frame
from tui_perceptron.geometry.solver.problem import Numbers
from tui_perceptron.geometry.solver.scores import Scores, score
from tui_perceptron.geometry.solver.wolfe import StalledError, Wolfe
from tui_perceptron.learning.basics import Floats, Ints


@dataclass(frozen=True, eq=False)
class Guess:
    rows: Ints
    shares: Numbers
    scores: Scores | None
    """None where the hulls seem to touch."""


def search(frame: Frame, start: Ints, digits: int | None) -> Guess | None:
    """Work with so many digits, or else in floats. None if that arithmetic breaks down."""
    problem = frame.problem
    exact = digits is not None
    face = _face(problem.features + problem.hulls, digits)
    wolfe = Wolfe(face, problem.hulls, problem.effort)
    enough = 1 - (1e-13 if exact else 1e-9)
    scores = None
    with localcontext(Context(prec=digits or 30)):
        noise = Decimal(face.noise if exact else "1e-20")
        try:
            wolfe.start(start, frame.vectors(start, exact))
            while not wolfe.touching and (plane := frame.plane(wolfe.normal, noise)):
                scores = score(problem, plane, enough)
                if scores.floor is not None:
                    break
                rows = _worst(scores.ceilings, enough, 8 + problem.features // (4 if exact else 1))
                if not wolfe.improve(rows, frame.vectors(rows, exact)):
                    scores = score(problem, plane, give_up_below=0)
                    break
                scores = None
        except StalledError:
            return None
    return Guess(np.array(wolfe.rows), wolfe.shares, scores)


def _face(length: int, digits: int | None) -> Face:
    if digits is not None:
        return DecimalFace(length, digits)
    from tui_perceptron.geometry.solver.float_face import FloatFace

    return FloatFace(length)


def _worst(ceilings: Floats, enough: float, count: int) -> Ints:
    rows = np.flatnonzero(ceilings < enough)
    if len(rows) <= count:
        return rows
    # The worst of each stretch of rows: quicker than the worst overall, and more varied.
    stretch = len(rows) // count
    grid = rows[: stretch * count].reshape(count, stretch)
    picked = grid[np.arange(count), ceilings[grid].argmin(axis=1)]
    return np.append(picked, ceilings.argmin())
