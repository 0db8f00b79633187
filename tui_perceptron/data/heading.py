"""Tell the header, and the titles above it, from the data."""

from collections.abc import Sequence

from tui_perceptron.data.dialect import SPACES, Row, usual_width
from tui_perceptron.data.roles import is_label_name
from tui_perceptron.data.spelling import MISSING, TRUTH_VALUES, number_in
from tui_perceptron.learning.basics import InputError


def find_heading(rows: Sequence[Row], delimiter: str) -> tuple[list[str], int]:
    """The column names (none if there is no header), and how many rows come before the data."""
    width = usual_width(rows)
    regular = [row for row in rows if len(row.cells) == width and row.filled > 1] or list(rows)
    numeric = _numeric_columns(regular[len(regular) // 2 :])
    first = next((row for row in rows if _is_data(row, numeric, width)), regular[0])
    start = rows.index(first)
    if _names_columns(first, rows[start + 1 :], numeric):
        return first.cells, start + 1
    headings = [row for row in rows[:start] if _is_heading(row, numeric)]
    fitting = [row for row in headings if _fits(row, regular[-1], delimiter)]
    if fitting:
        # Titles, units and names of groups repeat themselves, or leave cells empty.
        header = max(reversed(fitting), key=lambda row: len(set(row.cells) - {""}))
        return header.cells, rows.index(fitting[-1]) + 1
    if headings and headings[-1] is rows[start - 1]:
        above = headings[-1]
        if len(above.cells) == width - 1 and _has_row_names(regular):
            return ["", *above.cells], start  # as R writes tables
        if delimiter != SPACES and above.filled > 2 and " " not in "".join(above.cells):
            raise InputError(
                f"the header names {above.filled} columns, but the rows have {width}; "
                "numbers or names that hold the delimiter need quotes"
            )
    while start and len(rows[start - 1].cells) == width and 2 * rows[start - 1].filled > width:
        start -= 1
    if _names_columns(rows[start], rows[start + 1 :], numeric):
        return rows[start].cells, start + 1
    return [], start


def _is_number(cell: str) -> bool:
    return number_in(cell) is not None or cell.lower() in TRUTH_VALUES


def _numeric_columns(rows: Sequence[Row]) -> list[int]:
    columns = zip(*(row.cells for row in rows), strict=False)
    return [
        position
        for position, cells in enumerate(columns)
        if 2 * sum(map(_is_number, cells)) > sum(cell not in MISSING for cell in cells)
    ]


def _numbers_and_words(row: Row, numeric: Sequence[int]) -> tuple[int, int]:
    cells = [row.cells[position] for position in numeric if position < len(row.cells)]
    numbers = sum(map(_is_number, cells))
    return numbers, sum(cell not in MISSING for cell in cells) - numbers


def _is_data(row: Row, numeric: Sequence[int], width: int) -> bool:
    numbers, _words = _numbers_and_words(row, numeric)
    return 2 * numbers > len(numeric) and 2 * row.filled > min(width, len(numeric) + 1)


def _is_heading(row: Row, numeric: Sequence[int]) -> bool:
    numbers, words = _numbers_and_words(row, numeric)
    return words > numbers


def _fits(heading: Row, row: Row, delimiter: str) -> bool:
    if delimiter == SPACES:
        return len(heading.cells) == len(row.cells)
    last_filled = max(position for position, cell in enumerate(row.cells) if cell)
    return len(heading.cells) > last_filled and 2 * heading.filled >= row.filled


def _has_row_names(rows: Sequence[Row]) -> bool:
    names = [row.cells[0] for row in rows]
    distinct = len(set(names)) == len(names)
    return distinct and all(name.isdigit() or not _is_number(name) for name in names)


def _names_columns(first: Row, rest: Sequence[Row], numeric: Sequence[int]) -> bool:
    """Whether a row that could be data is a header: of numbers, or above nothing but words."""
    novel = [
        cell
        for position, cell in enumerate(first.cells)
        if not any(row.cells[position : position + 1] == [cell] for row in rest)
    ]
    if not numeric:
        return 2 * len(novel) > len(first.cells)
    if len(rest) < 4:
        return False
    if any(map(is_label_name, novel)):
        return True
    # pandas numbers the columns that have no names from 0, and people name them after years.
    names = [cell for cell in first.cells if cell]
    counted = [int(name) for name in names if name.isdecimal() and len(name) <= 4]
    words = [name for name in names if not _is_number(name)]
    return (
        len(names) == len(counted) + len(words) > 2
        and len(counted) > 1
        and (counted[0] == 0 or counted[0] > 1900)
        and counted == list(range(counted[0], counted[0] + len(counted)))
        and set(words or names[-1:]) <= set(novel)
    )
