"""Avro, whose header holds its schema."""

import io
from typing import Any

import fastavro

from runcue.api.table import Format
from runcue.catalog.hive_types import VOID, Array, HiveType, Map, Struct, decimal, widest
from runcue.crawl.formats.file import FileSchema, RangeReader, UnreadableError
from runcue.crawl.formats.limits import check_fields, check_nesting

_SCALARS = {
    **{name: name for name in ("boolean", "int", "float", "double", "string")},
    "null": VOID,
    "long": "bigint",
    "bytes": "binary",
    "fixed": "binary",
    "enum": "string",
}


def describe_avro(reader: RangeReader) -> FileSchema:
    written = fastavro.reader(io.BufferedReader(reader)).writer_schema
    named: dict[str, Any] = {}
    schema = fastavro.parse_schema(written, named)
    record = _Translation(named).hive_type(schema, -1)
    if not isinstance(record, Struct):
        raise UnreadableError("its Avro values are not records, so they have no columns")
    return FileSchema(Format.AVRO, record.fields)


class _Translation:
    """It counts as it goes, since a few named types that refer to each other can make millions of fields."""

    def __init__(self, named: dict[str, Any]) -> None:
        self._named = named
        self._fields = 0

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
                return "timestamp"
            case {"type": "record", "fields": fields}:
                return Struct(tuple((f["name"], self.hive_type(f["type"], depth + 1)) for f in fields))
            case {"type": "array", "items": items}:
                return Array(self.hive_type(items, depth + 1))
            case {"type": "map", "values": values}:
                return Map("string", self.hive_type(values, depth + 1))
        return _SCALARS[schema["type"]]
