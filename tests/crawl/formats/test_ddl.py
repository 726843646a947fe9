import bz2
import json

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runcue.api.table import TableColumn, TableSpec
from runcue.catalog.ddl import Dialect, ddl
from tests.crawl.formats.files import avro_file, orc_file, parquet_file, rows_of, table_of

CLEAN = "a,b\n1,é\n"
SALES = TableSpec(
    database="lake",
    name="sales",
    location="s3://landing/sales/",
    format="parquet",
    columns=[TableColumn(name="items", type="array<struct<sku:string,price:float>>")],
    partition_keys=[TableColumn(name="day", type="date")],
    include=["day=*/*.parquet"],
)
ORDERS = TableSpec(
    database="shop",
    name="orders",
    location="postgresql://db:5432/shop#public.Orders",
    format="postgresql",
    options={"schema": "public", "table": "Orders"},
    columns=[TableColumn(name="id", type="int")],
)


@pytest.mark.parametrize(
    ("spec", "dialect", "parts"),
    [
        (
            SALES,
            "trino",
            [
                '"items" ARRAY(ROW("sku" VARCHAR, "price" REAL)),\n  "day" DATE\n)',
                "external_location = 's3://landing/sales/'",
                "partitioned_by = ARRAY['day']",
                "CALL system.sync_partition_metadata('lake', 'sales', 'FULL');",
            ],
        ),
        (
            SALES,
            "spark",
            [
                "`items` ARRAY<STRUCT<`sku`: STRING, `price`: FLOAT>>",
                "PARTITIONED BY (`day`)\nLOCATION 's3a://landing/sales/';\nMSCK REPAIR TABLE `lake`.`sales`;",
            ],
        ),
        (SALES.replace(include=("*/*.parquet",)), "trino", ["hive.recursive-directories=true", '"$path"']),
        (
            SALES.replace(include=("*/*.parquet",)),
            "spark",
            ["recursiveFileLookup 'true'", "_metadata.file_path"],
        ),
        (SALES, "duckdb", ["-- Needs the httpfs extension", "['s3://landing/sales/day=*/*.parquet']"]),
        (ORDERS, "duckdb", ["'postgresql://db:5432/shop' AS", "(TYPE postgres, READ_ONLY)"]),
        (ORDERS, "trino", ['FROM "postgresql_db_5432_shop"."public"."Orders";']),
        (ORDERS, "spark", ["url 'jdbc:postgresql://db:5432/shop'", """dbtable '"public"."Orders"'"""]),
    ],
)
def test_statements(spec, dialect, parts):
    printed = ddl(spec, Dialect(dialect))
    assert [part for part in parts if part not in printed] == []


@pytest.mark.parametrize(
    ("files", "refusing", "why"),
    [
        ({"a.csv": CLEAN}, [], ""),
        ({"a.csv": CLEAN, "b.csv": "a,b,new\n1,x,y\n"}, [], ""),
        ({"a.csv": CLEAN.encode("cp1252")}, ["trino"], "only UTF-8"),
        ({"a.csv": 'a,b\n1,"x\ny"\n'}, ["trino"], "line break"),
        ({"a.csv": "Title\n" + CLEAN}, ["spark"], "above the header"),
        ({"a.csv": CLEAN, "b.csv": "b,a\nx,1\n"}, ["trino", "spark"], "by position"),
        ({"a.csv": CLEAN, "b.csv": "a;b\n1;x\n"}, ["trino", "spark"], "see b.csv"),
        ({"a.csv.bz2": bz2.compress(CLEAN.encode())}, ["duckdb"], "bzip2"),
        ({"a.csv": ("\ufeff" + CLEAN).encode("utf-16-be")}, ["duckdb", "trino"], "utf-16be"),
        ({"a.json": '[{"a": 1}]'}, ["trino"], "one object on each line"),
        ({"a.json": '{"a": {"b:c": 1}}'}, ["trino"], "refuses a name"),
        ({"a.json": '{"${env:HOME}": 1}'}, ["spark"], "variable"),
        ({"a.orc": orc_file({"a": [1]})}, ["duckdb"], "ORC"),
        ({"a.avro": avro_file({"Name": "string"})}, ["trino"], "capital"),
    ],
)
def test_an_engine_that_would_misread_gets_only_a_comment(files, refusing, why, tmp_path):
    table = table_of(tmp_path, files)
    for dialect in Dialect:
        printed = ddl(table, dialect)
        if dialect in refusing:
            assert printed.startswith("-- ") and why in printed and "\n" not in printed
        else:
            assert "CREATE" in printed


@pytest.mark.parametrize("dialect", Dialect)
def test_an_edited_type_does_not_reach_the_sql(dialect):
    printed = ddl(SALES.replace(columns=(TableColumn(name="a", type="int);\nDROP TABLE t;"),)), dialect)
    assert printed.startswith("-- The Table for lake.sales is not valid") and "\n" not in printed


@pytest.mark.parametrize(
    ("dialect", "name", "folder"),
    [("trino", '"a""`;--"', "'s3://b/it''s\\/'"), ("spark", '`a"``;--`', r"'s3a://b/it\'s/'")],
)
def test_quotes_in_names_are_escaped(dialect, name, folder):
    location = "s3://b/it's\\/" if dialect == "trino" else "s3://b/it's/"
    printed = ddl(
        SALES.replace(location=location, columns=(TableColumn(name='a"`;--', type="int"),)), dialect
    )
    assert f"{name} INT" in printed and folder in printed


UUIDS = pa.array([bytes(16)], pa.uuid())
NANOSECONDS, MICROSECONDS = (pa.array([1], pa.timestamp(unit)) for unit in ("ns", "us"))


# `make engines` shows that these give the right rows.
@pytest.mark.parametrize(
    ("values", "in_trino", "in_spark"),
    [
        ([UUIDS], 'lower(to_hex("v"))', "lower(hex(`v`))"),
        ([pa.ListArray.from_arrays([0, 1], UUIDS)], "v is left out", "v is left out"),
        ([pa.array([1], pa.time32("ms"))], "v is left out", "`v` INT"),
        ([pa.array([1], pa.uint32())], "bitwise_and", "`v` BIGINT"),
        ([pa.array([1], pa.uint32()), pa.array([-1])], "v is left out", "`v` BIGINT"),
        ([NANOSECONDS], "hive.timestamp-precision=NANOSECONDS", "pmod(`v`, 1000)"),
        ([MICROSECONDS], '"v" TIMESTAMP(9)', "`v` TIMESTAMP_NTZ"),
        ([NANOSECONDS, MICROSECONDS], '"v" TIMESTAMP(9)', "v is left out"),
        ([pa.array([None]), pa.array(["x"])], '"v" VARCHAR', "`v` STRING"),
    ],
)
def test_parquet_types_that_hive_lacks_are_converted_or_left_out(values, in_trino, in_spark, tmp_path):
    table = table_of(
        tmp_path, {f"{n}.parquet": parquet_file({"id": [1], "v": v}) for n, v in enumerate(values)}
    )
    assert in_trino in ddl(table, Dialect.TRINO)
    assert in_spark in ddl(table, Dialect.SPARK)


def test_casts_need_no_joins_which_would_exhaust_memory_on_a_wide_table(tmp_path):
    ((_, plan),) = rows_of(table_of(tmp_path, {"a.csv": CLEAN}), "EXPLAIN FROM lake.t")
    assert "read_csv" in plan.lower() and "join" not in plan.lower()


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(
    name=st.text("'\"`;-/*\\(){}$%.:, é", max_size=8).map("a{}z".format),
    format=st.sampled_from(["csv", "json", "parquet"]),
)
def test_names_from_the_data_stay_text(tmp_path_factory, name, format):
    value = 1 if format == "csv" else {name: 1}
    content = {
        "csv": 'n,"' + name.replace('"', '""') + '"\n0,1\n',
        "json": json.dumps({"n": 0, name: value}),
        "parquet": parquet_file({"n": [0], name: [value]}),
    }[format]
    table = table_of(tmp_path_factory.mktemp("names") / "it's", {f"a.{format}": content})
    assert rows_of(table) == [(0, value)]
    assert rows_of(table, "SELECT column_name FROM (DESCRIBE lake.t)") == [("n",), (name,)]
