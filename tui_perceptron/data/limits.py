"""How much data is too much."""

from tui_perceptron.data.source import MOST_ROWS
from tui_perceptron.learning.basics import InputError

MOST_BYTES = 2_000_000_000
MOST_COLUMNS = 20_000
MOST_CELLS = 100_000_000
MOST_CATEGORIES = 200


def require_within_limits(rows: int, columns: int) -> None:
    for count, most, things in (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, "values"),
    ):
        if count > most:
            raise InputError(f"{count:,} {things} are more than the limit of {most:,}")
