"""Avro, whose header holds its schema."""

import io
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import fastavro

from runcue.api.table import Format
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import VOID, Array, HiveType, Map, Struct, decimal, widest
from runcue.crawl.formats.file import (
    MAX_METADATA_BYTES,
    DataFile,
    FileSchema,
    RangeReader,
    UnreadableDataError,
)
from runcue.crawl.formats.folder_keys import folder_copies
from runcue.crawl.formats.limits import check_fields, check_nesting

SIGNATURE = b"Obj\x01"
_SCALARS = {
    **{name: name for name in ("boolean", "int", "float", "double", "string")},
    "null": VOID,
    "long": "bigint",
    "bytes": "binary",
    "fixed": "binary",
    "enum": "string",
}

# fastavro.reader would refuse a header in which some entry is not text.
_HEADER: dict[str, Any] = {"type": "map", "values": "bytes"}


def describe_avro(file: DataFile, head: bytes) -> FileSchema:
    reader = RangeReader(file, head, MAX_METADATA_BYTES)
    reader.seek(len(SIGNATURE))
    header: Any = fastavro.schemaless_reader(io.BufferedReader(reader), _HEADER, None)
    written = json.loads(header["avro.schema"])
    named: dict[str, Any] = {}
    schema = fastavro.parse_schema(written, named)
    converter = _SchemaConverter(named)
    record = converter.hive_type(schema, -1)
    if not isinstance(record, Struct):
        raise UnreadableDataError("its Avro values are not records, so they have no columns")

    def values(column: str) -> Iterator[object]:
        rows: Any = fastavro.reader(io.BufferedReader(RangeReader(file, head), 2**20))
        return (row[column] for row in rows)

    copies: tuple[str, ...] = ()
    with suppress(UnicodeDecodeError):  # Such a header again. The column is kept, which loses nothing.
        copies = folder_copies(file.name, record.fields, values)
    stored = tuple((name, ",".join(sorted(types))) for name, types in converter.stored_types.items())
    return FileSchema(Format.AVRO, record.fields, FileOptions(stored_types=stored), folder_copies=copies)


class _SchemaConverter:
    """Counts fields as it goes: a few named types that refer to each other can make millions of them."""

    def __init__(self, named: dict[str, Any]) -> None:
        self._named = named
        self._fields = 0
        self._column = ""
        self.stored_types: dict[str, set[str]] = {}
        """By column: its kinds of time stamp, other than the one that every engine knows."""

    def _field(self, field: Any, depth: int) -> tuple[str, HiveType]:
        if depth == 0:
            self._column = field["name"]
        return field["name"], self.hive_type(field["type"], depth)

    def hive_type(self, schema: Any, depth: int) -> HiveType:
        check_nesting(depth)
        if isinstance(schema, list):
            return widest(self.hive_type(branch, depth) for branch in schema if branch != "null")
        if isinstance(schema, str):
            schema = {"type": schema} if schema in _SCALARS else self._named[schema]
        self._fields += 1
        check_fields(self._fields)
        match schema:
            case {"logicalType": "decimal", "precision": int(precision)}:
                return decimal(precision, schema.get("scale", 0))
            case {"logicalType": "date"}:
                return "date"
            case {"logicalType": str(logical)} if "timestamp-" in logical:
                if logical != "timestamp-millis":
                    self.stored_types.setdefault(self._column, set()).add(
                        f"nested {logical}" if depth else logical
                    )
                return "timestamp"
            case {"type": "record", "fields": fields}:
                return Struct(tuple(self._field(field, depth + 1) for field in fields))
            case {"type": "array", "items": items}:
                return Array(self.hive_type(items, depth + 1))
            case {"type": "map", "values": values}:
                return Map("string", self.hive_type(values, depth + 1))
        return _SCALARS[schema["type"]]
