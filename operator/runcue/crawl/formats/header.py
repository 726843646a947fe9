"""Which row of a CSV file names the columns, if any does."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from runcue.crawl.formats.values import is_date, is_label, is_missing, is_value

MAX_TITLE_ROWS = 20
_YEAR = re.compile("(?:19|20)[0-9]{2}")

Row = list[str]


class TableStart(NamedTuple):
    """The first row of the table itself."""

    position: int
    is_header: bool


def reach(row: Row) -> int:
    """How many cells the row has, without the empty ones at its end."""
    length = len(row)
    while length and not row[length - 1].strip():
        length -= 1
    return length


def find_start(rows: Sequence[Row]) -> TableStart:
    """Passes over comments and titles. They are skipped only where a header follows them."""
    below_comments = _below_comments(rows)
    start = _below_titles(rows[below_comments:])
    return start._replace(position=below_comments + start.position)


def _below_comments(rows: Sequence[Row]) -> int:
    """Rows that start with # are comments, unless they are as wide as the table and could be part of it."""
    first = next((i for i, row in enumerate(rows) if reach(row) and not row[0].startswith("#")), 0)
    marked = [i for i in range(first) if reach(rows[i])]
    if not marked or heads_values(rows[first], rows[first + 1 :]):
        return first
    return next((i for i in marked if len(rows[i]) == len(rows[first])), first)


def _below_titles(rows: Sequence[Row]) -> TableStart:
    reaches = {i: length for i, row in enumerate(rows) if (length := reach(row))}
    filled = list(reaches)
    usual = sorted(reaches.values())[(len(reaches) - 1) * 3 // 4]
    width = max(usual, min(2, len(rows[filled[-1]])))

    def below(position: int) -> list[Row]:
        return [rows[i] for i in filled if i > position]

    for position, following in zip(filled[: MAX_TITLE_ROWS + 1], [*filled[1:], 0], strict=False):
        row = rows[position]
        heads_next = following > 0 and heads_values(rows[following], below(following))
        if reaches[position] < width:
            leaves_last_unnamed = len(row) >= width and reaches[position] * 2 > width
            if heads_next or not leaves_last_unnamed or following != position + 1:
                continue
        elif heads_next and following != position + 1 and reaches[following] >= width:
            continue  # A title as wide as the table, set off by an empty row.
        elif heads_next and (
            row[0].startswith("#") or all(reaches[position] > len(r) for r in below(position))
        ):
            continue  # A comment, or a title that its own commas make wider than the table.
        if is_header(row, below(position)):
            return TableStart(position, True)
        if not heads_next:
            break
    return TableStart(filled[0], is_header(rows[filled[0]], below(filled[0])))


def is_header(row: Row, body: Sequence[Row]) -> bool:
    """Only numbers or dates can show that a first row is data. So a file of only text keeps its header."""
    cells = [cell.strip() for cell in row]
    values = list(filter(is_value, cells))
    # A header seldom starts with a number, so one label is then not enough: 1,ann,pending is data.
    if not values or len(set(_labels_above_values(row, body))) > is_value(cells[0]):
        return True
    last_column = [other[-1].strip() for other in body if other]
    if all(map(is_date, values)):
        return is_date(cells[-1]) and any(is_value(cell) and not is_date(cell) for cell in last_column)
    are_years = len(values) > 1 and all(map(_YEAR.fullmatch, values)) and values == sorted(set(values))
    return are_years and not all(map(_YEAR.fullmatch, last_column))


def heads_values(row: Row, body: Sequence[Row]) -> bool:
    """Whether the row is surely a header: all text, and above some column of numbers or dates."""
    return not any(is_value(cell.strip()) for cell in row) and any(_labels_above_values(row, body))


def _labels_above_values(row: Row, body: Sequence[Row]) -> Iterator[str]:
    for i, cell in enumerate(map(str.strip, row)):
        if is_label(cell):
            cells = [other[i].strip() for other in body if len(other) > i]
            present = [cell for cell in cells if not is_missing(cell)]
            if present and all(map(is_value, present)):
                yield cell
