"""Runs the SQL that `runcue crawl --ddl` prints on real engines, and compares the rows. `make engines`."""

import os
import uuid
from collections import Counter
from datetime import date

import pytest

from runcue.api.crawler import CrawlerSpec
from runcue.catalog.ddl import Dialect, ddl
from runcue.catalog.ddl.spark import sql as spark_syntax
from runcue.catalog.ddl.trino import sql as trino_syntax
from runcue.catalog.file_options import FileOptions
from runcue.crawl.in_pod import crawl_into
from runcue.crawl.stored_tables import StoredTables
from tests.builders import NOON
from tests.crawl.crawling import crawl_path, crawl_url, write
from tests.crawl.formats import test_messy_files
from tests.crawl.lakehouse import files_below, overwritten_delta_table, renamed_iceberg_table
from tests.engines.cases import CASES, ID
from tests.model.link import Link
from tests.model.server import Server
from tests.servers import only_local_aws

SYNTAX = {"trino": trino_syntax, "spark": spark_syntax}
ENGINES = tuple(SYNTAX)


def comparable(value):
    """The engines' clients have classes of their own for rows, arrays and bytes."""
    if isinstance(value, list | tuple):
        return tuple(map(comparable, value))
    return bytes(value) if isinstance(value, bytearray) else value


def assert_rows(found, expected):
    assert Counter(comparable(found)) == Counter(comparable(expected))


def only_spec(result):
    assert (len(result.tables), result.failures) == (1, ())
    return result.tables[0].spec.replace(database=f"lake_{uuid.uuid4().hex}")


def selected(engine, spec, column):
    """A time stamp is asked for as a clock shows it, an instant in UTC. Python holds only microseconds."""
    name = SYNTAX[engine].name(column.name)
    if column.type != "timestamp":
        return name
    if engine == "trino":
        return f"CAST(substr(CAST({name} AS varchar), 1, 26) AS timestamp(6))"
    if column.source_name in FileOptions.of(spec.options).utc_columns:
        return f"convert_timezone(current_timezone(), 'UTC', {name})"
    return f"CAST({name} AS timestamp_ntz)"


def rows_in(request, engine, spec, catalog="", edit=str):
    """None if the DDL is only a comment."""
    printed = edit(ddl(spec, Dialect(engine)))
    if not (lines := [line for line in printed.split("\n") if not line.startswith("-- ")]):
        return None
    run = request.getfixturevalue(engine)
    for statement in "\n".join(lines).removesuffix(";").split(";\n"):
        run(statement)
    columns = [
        c for c in (*spec.columns, *spec.partition_keys) if f"column {c.name} is left out" not in printed
    ]
    wanted = ", ".join(selected(engine, spec, column) for column in columns)
    return run(f"SELECT {wanted} FROM {catalog}{spec.database}.{spec.name}")


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("engine", ENGINES)
def test_files(request, tmp_path, engine, name):
    if engine == "spark" and name.startswith("avro"):
        pytest.skip("pyspark lacks the spark-avro package")
    case = CASES[name]
    spec = only_spec(crawl_path(write(tmp_path / "t", case.files)))
    found = rows_in(request, engine, spec)
    if engine in case.refused_by:
        assert found is None
    else:
        assert_rows(found, [row[:-1] if engine in case.last_column_left_out_by else row for row in case.rows])


@pytest.mark.parametrize("case", test_messy_files.CASES, ids=lambda case: case["name"])
@pytest.mark.parametrize("engine", ENGINES)
def test_messy_files_give_their_rows_or_a_comment(request, tmp_path, engine, case):
    encoding = case.get("encoding", "utf-8")
    files = {
        f"t/{name}": test_messy_files.saved(name, text, encoding) for name, text in case["files"].items()
    }
    spec = only_spec(crawl_path(write(tmp_path, files), csv=case.get("settledBy")))
    if (found := rows_in(request, engine, spec)) is None:
        pytest.skip(ddl(spec, Dialect(engine)))
    assert_rows(found, case["rows"])


async def test_trino_reads_what_is_published_to_glue(trino, s3, tmp_path, monkeypatch):
    """Trino stands in for Athena, which is built on it."""
    names = (
        "csv",
        "json",
        "orc",
        "avro",
        "parquet",
        "parquet in partitions",
        "parquet uuid",
        "parquet uint64",
    )
    for name in names:
        write(tmp_path / "lake" / name.replace(" ", "_"), CASES[name].files)
    write(
        tmp_path / "lake",
        {"logs/2027-01-04/web/a.json": '{"a": 1}', "logs/2027-01-05/web/a.json": '{"a": 2}'},
    )
    overwritten_delta_table(tmp_path / "lake/orders")
    s3.fill(lake := f"lake{uuid.uuid4().hex}", files_below(tmp_path / "lake"))
    for name, value in (s3.environment | only_local_aws(s3, tmp_path) | {"AWS_REGION": s3.region}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("runcue.crawl.in_pod.OUTPUTS", tmp_path / "outputs")
    spec = {"database": lake, "targets": [{"path": f"s3://{lake}/"}], "publish": {"glue": {}}}
    await crawl_into(StoredTables(Link(Server(lambda: NOON), []), "ns", "raw"), CrawlerSpec.from_wire(spec))

    expected = {name.replace(" ", "_"): CASES[name].rows for name in names} | {
        "csv": [
            ("1", "01067", "1.5", "2027-01-04", "true", 'a, "b" \\ é'),
            ("2", "04109", "", "", "FALSE", ""),
        ],
        "parquet_uuid": [(1, ID.bytes)],
        "parquet_uint64": [(1,)],
        "logs_web": [(1, date(2027, 1, 4)), (2, date(2027, 1, 5))],
    }
    for table, rows in expected.items():
        assert_rows(trino(f"SELECT * FROM glue.{lake}.{table}"), rows)
    assert_rows(trino(f"SELECT id FROM glue_delta.{lake}.orders"), [(6,), (7,)])


def test_delta_and_iceberg_in_trino(request, tmp_path):
    overwritten_delta_table(tmp_path / "delta")
    renamed_iceberg_table(tmp_path / "iceberg")
    for format in ("delta", "iceberg"):
        spec = only_spec(crawl_path(tmp_path / format))
        found = rows_in(request, "trino", spec, f"{format}.")
        assert_rows(found, [(6, "tea", date(2027, 1, 3)), (7, "tea", date(2027, 1, 3))])


@pytest.mark.parametrize("engine", ENGINES)
def test_a_postgresql_number_keeps_every_digit(request, postgres, engine):
    digits, table = "1234567890123456789012345.000000000000000000001", f"t{os.urandom(4).hex()}"
    postgres.execute(f'CREATE TABLE {table} AS SELECT 1 AS id, {digits} AS "Amount"')
    spec = only_spec(crawl_url(postgres.url, include=[f"public.{table}"]))
    login = f"OPTIONS (user 'shop', password '{postgres.password}',"
    assert_rows(
        rows_in(request, engine, spec, edit=lambda sql: sql.replace("OPTIONS (", login)), [(1, digits)]
    )
