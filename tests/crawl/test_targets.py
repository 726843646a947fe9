import os
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runcue.api.table import TableSpec
from runcue.crawl.stores.exclusions import Exclusions
from runcue.crawl.stores.folder import FolderStore
from runcue.crawl.tables.naming import table_names
from tests.crawl.crawling import crawl_path, crawl_targets, files_by_table, left_out, write


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "can't be listed: No such file"),
        ({"lake/t/_SUCCESS": "", "lake/t/a.csv": ""}, "holds no tables"),
        ({"lake/a.parquet": "cut off"}, "a.parquet: it is named as parquet"),
    ],
)
def test_a_target_without_tables_fails_and_the_others_are_crawled(tmp_path, files, reason):
    write(write(tmp_path, files), "good/a.csv")
    result = crawl_targets({"path": f"{tmp_path}/lake"}, {"path": f"{tmp_path}/good"}, prefix="raw_")
    (failure,) = result.failures
    assert failure.location == f"{tmp_path}/lake"
    assert reason in failure.reason
    assert [(table.spec.name, table.target) for table in result.tables] == [("raw_good", 1)]
    assert result.leaves_in_doubt(f"{tmp_path}/lake/t/")


def test_too_many_tables_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("runcue.crawl.result.MAX_TABLES", 2)
    write(tmp_path, "x/a/1.csv x/b/1.csv y/c/1.csv")
    assert "3 tables, and a crawler may have 2" in crawl_path(tmp_path).failures[0].reason
    together = crawl_targets({"path": f"{tmp_path}/x"}, {"path": f"{tmp_path}/y"})
    assert (list(files_by_table(together)), len(together.failures)) == (["a", "b"], 1)


def test_overlapping_targets_give_a_table_once_and_can_adopt_a_stray(tmp_path):
    write(tmp_path, "t/a.csv zones.csv")
    result = crawl_targets(*({"path": f"{tmp_path}/{path}"} for path in ("", "t", "zones.csv")))
    assert (files_by_table(result), result.unreadable, result.failures) == ({"t": 1, "zones": 1}, (), ())


def test_a_config_map_is_crawled_by_its_lasting_paths(tmp_path):
    write(tmp_path, "..2024_05_01.123/orders/a.csv ..2024_05_01.123/zones.csv")
    (tmp_path / "..data").symlink_to("..2024_05_01.123")
    for name in ("orders", "zones.csv"):
        (tmp_path / name).symlink_to(f"..data/{name}")
    result = crawl_targets({"path": str(tmp_path)}, {"path": f"{tmp_path}/zones.csv"})
    assert [t.spec.location for t in result.tables] == [f"{tmp_path}/orders/", f"{tmp_path}/zones.csv"]


def test_loops_aliases_pipes_and_broken_links_make_no_tables(tmp_path):
    lake = write(tmp_path, "lake/t/dt=1/a.csv elsewhere/a.csv") / "lake"
    links = {"t/up": "..", "above": "..", "t/latest": "dt=1", "self": "self", "broken": "gone"}
    for name, to in (links | {"linked": "../elsewhere", "../elsewhere/again": "."}).items():
        (lake / name).symlink_to(to)
    os.mkfifo(lake / "t/dt=1/pipe.csv")
    (lake / os.fsdecode(b"t/dt=1/\xff.csv")).write_text("id\n1\n")
    result = crawl_path(lake)
    assert files_by_table(result) == {"linked": 1, "t": 1}
    assert left_out(result, lake) == ["broken", "self", "t/dt=1/\udcff.csv"]
    assert result.leaves_in_doubt(f"{lake}/broken/orders/")


def test_a_folder_that_cannot_be_listed_is_named_and_leaves_its_tables_in_doubt(monkeypatch):
    list_as_is = FolderStore.list

    def list_without_privileges(volume, exclusions: Exclusions):
        user = os.geteuid()
        os.seteuid(user or 65534)  # root may read anything
        try:
            return list_as_is(volume, exclusions)
        finally:
            os.seteuid(user)

    monkeypatch.setattr(FolderStore, "list", list_without_privileges)
    with tempfile.TemporaryDirectory() as folder:
        lake = write(Path(folder), "open/a.csv shut/t/a.csv")
        for path, mode in (("", 0o755), ("open", 0o755), ("shut", 0)):
            (lake / path).chmod(mode)
        result = crawl_path(lake)
    assert files_by_table(result) == {"open": 1}
    assert list(map(str, result.unreadable)) == [f"{lake}/shut/: it can't be listed: Permission denied"]
    assert result.leaves_in_doubt(f"{lake}/shut/t/")


def names_of(titles, known=None, prefix=""):
    specs = [TableSpec(database="", name=t, location=f"/{t}/", format="csv", columns=()) for t in titles]
    return dict(zip((spec.location for spec in specs), table_names(specs, prefix, known or {}), strict=True))


_titles = st.sets(
    st.text("aA_-/1é注", min_size=1, max_size=3) | st.text(min_size=1, max_size=200), max_size=8
)


@given(_titles, _titles, st.sampled_from(["", "raw_", "9"]))
def test_names_are_valid_distinct_and_kept(first, second, prefix):
    before = names_of(sorted(first), prefix=prefix)
    after = names_of(sorted(second | set(sorted(first)[1:])), before, prefix)
    assert all(re.fullmatch("[a-z_][a-z0-9_]{0,127}", name) for name in after.values())
    assert len(set(after.values())) == len(after)
    assert all(after.get(location, name) == name for location, name in before.items())


def test_of_new_rivals_the_one_that_is_spelt_so_gets_the_name():
    names = names_of(["Orders", "orders", "注文"])
    assert re.fullmatch("orders_[0-9a-f]{8} orders t_[0-9a-f]{8}", " ".join(names.values()))


def test_a_name_passes_to_a_moved_table_but_not_from_one_in_doubt(tmp_path):
    before = crawl_path(write(tmp_path, "Orders/a.csv"))
    write(tmp_path, {"Orders/a.csv": b"\x00\x01\x02"})
    assert "orders" not in files_by_table(crawl_path(write(tmp_path, "orders/a.csv"), after=before))
    (tmp_path / "Orders/a.csv").unlink()
    assert files_by_table(crawl_path(tmp_path, after=before)) == {"orders": 1}
