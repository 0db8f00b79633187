"""`widest()` beside scikit-learn's hard-margin SVC, on 100,000 separable points."""

import warnings
from functools import partial
from timeit import repeat

import numpy as np
from sklearn.svm import SVC

from tui_perceptron.geometry.widest import widest

ROWS = 100_000
# Left alone, SVC can take minutes. Stopping it early only flatters it.
MOST_ITERATIONS = 3_000


def separable(features, margin):
    random = np.random.default_rng(features)
    points, normal = random.normal(size=(ROWS, features)), random.normal(size=features)
    positive = points @ normal > 0
    push = np.where(positive, margin, -margin) / np.linalg.norm(normal)
    return points + np.outer(push, normal), positive


def measure() -> list[tuple[str, float, float]]:
    """Each case, with our seconds and SVC's."""
    results = []
    for features, margin in [(2, 3.0), (2, 0.5), (2, 0.01), (10, 0.1), (30, 0.1)]:
        points, positive = separable(features, margin)
        assert widest(points, positive).max_margin >= margin
        ours = min(repeat(partial(widest, points, positive), number=1, repeat=5))
        svc = SVC(kernel="linear", C=1e10, max_iter=MOST_ITERATIONS)
        with warnings.catch_warnings(action="ignore"):
            (theirs,) = repeat(partial(svc.fit, points, positive), number=1, repeat=1)
        stopped = f", SVC stopped at {MOST_ITERATIONS:,} iterations" if svc.fit_status_ else ""
        results.append((f"{ROWS:,} x {features}, margin {margin}{stopped}", ours, theirs))
    return results


if __name__ == "__main__":
    for case, ours, theirs in measure():
        print(f"{case}: {ours:.4f} s against {theirs:.2f} s, {theirs / ours:.0f}x")
