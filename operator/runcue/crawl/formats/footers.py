"""Parquet and ORC, whose footers hold their schemas."""

import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import orc, parquet

from runcue.api.table import Format
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import VOID, Array, HiveType, Map, Struct, decimal
from runcue.crawl.formats.file import FileSchema, RangeReader
from runcue.crawl.formats.limits import check_nesting

# An unsigned integer takes the next larger type.
_SCALARS = {
    "null": VOID,
    "bool": "boolean",
    "int8": "tinyint",
    **dict.fromkeys(("int16", "uint8"), "smallint"),
    **dict.fromkeys(("int32", "uint16"), "int"),
    **dict.fromkeys(("int64", "uint32", "duration"), "bigint"),
    "uint64": "decimal(20,0)",
    **dict.fromkeys(("halffloat", "float"), "float"),
    "double": "double",
    **dict.fromkeys(("binary", "large_binary", "binary_view", "fixed_size_binary"), "binary"),
    **dict.fromkeys(("date32", "date64"), "date"),
    "timestamp": "timestamp",
}


def describe_parquet(reader: RangeReader) -> FileSchema:
    schema = parquet.ParquetFile(reader, arrow_extensions_enabled=True).schema_arrow
    zoned = tuple(field.name for field in schema if pa.types.is_timestamp(field.type) and field.type.tz)
    return FileSchema(Format.PARQUET, _fields(schema, 0), FileOptions(utc_columns=zoned))


def describe_orc(reader: RangeReader) -> FileSchema:
    return FileSchema(Format.ORC, _fields(orc.ORCFile(reader).schema, 0))


def _fields(fields: pa.Schema | pa.StructType, depth: int) -> tuple[tuple[str, HiveType], ...]:
    return tuple((field.name, _hive_type(field.type, depth)) for field in fields)


def _hive_type(type: pa.DataType, depth: int) -> HiveType:
    check_nesting(depth)
    if isinstance(type, pa.BaseExtensionType):
        return "string" if isinstance(type, pa.UuidType) else _hive_type(type.storage_type, depth)
    if pa.types.is_dictionary(type):
        return _hive_type(type.value_type, depth)
    if pa.types.is_struct(type):
        return Struct(_fields(type, depth + 1))
    if pa.types.is_map(type):
        return Map(_hive_type(type.key_type, depth + 1), _hive_type(type.item_type, depth + 1))
    if hasattr(type, "value_type"):
        return Array(_hive_type(type.value_type, depth + 1))
    if pa.types.is_decimal(type):
        return decimal(type.precision, type.scale)
    return _SCALARS.get(str(type).partition("[")[0], "string")
