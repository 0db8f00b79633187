"""Guess which column is the label, and which only identify rows."""

import re
from dataclasses import dataclass

import numpy as np

from tui_perceptron.data.cells import Cells, Table
from tui_perceptron.data.source import UnclearLabel
from tui_perceptron.learning.basics import Floats, InputError
from tui_perceptron.learning.dataset import MOST_CLASSES

_LABEL_NAME = re.compile(
    r"(?:class|target)?(?:labels?|class(?:es|e)?|clase|klasse|target)(?:name|id|variable)?"
    r"|species|variety|cultivar|diagnosis|outcome|output|survived|purchased"
)
_ID_NAME = re.compile(r"(?i:(?:.*[\W_])?(?:id|uuid)|id[\W_].*|unnamed: 0.*)|.*[a-z]I[dD]")
_COUNTER_NAME = re.compile(
    r"#|index|idx|obs(?:ervation)?|row ?(?:names?)?|(?:.*[\W_])?(?:no|nr|num|number)\.?"
    r"|sample|example|instance|point|case|record|subject|patient|student",
    re.IGNORECASE,
)
_INPUT_NAME = re.compile(r"x_?\d*", re.IGNORECASE)
_SAMPLE_ROWS = 5000


@dataclass(frozen=True)
class _Candidate:
    column: Cells
    class_count: int
    plausible: bool


def is_label_name(name: str) -> bool:
    return bool(_LABEL_NAME.fullmatch(re.sub(r"[\W_]", "", name.lower())))


def identifiers(table: Table) -> list[Cells]:
    """Ids and row numbers say nothing about new rows, and in a sorted file they leak the class."""
    return [column for column in table.columns if _is_identifier(column, table)]


def _is_identifier(column: Cells, table: Table) -> bool:
    name = column.name if column.named else ""
    if is_label_name(name) or _INPUT_NAME.fullmatch(name):
        return False
    if _ID_NAME.fullmatch(name):
        return True
    values = column.numbers[:_SAMPLE_ROWS]
    values = values[np.abs(values) < 1e18]
    if column.is_text or len(values) < 2 or (values != values.round()).any():
        return False
    # R and pandas leave the name of their row numbers empty.
    if _COUNTER_NAME.fullmatch(name) or (table.has_header and not name and column.number == 1):
        return len(np.unique(values)) > 0.8 * len(values)
    if len(table.columns) == 2 or len(values) < (20 if name else 8):
        return False  # a lone input, or a few hours of study, may well go 1, 2, 3
    if (np.diff(values) == 1).all():
        return column.number == 1 or len(values) >= 20
    return column.number == 1 and _are_serial_numbers(values, column)


def _are_serial_numbers(values: Floats, column: Cells) -> bool:
    """Long codes that seldom repeat, or row numbers that were shuffled or filtered."""
    distinct = len(np.unique(values)) / len(values)
    if not column.named and len(values) >= 20 and np.median(values) >= 100_000:
        return distinct > 0.8
    density = len(column.numbers) / (np.nanmax(column.numbers) - values.min() + 1)
    return distinct == 1 and bool(density >= (0.5 if len(values) >= 50 else 1))


def label_candidates(table: Table) -> list[str]:
    """The names of the columns that could hold classes, the likeliest first."""
    candidates = _candidates(table)
    clear = _clear_choice(table, candidates)
    ranked = sorted(
        (each for each in reversed(candidates) if each.plausible or each.column is clear),
        key=lambda each: (
            each.column is not clear,
            not is_label_name(each.column.name),
            not each.column.is_text,
            each.class_count,
        ),
    )
    return [each.column.name for each in ranked]


def guess_label(table: Table) -> Cells:
    if len(table.columns) < 2:
        raise InputError(f"{table.name} has one column; it needs features and a label")
    for column in table.columns:
        if not column.filled_count and is_label_name(column.name):
            raise InputError(f"{column.title} of {table.name} is empty; choose another --label")
    if clear := _clear_choice(table, _candidates(table)):
        return clear
    if names := label_candidates(table):
        raise UnclearLabel(table.name, names)
    last = next((each for each in reversed(table.columns) if each.filled_count), table.columns[-1])
    count = len(last.categories(slice(None))[0])
    raise InputError(
        f"no column of {table.name} looks like classes: {last.title} has {count:,} different "
        f"values in {table.row_count:,} rows; are they measurements? Name the label with --label"
    )


def _candidates(table: Table) -> list[_Candidate]:
    ids = identifiers(table)
    columns = [each for each in table.columns if each.filled_count and each not in ids]
    return [_candidate(column) for column in columns]


def _candidate(column: Cells) -> _Candidate:
    # An even sample, since files are often sorted by class; a rare class needs the whole column.
    step = len(column.numbers) // _SAMPLE_ROWS + 1
    values = column.numbers[::step]
    values = np.unique(values[np.isfinite(values)])
    if len(values) == 1 and step > 1:
        values = np.unique([np.nanmin(column.numbers), np.nanmax(column.numbers)])
    count = max(len(values), len(column.words))
    rows = column.filled_count
    whole = column.is_text or bool((values == np.trunc(values)).all())
    most = min(MOST_CLASSES, max(4 if column.is_text else 3, rows // 2) if whole else rows // 10)
    filled = 2 * rows > len(column.numbers)
    return _Candidate(column, count, filled and 2 <= count <= most)


def _clear_choice(table: Table, candidates: list[_Candidate]) -> Cells | None:
    if not candidates:
        return None
    first, last = candidates[0], candidates[-1]
    plausible = [each for each in candidates if each.plausible]
    named = [each for each in candidates if each.column.named and is_label_name(each.column.name)]
    if not named and "x" not in map(str.lower, table.names):
        named = [each for each in plausible if each.column.name.lower() == "y"]
    if len(named) > 1:
        named = [each for each in named if each.plausible]
    if named:
        return named[-1].column if len(named) == 1 or named[-1] is last else None
    wordy = [each for each in plausible if each.column.is_text]
    if last.plausible:
        return _last_or_rival(first, last, wordy)
    if len(wordy) == 1:
        return wordy[0].column
    if last.class_count == 1 and not wordy and (last.column.is_text or len(candidates) <= 5):
        return last.column  # a file of one class
    if first.plausible and not wordy and not table.has_header:
        return first.column
    # Whole numbers beside a last column of measurements may be a count, not a class.
    if len(plausible) == 1 and (plausible[0] is first or plausible[0].class_count <= 3):
        return plausible[0].column
    return None


def _last_or_rival(first: _Candidate, last: _Candidate, wordy: list[_Candidate]) -> Cells | None:
    """Custom puts the label last, or else first."""
    if last.column.is_text:
        return None if first in wordy and first.class_count < last.class_count else last.column
    if wordy == [first] and last.class_count > 2:
        return first.column
    if first in wordy or (wordy and last.class_count > 2):
        return None
    return None if first.plausible and first.class_count < last.class_count else last.column
