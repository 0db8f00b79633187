from itertools import count

import pytest

from tui_perceptron.data.loading import load
from tui_perceptron.data.source import Source


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """Saves text or bytes as a new file, and gives its path."""
    folder, numbers = tmp_path_factory.mktemp("files"), count()

    def save(content):
        path = folder / f"data{next(numbers)}.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return save


@pytest.fixture(scope="session")
def loaded(saved):
    return lambda content, **options: load(Source(saved(content), **options))
