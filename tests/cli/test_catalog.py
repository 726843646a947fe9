import json
import subprocess
import sys

import pytest

HOSTILE = "\x1b]0;title\x07[/bold]"


def put(cluster, name, status=None, database="lake", **spec):
    columns = [{"name": "id", "type": "bigint"}]
    spec = {
        "location": f"s3://b/{name}/",
        "format": "parquet",
        "include": ["*.parquet"],
        "columns": columns,
        **spec,
    }
    labels = {"runcue.dev/crawler": "raw"}
    cluster.put(
        "tables", f"{database}.{name}", {"database": database, "name": name, **spec}, status, labels=labels
    )


@pytest.fixture
def tables(cluster):
    changes = [{"time": "2026-01-01T00:00:00Z", "message": "added column id bigint"}]
    put(
        cluster,
        "orders",
        {"files": 1200, "changes": changes},
        partitionKeys=[{"name": "day", "type": "date"}],
    )
    put(cluster, "old", {"deprecated": True})
    put(cluster, "orders", database="archive")


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ([], ["archive.orders", "lake.old", "lake.orders"]),
        (["lake"], ["lake.old", "lake.orders"]),
        (["orders"], ["archive.orders", "lake.orders"]),
        (["lake.or*"], ["lake.orders"]),
        (["table.runcue.dev/lake.old", "archive"], ["archive.orders", "lake.old"]),
    ],
)
async def test_names_choose_tables(runcue, tables, words, names):
    listed = json.loads((await runcue("catalog", *words, "-o", "json")).out)
    assert [item["metadata"]["name"] for item in listed["items"]] == names
    rows = (await runcue("catalog", *words)).out.splitlines()[1:]
    assert [row.split()[0] for row in rows if not row.startswith(" ")] == names


async def test_one_table_is_described(runcue, tables):
    shown = " ".join((await runcue("catalog", "lake.orders")).out.split())
    for words in ("Files: 1,200", "Crawler: raw", "id bigint", "KEY TYPE day date", "added column id"):
        assert words in shown


async def test_an_unknown_name_is_an_error_and_an_empty_namespace_is_none(runcue, tables):
    unknown, empty = await runcue("catalog", "lake.ordrs"), await runcue("catalog", "-n", "other")
    assert (unknown.code, empty.code, empty.out) == (1, 0, "")
    assert "Did you mean lake.orders?" in unknown.err


@pytest.mark.parametrize("dialect", ["duckdb", "trino", "spark"])
async def test_ddl_leaves_out_a_deprecated_table_unless_it_is_named(runcue, tables, dialect):
    result = await runcue("catalog", "lake", "--ddl", dialect)
    assert ("//b/orders" in result.out, "//b/old" in result.out) == (True, False)
    assert "lake.old is deprecated" in result.err
    assert "//b/old" in (await runcue("catalog", "old", "--ddl", dialect)).out


@pytest.mark.parametrize("words", [[], ["odd"], ["-o", "json"], ["--ddl", "duckdb"]], ids=" ".join)
async def test_names_from_the_data_stay_text_on_a_terminal(runcue, cluster, monkeypatch, words):
    if "--ddl" in words:
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    put(cluster, "odd", location=f"/{HOSTILE}/", columns=[{"name": "a", "type": "int", "source": HOSTILE}])
    result = await runcue("catalog", *words)
    assert "title" in result.out
    assert "\x1b]" not in result.out + result.err


async def test_status_shows_what_a_crawler_crawls(runcue, cluster):
    targets = [{"path": "s3://b/"}, {"sql": {"urlFromSecret": {"name": "shop", "key": "url"}}}]
    cluster.put("crawlers", "raw", {"database": "lake", "targets": targets}, {})
    result = await runcue("status", "raw")
    assert "s3://b/ the database in secret shop Database: lake" in " ".join(result.out.split())
    assert "runcue catalog lake" in result.err
    assert "lake" in (await runcue("status")).out


def test_no_other_command_imports_the_crawl_extra():
    modules = "runcue.cli.main, runcue.cli.views.catalog, runcue.daemon.operator"
    script = f"import sys, {modules}; print(*sys.modules)"
    imported = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "kopf" in imported.split()
    assert not {"duckdb", "pyarrow", "obstore", "sqlalchemy", "runcue.crawl"} & set(imported.split())
