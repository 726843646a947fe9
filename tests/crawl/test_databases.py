import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runcue.catalog.ddl import Dialect, ddl
from runcue.catalog.ddl.databases import SourceTable
from runcue.crawl.result import TargetFailed
from runcue.crawl.stores.sql_url import SqlUrl
from tests.crawl.crawling import columns_by_table, crawl_url
from tests.servers import free_port, mariadb_server, postgres_server

POSTGRES_TYPES = {
    "smallint": "smallint",
    "serial": "int",
    "bigint": "bigint",
    "real": "float",
    "double precision": "double",
    "numeric(12,2)": "decimal(12,2)",
    **dict.fromkeys(("numeric", "numeric(39,2)", "price"), "string"),
    "numeric[]": "array<string>",
    "boolean": "boolean",
    "date": "date",
    "timestamptz": "timestamp",
    "bytea": "binary",
    "int[]": "array<int>",
    "amount": "int",
    **dict.fromkeys(("text", "char(5)", "uuid", "jsonb", "time", "interval", "point", "money"), "string"),
}
MYSQL_TYPES = {
    "tinyint": "tinyint",
    "mediumint": "int",
    "int unsigned": "bigint",
    "bigint unsigned": "decimal(20,0)",
    "float": "float",
    "double": "double",
    "decimal(12,2)": "decimal(12,2)",
    "decimal(65,2)": "string",
    "datetime": "timestamp",
    "year": "smallint",
    "longblob": "binary",
    **dict.fromkeys(("varchar(9)", "enum('a')", "json", "time"), "string"),
}


def table_of(types):
    return f"CREATE TABLE kinds ({', '.join(f'c{n} {type}' for n, type in enumerate(types))})"


@pytest.fixture(scope="module")
def postgres():
    with postgres_server() as server:
        server.execute(
            "CREATE DOMAIN amount AS int CHECK (VALUE > 0)",
            "CREATE DOMAIN price AS numeric",
            table_of(POSTGRES_TYPES),
            "CREATE SCHEMA audit",
            'CREATE TABLE audit."Log Book" (id int, "ID" int)',
            "CREATE VIEW recent AS SELECT 1 AS id",
            "CREATE MATERIALIZED VIEW totals AS SELECT 1 AS id",
            "CREATE TABLE events (id int) PARTITION BY LIST (id)",
            "CREATE TABLE events_1 PARTITION OF events FOR VALUES IN (1)",
            "CREATE FOREIGN DATA WRAPPER elsewhere",
            "CREATE SERVER head_office FOREIGN DATA WRAPPER elsewhere",
            "CREATE FOREIGN TABLE audit.remote (id int) SERVER head_office",
        )
        yield server


def test_postgresql(postgres):
    result = crawl_url(postgres.url.replace("postgresql:", "postgres:") + "\n")
    tables = columns_by_table(result)
    assert list(tables) == ["audit_log_book", "audit_remote", "events", "kinds", "recent", "totals"]
    assert dict(zip(POSTGRES_TYPES, tables["kinds"].values(), strict=True)) == POSTGRES_TYPES
    spec = result.tables[0].spec
    assert spec.location == f"postgresql://{postgres.url.partition('@')[2]}#audit.Log%20Book"
    assert spec.options == {"schema": "audit", "table": "Log Book"}
    assert [(column.name, column.source) for column in spec.columns] == [("id", None), ("ID_2", "ID")]


def test_engines_ask_for_numbers_of_any_length_as_text(postgres):
    digits = "12345678901234567890123456789012345678901.000000000000000000001"
    postgres.execute(f"INSERT INTO kinds (c6, c9) VALUES ({digits}, ARRAY[{digits}])")
    (table,) = crawl_url(postgres.url, include=["public.kinds"]).tables
    (row,) = postgres.execute(query := SourceTable.of(table.spec).query)
    assert (row.c6, row.c9) == (digits, [digits])
    assert [dialect for dialect in Dialect if query not in ddl(table.spec, dialect)] == []


def test_include_and_exclude(postgres):
    result = crawl_url(postgres.url, include=["public.*"], exclude=["*.{recent,totals}"])
    assert list(columns_by_table(result)) == ["events", "kinds"]
    assert "holds no tables" in crawl_url(postgres.url, include=["other.*"]).failures[0].reason


def test_a_password_in_the_query_works_and_is_not_kept(postgres):
    encoded = quote(postgres.password, safe="")
    result = crawl_url(f"postgresql://{postgres.url.partition('@')[2]}?user=shop&password={encoded}")
    assert len(result.tables) == 6
    assert "w0rd" not in repr(result)


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("postgresql://shop:hunter%402@{up}", "password authentication failed"),
        ("postgresql+psycopg2://shop:hunter2@{down}", "refused"),
        ("postgresql://shop@{up}?password=hunter2&sslmode=hunter2", "invalid sslmode"),
        ("postgresql://shop:x@hunter2@{up}", "%40"),
        ("postgresql://{up}?password=x@hunter2", "%40"),
        ("postgresql://{up};password=hunter2", "after a ?"),
        ("postgresql://shop:hunter2", "write its URL as"),
        ("host=db password=hunter2", "write its URL as"),
        ("", "write its URL as"),
        ("oracle://shop:hunter2@{down}", "must begin with"),
        ("mysql://shop:hunter2@{down}", "refused"),
        ("mysql://shop:hunter2@{down}?colour=red", "colour"),
    ],
)
def test_a_failure_says_why_without_the_password(postgres, caplog, url, reason):
    up, down = postgres.url.partition("@")[2], f"127.0.0.1:{free_port('127.0.0.1')}/shop"
    result = crawl_url(url.format(up=up, down=down))
    assert reason in result.failures[0].reason
    assert "hunter" not in repr(result) + caplog.text


@given(
    st.text("@:/?#&=%;[] x", max_size=4),
    st.sampled_from(
        ["mysql://u:{}@db:1/shop", "postgres://db:1/shop?password={}", "postgres://u@db/s?password={}"]
    ),
)
def test_no_part_of_an_unencoded_password_is_taken_for_the_location(middle, form):
    try:
        shown = SqlUrl.parse(form.format(f"hunter{middle}hunter")).location
    except TargetFailed as failure:
        shown = str(failure)
    assert "hunter" not in shown


def test_sqlite_with_a_broken_view(tmp_path):
    file = tmp_path / "my shop#1.db"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(
            "CREATE TABLE orders (id INTEGER PRIMARY KEY AUTOINCREMENT, price REAL, note, day DATE);"
            "CREATE VIEW stale AS SELECT * FROM dropped"
        )
    result = crawl_url(f"sqlite:///{file}")
    columns = {"id": "bigint", "price": "double", "note": "string", "day": "date"}
    assert columns_by_table(result) == {"orders": columns}
    assert result.tables[0].spec.location == f"sqlite:///{quote(str(file))}#main.orders"
    (problem,) = result.unreadable
    assert "no such table" in problem.reason
    assert result.leaves_in_doubt(problem.location)


def test_a_missing_sqlite_file_is_not_created(tmp_path):
    assert "unable to open" in crawl_url(f"sqlite:///{tmp_path}/shop.db").failures[0].reason
    assert list(tmp_path.iterdir()) == []


def test_mysql():
    with mariadb_server() as server:
        server.execute(table_of(MYSQL_TYPES), "CREATE DATABASE hr", "CREATE TABLE hr.staff (id int)")
        tables = columns_by_table(crawl_url(server.url))
        assert list(tables) == ["kinds"]
        assert dict(zip(MYSQL_TYPES, tables["kinds"].values(), strict=True)) == MYSQL_TYPES
        assert list(columns_by_table(crawl_url(server.url, include=["hr.*"]))) == ["hr_staff"]
        refused = crawl_url(server.url.replace("w0rd", "w0rd2"))
        assert "Access denied" in refused.failures[0].reason
        assert "w0rd" not in repr(refused)
