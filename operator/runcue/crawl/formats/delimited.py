"""CSV and its kin: the delimiter, the quoting and the columns of a sample."""

import csv
import io
from contextlib import suppress
from itertools import islice, zip_longest
from typing import NamedTuple

from runcue.api.table import Format
from runcue.catalog.file_options import FileOptions
from runcue.crawl.formats.file import EmptyFileError, FileSchema, SampleTooShort, UnreadableError
from runcue.crawl.formats.header import Row, find_top, reach
from runcue.crawl.formats.limits import check_width
from runcue.crawl.formats.names import distinct_names
from runcue.crawl.formats.values import column_types

MAX_FIELD_LENGTH = 2_000_000
csv.field_size_limit(MAX_FIELD_LENGTH)

# Of two that fit equally well the earlier wins, since commas also occur in text and numbers.
_DELIMITERS = "\t;|,"
_TRIAL_ROWS = 60


class _Records(NamedTuple):
    rows: list[Row]
    last_lines: list[int]
    escape: str


def describe_delimited(text: str, is_whole: bool) -> FileSchema:
    lines = io.StringIO(text, newline="").readlines()
    delimiter = _delimiter(lines)
    rows, last_lines, escape = _records(lines, delimiter, is_whole)
    if not is_whole and len(rows) < 3:
        raise SampleTooShort
    if not any(map(reach, rows)):
        raise EmptyFileError if is_whole else UnreadableError(f"its first {len(rows):,} rows are empty")
    first = next(i for i, row in enumerate(rows) if reach(row))
    position, has_header = find_top(rows[first : first + _TRIAL_ROWS])
    position += first
    start = position + has_header
    width = max(map(reach, rows[position:]))
    check_width(width)
    if has_header and width > len(rows[position]):
        long = next(i for i in range(start, len(rows)) if reach(rows[i]) > len(rows[position]))
        raise UnreadableError(
            f"line {last_lines[long]} has {reach(rows[long])} fields, but the header has "
            f"{len(rows[position])}; put quotes around a value that contains {delimiter!r}"
        )
    written = [cell.strip(" ") for cell in rows[position][:width]] if has_header else [""] * width
    names = distinct_names(written)
    cells = [set(column) for column in islice(zip_longest(*rows[start:], fillvalue=""), width)]
    types, spelling = column_types(cells + [set()] * (width - len(cells)), delimiter)
    line_ends = {line[len(line.rstrip("\r\n")) :] for line in (lines[number - 1] for number in last_lines)}
    top_line = lines[last_lines[position] - 1]
    options = FileOptions(
        delimiter=delimiter,
        header=has_header,
        skip_rows=position,
        fields=tuple(names),
        by_position=names != written,
        spaced=0 < top_line.count(delimiter) == top_line.count(f"{delimiter} "),
        multiline=last_lines[-1] > len(rows),
        mixed_line_ends=len(line_ends - {""}) > 1,
    ).replace(escape=escape, quote='"' if escape else "", **spelling)
    return FileSchema(Format.CSV, tuple(zip(names, types, strict=True)), options)


def _delimiter(lines: list[str]) -> str:
    start = "".join(lines[:_TRIAL_ROWS])
    present = [delimiter for delimiter in _DELIMITERS if delimiter in start]
    fits = {delimiter: _fit(lines, delimiter) for delimiter in present}
    if not any(fits.values()):
        # One column: any delimiter will do that its values lack.
        first = next((line for line in lines if line.strip()), "")
        unused = [delimiter for delimiter in ",;\t|" if delimiter not in present]
        return next((delimiter for delimiter in present if delimiter in first), [*unused, ","][0])
    return max(fits, key=fits.__getitem__)


def _fit(lines: list[str], delimiter: str) -> float:
    """How much of the first rows makes a table with this delimiter."""
    rows: list[Row] = []
    with suppress(csv.Error):
        rows.extend(islice(filter(reach, csv.reader(lines, delimiter=delimiter)), _TRIAL_ROWS))
    table = rows[find_top(rows).position :] if rows else [[]]
    width = len(table[0])
    if width < 2:
        return 0
    # A quote that is left at the edge of a cell shows a cut through a quoted value.
    return sum(
        (1 if len(row) == width else 0.5 if reach(row) <= width else 0)
        - 0.25 * any(cell.endswith('"') for cell in row)
        for row in table
    )


def _records(lines: list[str], delimiter: str, is_whole: bool) -> _Records:
    """Quotes are doubled in the standard, follow a backslash in Spark's files, and are plain text in TSV."""
    failures = []
    for escape in ('"', "\\", "") if delimiter in "\t|" else ('"', "\\"):
        reader = csv.reader(
            lines,
            delimiter=delimiter,
            quoting=csv.QUOTE_MINIMAL if escape else csv.QUOTE_NONE,
            escapechar="\\" if escape == "\\" else None,
            skipinitialspace=True,
            strict=True,
        )
        records = _Records([], [], escape)
        try:
            for row in reader:
                records.rows.append(row)
                records.last_lines.append(reader.line_num)
        except csv.Error as error:
            if not is_whole and reader.line_num == len(lines):
                return records
            line = records.last_lines[-1] + 1 if records.rows else 1
            failures.append(f"the row that starts on line {line} is not valid CSV: {error}")
        else:
            # The last row of a sample may be cut.
            return records if is_whole else _Records(records.rows[:-1], records.last_lines[:-1], escape)
    raise UnreadableError(failures[0])
