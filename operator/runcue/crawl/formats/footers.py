"""Parquet and ORC, whose footers hold their schemas."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import orc, parquet

from runcue.api.table import Format
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import VOID, Array, HiveType, Map, Struct, decimal
from runcue.crawl.formats.file import MAX_METADATA_BYTES, DataFile, FileSchema, RangeReader
from runcue.crawl.formats.folder_keys import folder_copies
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
# Parquet's types that Hive lacks, and their names in the option storedTypes.
_UNUSUAL = {
    **{name: name for name in ("null", "uint32", "uint64", "timestamp[ns]")},
    "extension<arrow.uuid>": "uuid",
    "halffloat": "float16",
    "time32[ms]": "time[ms]",
    "time64[us]": "time[us]",
    "time64[ns]": "time[ns]",
}
# Some writers mark a map's key as optional. Engines read such a map, but Arrow refuses it. In the footer's
# Thrift encoding, this is the repetition of a field named `key`: 2 means optional, and 0 required.
_OPTIONAL_KEY = re.compile(b"(?<=[\x15\x25\x35])\x02(?=\x18\x03key)")


def describe_parquet(file: DataFile, tail: bytes) -> FileSchema:
    """`tail` is the end of the file. It usually holds the whole footer."""
    length = int.from_bytes(tail[-8:-4], "little") + 8
    if len(tail) < length <= file.size:
        reader = RangeReader(file, limit=MAX_METADATA_BYTES)
        reader.seek(-length, io.SEEK_END)
        tail = reader.read()
    footer = _open_footer(tail[-length:])
    schema = _parquet_schema(footer.schema_arrow.remove_metadata().serialize().to_pybytes())

    def values(column: str) -> Iterator[object]:
        rows = parquet.ParquetFile(RangeReader(file), metadata=footer.metadata, buffer_size=2**20)
        return _distinct(rows.iter_batches(columns=[column], use_threads=False))

    copies = folder_copies(file.name, schema.columns, values)
    return replace(schema, folder_copies=copies) if copies else schema


def _open_footer(footer: bytes) -> parquet.ParquetReader:
    # ParquetFile does the same, and takes twice as long.
    reader = parquet.ParquetReader()
    # Engines read Spark's INT96 as microseconds.
    options = {"arrow_extensions_enabled": True, "coerce_int96_timestamp_unit": "us"}
    try:
        reader.open(pa.BufferReader(footer), **options)
    except pa.ArrowInvalid as error:
        if "Map keys must be" not in str(error):
            raise
        reader.open(pa.BufferReader(_OPTIONAL_KEY.sub(b"\0", footer)), **options)
    return reader


@lru_cache(maxsize=64)
def _parquet_schema(serialized: bytes) -> FileSchema:
    """Cached, because most files of a table have the same schema."""
    schema = pa.ipc.read_schema(pa.py_buffer(serialized))
    columns = columns_of(schema)
    zoned = tuple(field.name for field in schema if pa.types.is_timestamp(field.type) and field.type.tz)
    precise = tuple(field.name for field in schema if "timestamp[ns" in str(field.type))
    stored = ((field.name, ",".join(sorted(set(_stored_types(field.type))))) for field in schema)
    unusual = tuple((name, types) for name, types in stored if types)
    options = FileOptions(utc_columns=zoned, nanosecond_columns=precise, stored_types=unusual)
    return FileSchema(Format.PARQUET, columns, options)


def _stored_types(type: pa.DataType, prefix: str = "") -> Iterator[str]:
    if pa.types.is_dictionary(type):
        type = type.value_type
    if name := _UNUSUAL.get(re.sub(", tz=.*", "]", str(type))):
        yield prefix + name
    for index in range(type.num_fields):
        yield from _stored_types(type.field(index).type, "nested ")


def describe_orc(file: DataFile, head: bytes) -> FileSchema:
    columns = columns_of(orc.ORCFile(RangeReader(file, head, MAX_METADATA_BYTES)).schema)

    def values(column: str) -> Iterator[object]:
        rows = orc.ORCFile(RangeReader(file, head))
        return _distinct(rows.read_stripe(n, [column]) for n in range(rows.nstripes))

    return FileSchema(Format.ORC, columns, folder_copies=folder_copies(file.name, columns, values))


def _distinct(batches: Iterable[pa.RecordBatch]) -> Iterator[object]:
    for batch in batches:
        yield from batch.column(0).unique().to_pylist()


def columns_of(schema: pa.Schema) -> tuple[tuple[str, HiveType], ...]:
    return _fields(schema, 0)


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
