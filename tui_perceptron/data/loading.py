"""From a `Source` to a `Dataset`."""

from dataclasses import replace

from tui_perceptron.data.catalogue import catalogue_entry
from tui_perceptron.data.generators import generate
from tui_perceptron.data.hold_out import held_out
from tui_perceptron.data.source import Source
from tui_perceptron.learning.basics import InputError, Progress, unwatched
from tui_perceptron.learning.chance import Stream
from tui_perceptron.learning.dataset import Dataset


def load(source: Source, progress: Progress = unwatched) -> Dataset:
    entry = catalogue_entry(source.name)
    if entry is None:
        raise InputError(f"there is no dataset called {source.name!r}")
    dataset = _chosen(entry.dataset(source.points, source.data_seed), source)
    dataset.require_trainable()
    if source.test is None:
        return dataset
    return held_out(dataset, float(source.test), source.data_seed)


def fresh_points(source: Source, count: int) -> Dataset | None:
    """New points from the population that the source draws from, if it is a generator."""
    entry = catalogue_entry(source.name)
    if entry is None or entry.population is None:
        return None
    fresh = generate(entry.title, entry.population, count, source.data_seed, Stream.FRESH_POINTS)
    return _chosen(fresh, source)


def _chosen(dataset: Dataset, source: Source) -> Dataset:
    if source.columns:
        names = dataset.features
        at = [int(each) - 1 if each.isdigit() else names.index(each) for each in source.columns]
        dataset = replace(
            dataset, points=dataset.points[:, at], features=tuple(names[each] for each in at)
        )
    return dataset.with_classes(source.classes) if source.classes else dataset
