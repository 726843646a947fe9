from datetime import date

import pytest

from runcue.api.table import TableColumn
from runcue.crawl.formats.values import partition_type
from tests.crawl.formats.files import parquet_file, rows_of, table_of, types_of

WRITERS = {
    "csv": lambda n: f"REGION,n\nstale,{n}\n",
    "json": lambda n: f'{{"REGION": "stale", "n": {n}}}',
    "parquet": lambda n: parquet_file({"REGION": ["stale"], "n": [n]}),
}
KEYS = (TableColumn(name="region", type="string"), TableColumn(name="day", type="date"))


@pytest.mark.parametrize("ending", WRITERS)
def test_a_column_with_other_values_than_its_folder_is_renamed(ending, tmp_path):
    regions = ["007", "a%2Fb+c 5%", "__HIVE_DEFAULT_PARTITION__"]
    files = {f"region={r}/day=2024-01-31/a.{ending}": WRITERS[ending](n) for n, r in enumerate(regions)}
    table = table_of(tmp_path / "region=outer [1]", files, KEYS)
    assert types_of(table) == {"REGION_2": "string", "n": "bigint"}
    day = date(2024, 1, 31)
    assert rows_of(table) == [
        ("stale", 0, "007", day),
        ("stale", 1, "a/b+c 5%", day),
        ("stale", 2, None, day),
    ]


@pytest.mark.parametrize("ending", WRITERS)
def test_files_that_are_left_out_are_never_opened(ending, tmp_path):
    junk = dict.fromkeys(["_SUCCESS", ".a.crc", "_tmp/a", "0 (bad)", "old/x/a", "b1"], b'\xff"\0')
    files = {f"a.{ending}": WRITERS[ending](1)}
    table = table_of(tmp_path, files, later=junk, exclude=("0 (bad)", "**/old/**", "[!a]?"))
    assert rows_of(table) == [("stale", 1)]


@pytest.mark.parametrize("ending", WRITERS)
def test_a_query_opens_only_the_partitions_that_it_asks_for(ending, tmp_path):
    files = {f"region=eu/a.{ending}": WRITERS[ending](1)}
    table = table_of(tmp_path, files, KEYS[:1], later={f"region=us/a.{ending}": b'\xff"\0'})
    assert rows_of(table, "FROM lake.t WHERE region = 'eu'") == [("stale", 1, "eu")]


def test_date_folders_give_way_to_a_column_of_their_name(tmp_path):
    keys = [TableColumn(name=name, type="bigint", depth=n) for n, name in enumerate(["year", "day"], 1)]
    table = table_of(tmp_path, {"2024/05/a.csv": "Day,n\nMonday,1\n"}, keys)
    assert [key.name for key in table.partition_keys] == ["year", "folder_day"]
    assert rows_of(table) == [("Monday", 1, 2024, 5)]


def test_a_table_of_one_file(tmp_path):
    place = {"location": f"{tmp_path}/_a[1].csv", "include": ()}
    table = table_of(tmp_path, {"_a[1].csv": "n\n1\n"}, later={"_a1.csv": "n\n2\n"}, **place)
    assert rows_of(table) == [(1,)]


@pytest.mark.parametrize(
    ("values", "type"),
    [
        (["2024", "__HIVE_DEFAULT_PARTITION__"], "bigint"),
        (["01", "12"], "string"),
        (["2024-01-31"], "date"),
        (["2024-01-31", "latest"], "string"),
        ([], "string"),
    ],
)
def test_partition_types(values, type):
    assert partition_type(values) == type
