"""JSON: objects one after another, on a line each or not, or one array of them."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from runcue.api.table import Format
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import VOID, Array, HiveType, Map, Struct
from runcue.crawl.formats.file import EmptyFileError, FileSchema, SampleTooShort, UnreadableError
from runcue.crawl.formats.limits import MAX_NESTING, check_nesting, check_width

# A nested object with more keys than this has data for keys, such as ids.
MAX_STRUCT_FIELDS = 200

_SPACE = re.compile(r"[ \t\r\n]*")
_AFTER_ELEMENT = re.compile(r"[ \t\r\n]*(?:,[ \t\r\n]*(?=[^\]]|\Z)|(?=\]|\Z))")
_decode = json.JSONDecoder().raw_decode


def describe_json(text: str, is_whole: bool) -> FileSchema:
    try:
        records, layout = _records(text, is_whole)
    except RecursionError:
        check_nesting(MAX_NESTING + 1)
        raise
    if not records and not is_whole:
        raise SampleTooShort
    if not all(isinstance(record, dict) for record in records):
        raise UnreadableError("its JSON records are not all objects, so they have no columns")
    columns = _by_key(records)
    if not columns:
        raise EmptyFileError
    check_width(len(columns))
    return FileSchema(
        Format.JSON,
        tuple((key, _type_of(values, 0)) for key, values in columns.items()),
        FileOptions().replace(layout=layout),
    )


def _records(text: str, is_whole: bool) -> tuple[list[Any], str]:
    position = _after_space(text, 0)
    in_array = text.startswith("[", position)
    layout = "array" if in_array else "lines"
    position = _after_space(text, position + in_array)
    records = []
    try:
        while position < len(text) and not (in_array and text[position] == "]"):
            record, end = _decode(text, position)
            records.append(record)
            gap = (_AFTER_ELEMENT if in_array else _SPACE).match(text, end)
            if not gap:
                raise json.JSONDecodeError("Expecting one comma between elements", text, end)
            shares_a_line = "\n" not in gap[0] and gap.end() < len(text)
            if not in_array and (shares_a_line or text.find("\n", position, end) >= 0):
                layout = "documents"
            position = gap.end()
        if in_array and text[position:].strip() != "]":
            raise json.JSONDecodeError("Expecting one array, closed at the end of the file", text, position)
    except json.JSONDecodeError as error:
        if is_whole or "\n" in text[error.pos :].rstrip():
            raise UnreadableError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
    return records, layout


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _by_key(objects: Iterable[dict[str, Any]]) -> dict[str, list[Any]]:
    values = defaultdict(list)
    for entries in objects:
        for key, value in entries.items():
            values[key].append(value)
    return values


def _type_of(values: list[Any], depth: int) -> HiveType:
    check_nesting(depth)
    present = [value for value in values if value is not None]
    kinds = set(map(type, present))
    if kinds == {dict}:
        fields = _by_key(present)
        if len(fields) > MAX_STRUCT_FIELDS:
            return Map("string", _type_of([value for some in fields.values() for value in some], depth + 1))
        return Struct(tuple((key, _type_of(inner, depth + 1)) for key, inner in fields.items()))
    if kinds == {list}:
        return Array(_type_of([element for elements in present for element in elements], depth + 1))
    if kinds == {int}:
        return "bigint" if min(present) >= -(2**63) and max(present) < 2**63 else "string"
    if float in kinds and kinds <= {int, float}:
        return "double" if all(abs(n) <= 2**53 for n in present if isinstance(n, int)) else "string"
    return "boolean" if kinds == {bool} else "string" if kinds else VOID
