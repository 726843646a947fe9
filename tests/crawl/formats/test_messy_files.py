"""Files as people and programs really write them, from the crawl to the rows that DuckDB reads."""

import gzip
from pathlib import Path

import pytest
import yaml

from tests.crawl.crawling import crawl_path, write
from tests.crawl.formats.files import rows_of

CASES = yaml.safe_load(Path(__file__).with_name("messy-files.yaml").read_text())


def saved(name, text, encoding):
    return gzip.compress(text.encode(encoding)) if name.endswith(".gz") else text.encode(encoding)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_messy_file_gives_its_rows(case, tmp_path):
    files = {
        f"t/{name}": saved(name, text, case.get("encoding", "utf-8")) for name, text in case["files"].items()
    }
    result = crawl_path(write(tmp_path, files))
    if csv := case.get("settledBy"):
        (problem,) = result.unreadable
        assert problem.location == str(tmp_path / next(iter(files)))
        assert f"csv.{next(iter(csv))} to" in problem.reason
        result = crawl_path(tmp_path, csv=csv)

    assert [Path(problem.location).name for problem in result.unreadable] == case.get("leftOut", [])
    (table,) = result.tables
    assert sorted(map(list, rows_of(table.spec)), key=repr) == sorted(case["rows"], key=repr)
    if "columns" in case:
        assert [column.name for column in table.spec.columns] == case["columns"]
