"""The solver against independent oracles: brute force in fractions, and linear programming."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog, nnls

from tui_perceptron.geometry.widest import mistake_bound, widest

seeded = settings(derandomize=True, deadline=None, max_examples=100, database=None)


@st.composite
def plane_data(draw):
    """A small grid, so that points often coincide or line up, typed at any scale and offset."""
    rows = draw(st.integers(2, 7))
    columns = []
    for _ in range(2):
        power, offset = draw(st.integers(-6, 8)), draw(st.sampled_from([0, 0, 1, 10**9]))
        steps = draw(st.lists(st.integers(-3, 3), min_size=rows, max_size=rows))
        columns.append([float(offset + step * Fraction(10) ** power) for step in steps])
    labels = draw(st.lists(st.booleans(), min_size=rows - 2, max_size=rows - 2))
    return np.array(columns).T, np.array([True, False, *labels])


@st.composite
def space_data(draw):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    features, reach = draw(st.integers(1, 24)), draw(st.sampled_from([1, 50]))
    rows = 2 + draw(st.integers(1, 4)) * features
    points = random.integers(-reach, reach + 1, size=(rows, features)).astype(float)
    return points, np.arange(rows) % 2 == 0


def fractions(points):
    return np.array([[Fraction(repr(value)) for value in row] for row in points.tolist()])


def brute_force(points, positive, bias):
    """The squared margin, or 0. The best normal joins two points or is square to an edge."""
    points = fractions(points)
    if bias:
        ones, others = points[positive], points[~positive]
    else:
        ones = np.vstack([points[positive], -points[~positive]])
        others = -ones
    edges = [a - b for side in (ones, others) for a, b in combinations(side, 2)]
    normals = [a - b for a, b in product(ones, others)]
    normals += [sign * np.array([-y, x]) for x, y in edges for sign in (1, -1)]
    gaps = [(min(ones @ normal) - max(others @ normal), normal) for normal in normals]
    return max((gap**2 / (4 * normal @ normal) for gap, normal in gaps if gap > 0), default=0)


def signed(points, positive, bias):
    rows = np.column_stack([points, np.ones(len(points))]) if bias else points
    return rows * np.where(positive, 1, -1)[:, None]


def linearly_separable(points, positive, bias):
    rows = signed(points, positive, bias)
    # Make the lowest score, the last variable, as high as weights within ±1 allow.
    limits = np.column_stack([-rows, np.ones(len(rows))])
    result = linprog([0] * rows.shape[1] + [-1], limits, np.zeros(len(rows)), bounds=(-1, 1))
    return bool(result.x[-1] > 1e-7)


@seeded
@given(plane_data(), st.booleans(), st.sampled_from([0, 6]))
def test_the_plane_agrees_with_brute_force(data, bias, padding):
    """Columns of zeros change nothing, but send the search through floats first."""
    points, positive = data
    square = brute_force(points, positive, bias)
    found = widest(np.pad(points, [(0, 0), (0, padding)]), positive, bias=bias)
    assert found.separable is (square > 0)
    if found.separable:
        assert Fraction(found.lower) ** 2 <= square <= Fraction(found.upper) ** 2
        assert found.max_margin == pytest.approx(float(square) ** 0.5, rel=1e-12, abs=0)
    else:
        assert len(found.support) <= 3 + bias
        assert brute_force(points[found.support], positive[found.support], bias) == 0


@seeded
@given(plane_data(), st.booleans())
def test_the_mistake_bound_is_never_below_the_truth(data, bias):
    points, positive = data
    if bias:
        points[:, 1] = 1
    square = brute_force(points, positive, bias=False)
    bound = mistake_bound(points[:, : 2 - bias], positive, bias=bias)
    assert (bound.mistakes is None) == (square == 0)
    if square:
        true = (fractions(points) ** 2).sum(axis=1).max() / square
        assert true <= bound.mistakes <= true * (1 + 1e-12)
        assert (bound.radius / bound.gamma) ** 2 == pytest.approx(bound.mistakes)


@seeded
@given(space_data(), st.booleans())
def test_verdict_and_evidence_agree_with_linear_programming(data, bias):
    points, positive = data
    found = widest(points, positive, bias=bias)
    assert found.separable is linearly_separable(points, positive, bias)
    rows = signed(points, positive, bias)
    if not found.separable:
        assert not linearly_separable(points[found.support], positive[found.support], bias)
        return
    scores = rows @ np.append(found.weights, [found.bias] * bias)
    assert scores.min() == pytest.approx(1)
    assert found.support.tolist() == np.flatnonzero(scores < 1 + 1e-6).tolist()
    assert found.max_margin == pytest.approx(1 / np.linalg.norm(found.weights))
    # Karush-Kuhn-Tucker: the best weights are a positive combination of the support vectors.
    _, missed = nnls(rows[found.support].T, np.append(found.weights, [0] * bias))
    assert missed < 1e-6 / found.max_margin


@seeded
@given(space_data(), st.integers(-6, 7), st.sampled_from([0, 10**9]))
def test_shifting_scaling_and_repeating_only_scale_the_margin(data, power, offset):
    points, positive = data
    moved = (fractions(points) * Fraction(10) ** power + offset).astype(float)
    before, after = widest(points, positive), widest(np.tile(moved, (2, 1)), np.tile(positive, 2))
    assert after.separable is before.separable
    if before.separable:
        assert after.max_margin / 10.0**power == pytest.approx(before.max_margin)


@seeded
@given(space_data(), st.integers(0, 99))
def test_the_units_of_each_column_do_not_change_the_verdict(data, seed):
    points, positive = data
    powers = np.random.default_rng(seed).integers(-6, 8, size=points.shape[1]).tolist()
    mixed = (fractions(points) * [Fraction(10) ** power for power in powers]).astype(float)
    found = widest(mixed, positive)
    assert found.separable is widest(points, positive).separable
    assert (found.max_margin is not None) is found.separable
