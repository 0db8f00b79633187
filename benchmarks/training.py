"""`train()` beside scikit-learn and a textbook loop: same data, order, epochs and weights."""

import time
import warnings
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron

from tui_perceptron import train

SEPARABLE = [
    (100, 2), (1_000, 2), (1_000, 20), (1_000, 784), (10_000, 2), (10_000, 100),
    (60_000, 784), (100_000, 2), (100_000, 20), (1_000_000, 2), (1_000_000, 20),
]  # fmt: skip
NOISY = [(10_000, 2), (10_000, 20)]


def fastest(work, seconds=0.6):
    times, began = [], time.perf_counter()
    while len(times) < 2 or time.perf_counter() - began < seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def make_data(rows, features, wrong=0.0, seed=0):
    """Gaussian points at three decimals, pushed 0.02 away from a random plane."""
    random = np.random.default_rng([seed, rows, features])
    points, normal = random.normal(size=(rows, features)), random.normal(size=features)
    normal /= np.linalg.norm(normal)
    labels = np.where(points @ normal > 0.2, 1, -1)
    points += np.outer(0.02 * labels, normal)
    return points.round(3), np.where(random.random(rows) < wrong, -labels, labels)


def scikit_learn(points, labels, epochs):
    with warnings.catch_warnings(action="ignore"):
        return Perceptron(max_iter=epochs, tol=None, shuffle=False).fit(points, labels)


def textbook_loop(points, labels, epochs):
    weights, bias = np.zeros(points.shape[1]), 0.0
    for _ in range(epochs):
        for x, y in zip(points, labels, strict=True):
            if y * (x @ weights + bias) <= 0:
                weights += y * x
                bias += y


def beside(rival, sizes, wrong, most_epochs):
    for rows, features in sizes:
        points, labels = make_data(rows, features, wrong)
        ours = partial(train, points, labels, tie="mistake", epochs=most_epochs)
        theirs = partial(rival, points, labels, epochs := ours().epochs)
        yield f"{rows:,} x {features}, {epochs} epochs", fastest(ours), fastest(theirs)


def separable():
    return list(beside(scikit_learn, SEPARABLE, 0.0, 50))


def noisy(rival=textbook_loop):
    return list(beside(rival, NOISY, 0.1, 10))
