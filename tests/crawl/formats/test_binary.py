import random
from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pytest

from runcue.crawl.formats.describe import describe
from runcue.crawl.formats.file import ReadSettings
from tests.crawl.formats.files import (
    MemoryFile,
    avro_file,
    merged,
    orc_file,
    parquet_file,
    rows_of,
    table_of,
    types_of,
)

NOON = datetime(2024, 1, 31, 12, tzinfo=UTC)
COLUMNS = {
    "int": pa.array([1], pa.int32()),
    "decimal(9,2)": pa.array([Decimal("1.50")], pa.decimal128(9, 2)),
    "date": pa.array([date(2024, 1, 31)]),
    "timestamp": pa.array([NOON.replace(tzinfo=None)]),
    "binary": pa.array([b"\x00"]),
    "array<struct<`a.b`:double>>": pa.array([[{"a.b": 1.5}]]),
    "map<string,boolean>": pa.array([{"k": True}], pa.map_(pa.string(), pa.bool_())),
}


@pytest.mark.parametrize(("write", "format"), [(parquet_file, "parquet"), (orc_file, "orc")])
def test_types_from_a_footer(write, format):
    table = merged({"part-0": write({f"c{i}": values for i, values in enumerate(COLUMNS.values())})})
    assert (table.format, list(types_of(table).values())) == (format, list(COLUMNS))


def test_duckdb_reads_every_parquet_type(tmp_path):
    more = {"u": pa.array([2**64 - 1], pa.uint64()), "d": pa.array(["x"]).dictionary_encode(), "n": [None]}
    (row,) = rows_of(table_of(tmp_path, {"a.parquet": parquet_file(COLUMNS | more)}))
    plain = [values[0].as_py(maps_as_pydicts="strict") for values in COLUMNS.values()]
    assert list(row) == [*plain, 2**64 - 1, "x", None]


def test_an_instant_reads_as_utc_whatever_the_time_zone(tmp_path):
    table = table_of(tmp_path, {"a.parquet": parquet_file({"at": [NOON]})})
    assert rows_of(table) == [(NOON.replace(tzinfo=None),)]


def test_parquet_types_that_differ_between_files(tmp_path):
    old = {"id": pa.array([1], pa.int32()), "n": [1], "code": [7], "s": [{"a": 1}]}
    new = {"s": [{"A": 2, "b": "x"}], "ID": [2**40], "n": [1.5], "code": ["07"], "new": [True]}
    table = table_of(tmp_path, {"1.parquet": parquet_file(old), "2.parquet": parquet_file(new)})
    assert list(types_of(table).values()) == [
        "bigint",
        "double",
        "string",
        "struct<a:bigint,b:string>",
        "boolean",
    ]
    assert rows_of(table) == [
        (1, 1.0, "7", {"a": 1, "b": None}, None),
        (2**40, 1.5, "07", {"a": 2, "b": "x"}, True),
    ]


def test_avro_types():
    point = {"type": "record", "name": "geo.Point", "fields": [{"name": "x", "type": "float"}]}
    fields = {
        "id": ["null", "long"],
        "either": ["int", "double"],
        "kind": {"type": "enum", "name": "Kind", "symbols": ["A"]},
        "price": {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2},
        "day": {"type": "int", "logicalType": "date"},
        "at": {"type": "long", "logicalType": "timestamp-millis"},
        "home": point,
        "trips": {"type": "map", "values": {"type": "array", "items": "geo.Point"}},
    }
    assert list(types_of(merged({"a.avro": avro_file(fields, codec="deflate")})).values()) == [
        *("bigint", "double", "string", "decimal(9,2)", "date", "timestamp"),
        *("struct<x:float>", "map<string,array<struct<x:float>>>"),
    ]


@pytest.mark.parametrize("name", ["a.parquet", "a.orc", "a.avro"])
def test_only_the_metadata_is_read(name):
    noise = random.Random(1)
    values = [noise.randbytes(1000).hex() for _ in range(2000)]
    content = {
        "parquet": lambda: parquet_file({"x": values}),
        "orc": lambda: orc_file({"x": values}),
        "avro": lambda: avro_file({"x": "string"}, [{"x": value} for value in values]),
    }[name.rpartition(".")[2]]()
    file = MemoryFile(name, content)
    assert describe(file, ReadSettings()).columns == (("x", "string"),)
    assert file.bytes_read < file.size / 3


def test_nanoseconds_are_cut_off_and_not_rounded_into_the_next_day(tmp_path):
    last = 1_706_745_599_999_999_999
    precise = {
        "plain": pa.array([last], pa.timestamp("ns")),
        "zoned": pa.array([last], pa.timestamp("ns", "Asia/Tokyo")),
        "nested": pa.array([[last]], pa.list_(pa.timestamp("ns"))),
    }
    cut, far = datetime.fromisoformat("2024-01-31 23:59:59.999999"), datetime.fromisoformat("9999-12-31")
    table = table_of(
        tmp_path, {"a.parquet": parquet_file(precise), "b.parquet": parquet_file({"plain": [far]})}
    )
    assert rows_of(table) == [(cut, cut, [cut]), (far, None, None)]


def test_a_map_whose_key_is_marked_optional():
    content = parquet_file({"m": COLUMNS["map<string,boolean>"]})
    optional = content.replace(b"\x25\x00\x18\x03key", b"\x25\x02\x18\x03key")
    assert optional != content
    assert types_of(merged({"a.parquet": optional})) == {"m": "map<string,boolean>"}


def test_a_footer_that_is_longer_than_the_first_read():
    assert len(merged({"a.parquet": parquet_file({f"column_{n}": [n] for n in range(900)})}).columns) == 900


def test_avro_with_metadata_that_is_not_text():
    content = avro_file({"n": "long"}, metadata={"checksum": "abcd"}).replace(b"abcd", b"\xff\xfe\x00\x80")
    assert types_of(merged({"a.avro": content})) == {"n": "bigint"}
