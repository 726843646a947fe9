"""Tables' files, the rows that they hold, and the engines whose DDL is only a comment."""

import bz2
import gzip
import io
import json
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

import pyarrow as pa
from pyarrow import parquet

from tests.crawl.formats.files import avro_file, orc_file, parquet_file


class Case(NamedTuple):
    files: dict
    rows: list
    refused_by: tuple = ()
    last_column_left_out_by: tuple = ()


def spark_file(columns):
    """With time stamps as INT96, as Spark writes them."""
    parquet.write_table(pa.table(columns), out := io.BytesIO(), use_deprecated_int96_timestamps=True)
    return out.getvalue()


DAY, NEXT_DAY = date(2027, 1, 4), date(2027, 1, 5)
LAST_MICROSECOND = datetime.combine(DAY, time.max)
LAST_NANOSECOND = int(datetime.combine(NEXT_DAY, time.min, UTC).timestamp()) * 10**9 - 1
ID = UUID("f47ac10b-58cc-4372-a567-0e02b2c3d479")
UUIDS = pa.array([ID.bytes], pa.uuid())
EPOCH = datetime.fromisoformat("1970-01-01")
AVRO_TIMES = {
    name: ["null", {"type": "long", "logicalType": kind}]
    for name, kind in {
        "ms": "timestamp-millis",
        "us": "timestamp-micros",
        "local": "local-timestamp-millis",
    }.items()
}
ONE = parquet_file({"id": [1]})
NESTED = {"lines": [[{"sku": "a", "n": 1}]], "buyer": [{"name": "é", "tags": ["x"]}]}
NESTED_ROW = ([("a", 1)], ("é", ["x"]))

CASES = {
    "csv": Case(
        {
            "a.csv": "id,zip,price,day,ok,note\n"
            '1,01067,1.5,2027-01-04,true,"a, ""b"" \\ é"\n2,04109,,,FALSE,\n'
        },
        [(1, "01067", 1.5, DAY, True, 'a, "b" \\ é'), (2, "04109", None, None, False, None)],
    ),
    "german csv": Case(
        {"a.csv": "\ufeffTag;Preis\r\n31.01.2027;1.234,5\r\n\r\n04.01.2027;2,5\r\n"},
        [(date(2027, 1, 31), 1234.5), (DAY, 2.5)],
    ),
    "csv with a time stamp": Case(
        {"a.csv": "id,at\n1,2027-01-04T23:59:59.999999Z\n2,2027-03-14 02:30:00\n"},
        [(1, LAST_MICROSECOND), (2, datetime.fromisoformat("2027-03-14 02:30"))],  # which New York skips
    ),
    "csv that gains a column": Case(
        {"part-0.csv.gz": gzip.compress(b"id,a\n1,x\n"), "part-1.csv.bz2": bz2.compress(b"id,a,b\n2,y,z\n")},
        [(1, "x", None), (2, "y", "z")],
    ),
    "csv without a header": Case({"a.tsv": "1\tx\n2\ty\n"}, [(1, "x"), (2, "y")]),
    "csv with a title": Case({"a.csv": "Sales\nid,a\n1,x\n2,y\n"}, [(1, "x"), (2, "y")], ("spark",)),
    "csv with line breaks": Case({"a.csv": 'id,a\n1,"x\ny"\n'}, [(1, "x\ny")], ("trino",)),
    "csv in windows-1252": Case(
        {"a.csv": "id,a\n1,Café crème à 5 €\n".encode("cp1252")}, [(1, "Café crème à 5 €")], ("trino",)
    ),
    "csv in date folders": Case(
        {"2027/01/a.csv": "id,a\n1,x\n", "2027/12/a.csv": "id,a\n2,y\n", "2027/12/README.md": "Hello"},
        [(1, "x", 2027, "01"), (2, "y", 2027, "12")],
    ),
    "json": Case(
        {"a.json": json.dumps({"Id": 1, **{name: values[0] for name, values in NESTED.items()}})},
        [(1, *NESTED_ROW)],
    ),
    "json in an array": Case({"a.json": '[{"id": 1},\n{"id": 2.5}]'}, [(1.0,), (2.5,)], ("trino",)),
    "orc": Case({"a.orc": orc_file({"id": [1], **NESTED})}, [(1, *NESTED_ROW)]),
    "avro": Case({"a.avro": avro_file({"id": "long", "a": "string"}, [{"id": 1, "a": "x"}])}, [(1, "x")]),
    "parquet": Case(
        {"a.parquet": parquet_file({"Price": [Decimal("1.50")], "day": [DAY], "raw": [b"\xff"], **NESTED})},
        [(Decimal("1.50"), DAY, b"\xff", *NESTED_ROW)],
    ),
    "parquet in partitions": Case(
        {f"day={DAY}/city={city}/a.parquet": ONE for city in ("a%2Fb", "x y+", "__HIVE_DEFAULT_PARTITION__")},
        [(1, DAY, "a/b"), (1, DAY, "x y+"), (1, DAY, None)],
    ),
    "parquet whose columns change": Case(
        {
            "part-0.parquet": parquet_file({"id": pa.array([1], pa.int32()), "a": ["x"]}),
            "part-1.parquet": parquet_file({"b": [True], "id": [2**40]}),
        },
        [(1, "x", None), (2**40, None, True)],
    ),
    "parquet with a column named like its key": Case({"id=7/a.parquet": ONE}, [(1, 7)]),
    **{
        f"parquet {name}": Case({"a.parquet": parquet_file({"id": [1], "v": values})}, [(1, value)])
        for name, values, value in [
            ("uint8", pa.array([255], pa.uint8()), 255),
            ("uint32", pa.array([2**32 - 1], pa.uint32()), 2**32 - 1),
            ("uint64", pa.array([2**64 - 1], pa.uint64()), Decimal(2**64 - 1)),
            ("nulls", pa.array([None]), None),
            ("time in microseconds", pa.array([time.max], pa.time64("us")), "23:59:59.999999"),
            ("time in nanoseconds", pa.array([86400 * 10**9 - 1], pa.time64("ns")), "23:59:59.999999999"),
            ("uuid", UUIDS, str(ID)),
            ("microseconds", pa.array([LAST_MICROSECOND]), LAST_MICROSECOND),
            (
                "microseconds in UTC",
                pa.array([LAST_MICROSECOND], pa.timestamp("us", "UTC")),
                LAST_MICROSECOND,
            ),
            ("nanoseconds", pa.array([LAST_NANOSECOND], pa.timestamp("ns")), LAST_MICROSECOND),
            ("nanoseconds in UTC", pa.array([LAST_NANOSECOND], pa.timestamp("ns", "UTC")), LAST_MICROSECOND),
        ]
    },
    "parquet time on the hour": Case(
        {
            "a.parquet": parquet_file(
                {"v": pa.array([time(10), time(0, 0, 1, 100000), None], pa.time64("us"))}
            )
        },
        [("10:00:00",), ("00:00:01.1",), (None,)],
    ),
    "parquet nanoseconds before 1970": Case(
        {"a.parquet": parquet_file({"v": pa.array([-1, None], pa.timestamp("ns"))})},
        [(datetime.combine(date(1969, 12, 31), time.max),), (None,)],
    ),
    "parquet with two precisions": Case(
        {
            "part-0.parquet": parquet_file({"id": [1], "v": pa.array([LAST_NANOSECOND], pa.timestamp("ns"))}),
            "part-1.parquet": parquet_file({"id": [2], "v": [LAST_MICROSECOND]}),
        },
        [(1, LAST_MICROSECOND), (2, LAST_MICROSECOND)],
        last_column_left_out_by=("spark",),
    ),
    "parquet with nested UUIDs": Case(
        {"a.parquet": parquet_file({"id": [1], "v": pa.ListArray.from_arrays([0, 1], UUIDS)})},
        [(1, [str(ID)])],
        last_column_left_out_by=("trino", "spark"),
    ),
    "parquet time in milliseconds": Case(
        {"a.parquet": parquet_file({"id": [1], "v": pa.array([time(1, 2, 3, 4000)], pa.time32("ms"))})},
        [(1, "01:02:03.004")],
        last_column_left_out_by=("trino",),
    ),
    "avro time stamp": Case(
        {"a.avro": avro_file(AVRO_TIMES, [{"ms": 1, "us": LAST_NANOSECOND // 1000, "local": 1}])},
        [(EPOCH + timedelta(milliseconds=1), LAST_MICROSECOND, EPOCH + timedelta(milliseconds=1))],
    ),
    "parquet int96": Case({"a.parquet": spark_file({"at": [LAST_MICROSECOND]})}, [(LAST_MICROSECOND,)]),
    "orc time stamp": Case({"a.orc": orc_file({"at": [LAST_MICROSECOND]})}, [(LAST_MICROSECOND,)]),
}
