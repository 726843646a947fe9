import shutil

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runcue.catalog.ddl import Dialect, ddl
from runcue.crawl.stores.exclusions import Exclusions, matcher
from runcue.crawl.tables.sampling import sample
from tests.crawl.crawling import CSV, columns_by_table, crawl_path, files_by_table, left_out, write


@pytest.fixture
def lake(tmp_path):
    return tmp_path / "lake"


def rows_by_table(result):
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as engine:
        for table in result.tables:
            engine.execute(ddl(table.spec, Dialect.DUCKDB))
        return {name: len(engine.sql(f'FROM lake."{name}"').fetchall()) for name in files_by_table(result)}


@pytest.mark.parametrize(
    ("paths", "depth", "tables", "strays"),
    [
        ("a.csv b.csv", None, {"lake": 2}, ""),
        ("eu/a.csv us/a.csv", None, {"eu": 1, "us": 1}, ""),
        ("shop/orders/a.csv", None, {"shop_orders": 1}, ""),
        ("orders/a.csv orders/old/a.csv", None, {"orders": 1, "orders_old": 1}, ""),
        ("t/_dt=1/a.csv t/_dt=1/_a=b.csv", None, {"t": 1}, ""),
        ("t/1500/a.csv t/2024/a.csv t/2500/a.csv", None, {"t": 3}, ""),
        ("2023/a.csv 2024/a.csv eu/a.csv", 0, {"lake": 3}, ""),
        ("t/a t/b.dat t/c.md", None, {"t": 2}, ""),
        ("dt=1/a.csv dt=2/a.csv", None, {"lake": 2}, ""),
        ("t/2024/01/a.csv t/2024/02/a.csv t/3d/01/a.csv", None, {"t": 2, "t_3d": 1}, ""),
        ("2024/x/a.csv 2025/x/a.csv 2025/y/a.csv", None, {"x": 2, "y": 1}, ""),
        ("t/a.csv t/_SUCCESS t/.a.csv.crc t/README t/_tmp/a.csv t/a.png", None, {"t": 1}, ""),
        ("t/000_0 t/001_0 t/README t/about.md", None, {"t": 2}, ""),
        ("t/a.csv t/a.txt t/b.txt", None, {"t": 1}, "t/a.txt t/b.txt"),
        ("t/dt=1/a.csv t/copy.csv", None, {"t": 1}, "t/copy.csv"),
        ("t/y=1/m=1/a.csv t/y=1/m=2/a.csv t/y=1/a.csv", None, {"t": 2}, "t/y=1/a.csv"),
        ("t/y=1/a.csv t/y=2/a.csv t/y=3/m=1/a.csv", None, {"t": 3}, ""),
        ("t/a.csv todo.csv list.csv", None, {"t": 1}, "list.csv todo.csv"),
        ("old/a.csv part-0.csv part-1.csv", None, {"lake": 2, "old": 1}, ""),
        ("eu/a.csv us/a.csv", 0, {"lake": 2}, ""),
        ("t/a.csv t/eu/a.csv t/us/a.csv u/a.csv stray.csv", 1, {"t": 3, "u": 1}, "stray.csv"),
        ("2024/a.csv dt=1/a.csv", 1, {"t_2024": 1, "dt_1": 1}, ""),
        ("a.csv b.csv", 1, {"a": 1, "b": 1}, ""),
        ("Été[1]/a.csv orders.csv/a.csv", None, {"ete_1": 1, "orders": 1}, ""),
    ],
)
def test_which_files_make_which_tables(lake, paths, depth, tables, strays):
    result = crawl_path(write(lake, paths), tableDepth=depth)
    assert files_by_table(result) == tables
    assert left_out(result, lake) == strays.split()
    assert rows_by_table(result) == {name: 2 * files for name, files in tables.items()}


@pytest.mark.parametrize(
    ("folder", "depth", "keys"),
    [
        ("region=eu/day=2024-05-01", None, [("region", "string", None), ("day", "date", None)]),
        ("2024/11/30", None, [("year", "bigint", 1), ("month", "bigint", 2), ("day", "bigint", 3)]),
        ("2024-05-01/07", None, [("dt", "date", 1), ("hour", "string", 2)]),
        ("zip=01234/17", None, [("zip", "string", None), ("partition_2", "bigint", 2)]),
        ("2024/orders/n=1", None, [("year", "bigint", 1), ("n", "bigint", None)]),
        ("eu/2024", 0, [("partition_1", "string", 1), ("year", "bigint", 2)]),
    ],
)
def test_partition_keys(lake, folder, depth, keys):
    (table,) = crawl_path(write(lake, f"{folder}/a.csv {folder}/b.csv"), tableDepth=depth).tables
    assert [(key.name, key.type, key.depth) for key in table.spec.partition_keys] == keys
    assert (table.files, table.bytes, table.partitions) == (2, 2 * len(CSV), 1)


_folders = st.lists(st.sampled_from(["a", "3d", "k=1", "k=2", "n=1", "2024", "17", "_x"]), max_size=3)
_paths = st.tuples(_folders, st.sampled_from(["f.csv", "g.csv", "f.dat", "part", "README"]))


@settings(max_examples=25)
@given(st.lists(_paths, min_size=1, max_size=8), st.sampled_from([None, None, 0, 1, 2]))
def test_each_data_file_is_reported_or_queried_once(tmp_path_factory, paths, depth):
    written = {"/".join((*folders, name)) for folders, name in paths}
    result = crawl_path(write(tmp_path_factory.mktemp("lake"), " ".join(written)), tableDepth=depth)
    data = [path for path in written if "_x" not in path and "README" not in path]
    assert sum(files_by_table(result).values()) + len(result.unreadable) == len(data)
    assert rows_by_table(result) == {name: 2 * files for name, files in files_by_table(result).items()}


def test_a_path_to_one_file_makes_one_table(lake):
    (table,) = crawl_path(write(lake, "orders.csv other.csv") / "orders.csv").tables
    assert (table.spec.name, table.spec.location, table.spec.include) == ("orders", f"{lake}/orders.csv", ())


def test_unrelated_exports_are_a_table_each_and_stay_so(lake):
    first = crawl_path(write(lake, {"orders.csv": CSV, "people.json": '{"id": 1, "name": "x"}'}))
    assert files_by_table(first) == {"orders": 1, "people": 1}
    later = crawl_path(write(lake, "refunds.csv more/a.csv"), after=first)
    assert files_by_table(later) == {"orders": 1, "people": 1, "refunds": 1, "more": 1}


def test_a_targets_own_table_stays_when_a_folder_appears(lake):
    first = crawl_path(write(lake, "jan.csv feb.csv"))
    assert files_by_table(crawl_path(write(lake, "old/a.csv"), after=first)) == {"lake": 2, "old": 1}


def test_a_damaged_file_is_named_and_the_rest_can_be_queried(lake):
    files = {"t/a.json": '{"n": 1}', "t/b[1].json": b"\x00\x01", "t/c.json": "", "u/a.parquet": "cut off"}
    result = crawl_path(write(lake, files))
    assert left_out(result, lake) == ["t/b[1].json", "u/a.parquet"]
    assert (rows_by_table(result), files_by_table(result), result.failures) == ({"t": 1}, {"t": 1}, ())
    assert result.tables[0].is_partial
    assert result.leaves_in_doubt(f"{lake}/u/")
    assert not result.leaves_in_doubt(f"{lake}/gone/")


def test_a_file_with_an_unknown_ending_is_read_and_then_either_included_or_reported(lake):
    files = {"t/a.csv": CSV, "t/job.log": "started\n", "t/b.xlsx": "PK", "t/a.csv.bak": CSV}
    result = crawl_path(
        write(lake, files | {"u/a.csv": CSV, "u/a.csv.1": CSV, "u/p.c000": CSV, "u/job.log": "x"})
    )
    assert left_out(result, lake) == ["t/a.csv.bak", "t/b.xlsx", "t/job.log", "u/job.log"]
    assert [(t.spec.include, t.is_partial) for t in result.tables] == [(("*.csv",), False), (("*",), False)]
    assert rows_by_table(result) == {"t": 2, "u": 6}


def test_a_table_with_more_bad_files_than_it_can_exclude_is_left_out(lake, monkeypatch):
    monkeypatch.setattr("runcue.crawl.tables.members.MAX_EXCLUDED", 2)
    write(lake, {"t/good.csv": CSV, "t/1.csv": 'a,"', "t/2.csv": 'a,"', "t/empty.csv": "", "u/a.csv": CSV})
    assert rows_by_table(crawl_path(lake)) == {"t": 2, "u": 2}
    result = crawl_path(write(lake, {"t/3.csv": 'a,"'}))
    assert (files_by_table(result), result.leaves_in_doubt(f"{lake}/t/")) == ({"u": 1}, True)
    assert "3 of its files are left out, and a Table can list 2" in result.unreadable[0].reason


def test_every_odd_file_is_listed(lake):
    write(lake, {f"t/{n}.csv": CSV.replace(",", ";") if n % 3 == 0 else CSV for n in range(60)})
    (table,) = crawl_path(lake).tables
    assert len(table.spec.odd_files) == 20


def test_a_sample_has_the_oldest_and_the_newest_partition(lake):
    write(lake, {f"t/n={n}/a.csv": CSV for n in range(8, 120)})
    write(lake, {"t/n=7/a.csv": "id,item,old\n1,a,b\n", "t/n=120/a.csv": "id,item,new\n1.5,a,b\n"})
    columns = columns_by_table(crawl_path(lake, sample=2))["t"]
    assert columns == {"id": "double", "item": "string", "old": "string", "new": "string"}


def test_an_unchanged_store_gives_the_same_specs_in_whatever_order_it_lists(lake):
    files = {f"t{n % 2}/d={n % 7}/{n}.csv": f"id,c{n}\n1,x\n" for n in range(80)}
    first = crawl_path(write(lake, files))
    shutil.rmtree(lake)
    assert crawl_path(write(lake, dict(reversed(files.items()))), after=first) == first


@given(st.sets(st.integers(0, 500), min_size=1), st.integers(501, 600))
def test_a_new_file_pushes_few_out_of_the_sample(numbers, new):
    paths = [f"n={n}/a.csv" for n in numbers]
    before = sample(paths, 16)
    assert {f"n={min(numbers)}/a.csv", f"n={max(numbers)}/a.csv"} <= set(before)
    assert len(set(before) - set(sample([*paths, f"n={new}/a.csv"], 16))) <= 1


@pytest.mark.parametrize(
    ("pattern", "tables"),
    [
        ("u", {"t": 3}),
        ("u/", {"t": 3}),
        ("t/d=1/**", {"t": 1, "u": 1}),
        ("**/*.bak.csv", {"t": 2, "u": 1}),
        ("{u,*/d=2}", {"t": 2}),
        ("*.csv", {"t": 3, "u": 1}),
    ],
)
def test_exclusions_reach_the_crawl_and_the_query(lake, pattern, tables):
    result = crawl_path(write(lake, "t/d=1/a.csv t/d=1/a.bak.csv t/d=2/a.csv u/a.csv"), exclude=[pattern])
    assert files_by_table(result) == tables
    assert rows_by_table(result) == {name: 2 * files for name, files in tables.items()}


_names = st.lists(st.sampled_from("ab"), min_size=1, max_size=3).map("/".join)


@settings(max_examples=200)
@given(st.lists(st.sampled_from(["a", "b", "*", "**"]), min_size=1, max_size=4).map("/".join), _names, _names)
def test_a_pattern_means_the_same_below_a_tables_folder(pattern, folder, path):
    exclusions = Exclusions([pattern])
    assert matcher(exclusions.below(f"{folder}/"))(path) == exclusions.covers_file(f"{folder}/", path)
