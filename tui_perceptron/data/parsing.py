"""Have pandas parse rows of a known format, a slice at a time."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tui_perceptron.data.cells import Cells, column_names
from tui_perceptron.data.dialect import SPACES, split_rows
from tui_perceptron.data.limits import require_within_limits
from tui_perceptron.data.spelling import MISSING, TRUTH_VALUES, number_in, tidy
from tui_perceptron.learning.basics import Floats, InputError, Ints, Progress

_SLICE_ROWS = 100_000
_SLICE_CELLS = 2_000_000
_EMPTY_ROW = re.compile(rb'\n[ \t,;|"]+(?=\n|\Z)')


@dataclass(frozen=True)
class Format:
    delimiter: str
    width: int
    decimal: str = "."
    quote: str = '"'


class _Words:
    """The cells of one column that pandas did not take for numbers."""

    def __init__(self, most_rows: int, decimal: str) -> None:
        self.known: dict[str, int] = {}
        self.positions: Ints = np.full(most_rows, -1)
        self.decimal = decimal

    def read(self, cells: "pd.Series[str]", rows: slice, progress: Progress) -> Floats:
        """Record the words, and return the numbers among them."""
        codes, distinct = pd.factorize(cells)
        # The extra entry answers for code -1, a missing cell.
        numbers, positions = np.full(len(distinct) + 1, np.nan), np.full(len(distinct) + 1, -1)
        for code, cell in enumerate(distinct.tolist()):
            if not code % 10_000:
                progress(rows.start / len(self.positions))
            text = tidy(str(cell))
            if (number := number_in(text, self.decimal)) is not None:
                numbers[code] = number
            elif text not in MISSING:
                numbers[code] = TRUTH_VALUES.get(text.lower(), np.nan)
                positions[code] = self.known.setdefault(text, len(self.known))
        self.positions[rows] = positions[codes]
        return numbers[codes]


def parse_columns(
    body: bytes, form: Format, header: Sequence[str], progress: Progress
) -> tuple[Cells, ...]:
    # Spreadsheets save an empty row as a row of delimiters.
    body = _EMPTY_ROW.sub(b"", body) if _may_have_empty_rows(body) else body
    most_rows = body.count(b"\n") + (not body.endswith(b"\n"))
    require_within_limits(most_rows, form.width)
    numbers = np.empty((form.width, most_rows))
    words: dict[int, _Words] = {}
    row_count = 0
    for frame in _slices(body, form):
        rows = slice(row_count, row_count + len(frame))
        overflow = frame[form.width].notna().to_numpy()
        del frame[form.width]
        if overflow.any():
            raise _too_many_cells(row_count + int(overflow.argmax()) + 1, form)
        numeric = np.array([dtype.kind in "iuf" for dtype in frame.dtypes])
        numbers[numeric, rows] = frame.loc[:, numeric].to_numpy(np.float64).T
        for position in np.flatnonzero(~numeric).tolist():
            if position not in words:
                words[position] = _Words(most_rows, form.decimal)
            numbers[position, rows] = words[position].read(frame[position], rows, progress)
        row_count = rows.stop
        progress(row_count / most_rows)
    if not row_count:
        raise InputError("there are no rows of data")
    columns = []
    for position, name in enumerate(column_names(header, form.width)):
        found = words.get(position)
        known = tuple(found.known) if found else ()
        positions = found.positions[:row_count] if found and known else None
        named = position < len(header) and bool(header[position])
        values = numbers[position, :row_count]
        columns.append(Cells(name, position + 1, named, values, known, positions))
    return tuple(columns)


def _may_have_empty_rows(body: bytes) -> bool:
    """Far quicker than the search that it saves."""
    codes = np.frombuffer(body, dtype=np.uint8)
    starts = codes[1:][codes[:-1] == ord("\n")]
    return bool(np.isin(starts, list(b' \t,;|"')).any())


def _slices(body: bytes, form: Format) -> Iterator[pd.DataFrame]:
    first = split_rows(body[: body.find(b"\n") + 1].decode(), form.delimiter, form.quote)
    # As categories, words are quick to read, and TRUE keeps its spelling.
    wordy = [
        position
        for row in first
        for position, cell in enumerate(row.cells[: form.width])
        if cell not in MISSING and number_in(cell) is None
    ]
    try:
        reader = pd.read_csv(
            io.BytesIO(body),
            sep=r"\s+" if form.delimiter == SPACES else form.delimiter,
            header=None,
            names=range(form.width + 1),  # the spare column catches rows that are too long
            index_col=False,
            dtype=dict.fromkeys(wordy, "category"),
            decimal=form.decimal,
            quotechar=form.quote,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=list(MISSING),
            low_memory=False,
            chunksize=min(_SLICE_ROWS, _SLICE_CELLS // (form.width + 1)),
        )
        with reader:
            while (frame := _next_slice(reader)) is not None:
                yield frame
    except pd.errors.ParserError as error:
        if line := re.search(r"fields in line (\d+)", str(error)):
            lines = body.split(b"\n", int(line[1]))[: int(line[1])]
            raise _too_many_cells(sum(bool(each.strip()) for each in lines), form) from None
        raise InputError("a quotation mark is opened and never closed") from None
    except OverflowError:
        raise InputError("a whole number has hundreds of digits") from None


def _next_slice(reader: Iterator[pd.DataFrame]) -> pd.DataFrame | None:
    with warnings.catch_warnings():
        # It warns of a row that is too long, which the spare column reports better.
        warnings.simplefilter("ignore", pd.errors.ParserWarning)
        return next(reader, None)


def _too_many_cells(row: int, form: Format) -> InputError:
    return InputError(
        f"row {row:,} has more than the {form.width} cells of the others; "
        "a value that holds the delimiter needs quotes"
    )
