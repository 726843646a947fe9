"""Which row of a CSV file names the columns, if any does."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from runcue.catalog.value_patterns import MISSING
from runcue.crawl.formats.values import is_value

MAX_TITLE_ROWS = 20
_YEAR = re.compile("(?:19|20)[0-9]{2}")

Row = list[str]


class Top(NamedTuple):
    """The first row of the table itself."""

    position: int
    is_header: bool


def reach(row: Row) -> int:
    """How many cells it has, without the empty ones at its end."""
    length = len(row)
    while length and not row[length - 1].strip():
        length -= 1
    return length


def find_top(rows: Sequence[Row]) -> Top:
    """Titles are narrower than the table, and are only skipped where a header follows them."""
    reaches = {i: length for i, row in enumerate(rows) if (length := reach(row))}
    filled = list(reaches)
    usual = sorted(reaches.values())[(len(reaches) - 1) * 3 // 4]
    width = max(usual, min(2, len(rows[filled[-1]])))

    def below(position: int) -> list[Row]:
        return [rows[i] for i in filled if i > position]

    for position, following in zip(filled[: MAX_TITLE_ROWS + 1], [*filled[1:], 0], strict=False):
        row = rows[position]
        heads_next = following > 0 and _heads_values(rows[following], below(following))
        if reaches[position] < width:
            leaves_last_unnamed = len(row) >= width and reaches[position] * 2 > width
            if heads_next or not leaves_last_unnamed or following != position + 1:
                continue
        elif heads_next and following != position + 1 and reaches[following] >= width:
            continue  # A title as wide as the table, set off by an empty row.
        if _is_header(row, below(position)):
            return Top(position, True)
        if not heads_next:
            break
    return Top(filled[0], _is_header(rows[filled[0]], below(filled[0])))


def _is_header(row: Row, body: Sequence[Row]) -> bool:
    """Only numbers or dates in it can show that a first row is data. So all-text files keep their header."""
    values = [cell.strip() for cell in row if is_value(cell.strip())]
    if not values or _names_a_column_of_values(row, body):
        return True
    are_years = len(values) > 1 and all(map(_YEAR.fullmatch, values)) and values == sorted(set(values))
    return are_years and not all(_YEAR.fullmatch(cell) for other in body for cell in other[-1:])


def _heads_values(row: Row, body: Sequence[Row]) -> bool:
    return not any(is_value(cell.strip()) for cell in row) and _names_a_column_of_values(row, body)


def _names_a_column_of_values(row: Row, body: Sequence[Row]) -> bool:
    for i, cell in enumerate(map(str.strip, row)):
        if cell not in MISSING and not is_value(cell):
            cells = {other[i].strip() for other in body if len(other) > i}.difference(MISSING)
            if cells and all(map(is_value, cells)):
                return True
    return False
