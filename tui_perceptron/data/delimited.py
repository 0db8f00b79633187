"""Text with a delimiter: find the table in it."""

import re
from dataclasses import replace

from tui_perceptron.data.cells import Table
from tui_perceptron.data.dialect import (
    SPACES,
    Row,
    find_decimal,
    find_delimiter,
    split_rows,
    usual_width,
)
from tui_perceptron.data.heading import find_heading
from tui_perceptron.data.limits import require_within_limits
from tui_perceptron.data.parsing import Format, parse_columns
from tui_perceptron.data.roles import is_label_name
from tui_perceptron.data.spelling import MISSING, number_in
from tui_perceptron.data.text import counted
from tui_perceptron.learning.basics import InputError, Progress

_SAMPLE_BYTES = 1_000_000
_MARKED_LINE = re.compile(rb'\n[ \t]*"?(?:#|%|//)[^\n]*')
_NUMBER_SIGN = re.compile(rb'\n"?#\d')
_MARK = re.compile(r"^(?:#+|%+|//)\s*")


def read_delimited(name: str, content: bytes, progress: Progress, delimiter: str = "") -> Table:
    sample = opening(content)
    delimiter = delimiter or find_delimiter(sample)
    commented = split_rows(sample, delimiter)
    width = usual_width([row for row in commented if not _MARK.match(row.cells[0])] or commented)
    require_within_limits(0, width)
    content = _without_comments(content, delimiter, width)
    rows = split_rows(opening(content), delimiter)
    if not rows:
        raise InputError("there are no rows of data")
    header, start = find_heading(rows, delimiter)
    if start == len(rows):
        raise InputError("there is a header, but no rows of data")
    body = rows[start:]
    notes = []
    if titles := start - bool(header):
        notes.append(f"Skipped {counted(titles, 'line')} above the data.")
    header = header or _commented_header(commented, body[0])
    if not header:
        notes.append("Found no header, so columns go by their numbers.")
    decimal, decimal_notes = find_decimal(body, delimiter)
    form = Format(delimiter, max(len(header), usual_width(body)), decimal=decimal)
    if len(header) < form.width and not any(row.cells[-1] for row in body):
        form = replace(form, width=form.width - 1)  # each row ends with a delimiter
    offset = 0
    for _ in range(body[0].line):
        offset = content.index(b"\n", offset) + 1
    columns = parse_columns(content, offset, form, header, progress)
    return Table(name, columns, bool(header), (*notes, *decimal_notes))


def opening(content: bytes) -> str:
    """The first lines, whole."""
    if len(content) > _SAMPLE_BYTES:
        end = content.rfind(b"\n", 0, _SAMPLE_BYTES)
        if end < 0:
            raise InputError(f"the first line is longer than the limit of {_SAMPLE_BYTES:,} bytes")
        content = content[:end]
    return content.decode()


def _without_comments(content: bytes, delimiter: str, width: int) -> bytes:
    """Comments become blank lines. A full row may start with a mark too, such as #N/A."""
    if not any(mark in content for mark in (b"#", b"%", b"/")):
        return content
    if len(_NUMBER_SIGN.findall(content)) > content.count(b"\n") / 2:
        return content  # ids such as #17

    def blanked(found: re.Match[bytes]) -> bytes:
        for row in split_rows(found[0].decode(), delimiter)[:1]:
            first = row.cells[0]
            full = len(row.cells) == width and 2 * row.filled > width and delimiter != SPACES
            if first in MISSING or (full and _is_cell(first)):
                return found[0]
        return b"\n"

    return _MARKED_LINE.sub(blanked, b"\n" + content)[1:]


def _is_cell(marked: str) -> bool:
    return marked[1:2] != " " and number_in(_MARK.sub("", marked)) is None


def _commented_header(rows: list[Row], first: Row) -> list[str]:
    """NumPy and gnuplot put the names in the comment above the data."""
    for above in [row for row in rows if row.line < first.line][-1:]:
        names = list(filter(None, (_MARK.sub("", above.cells[0]), *above.cells[1:])))
        telling = any(is_label_name(name) or name.lower() in ("x", "x1", "y") for name in names)
        if telling and len(names) == len(first.cells):
            return names
    return []
