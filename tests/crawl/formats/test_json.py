import gzip
import json

import duckdb
import pytest

from runcue.crawl.formats.text import HEAD_SIZE
from tests.crawl.formats.files import merged, rows_of, table_of, types_of

RECORDS = [
    {"id": 1, "dc:title": "a", "x/y.z": {"geo:lat": 1, "tags": ["t"]}, "zip": "01067"},
    {"id": 2, "x/y.z": {"geo:lat": 1.5, "n": 3}, "zip": None},
]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
SAVED = {
    "lines.jsonl": LINES,
    "windows.json": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "array.json": json.dumps(RECORDS),
    "pretty-array.json": json.dumps(RECORDS, indent=2).encode("utf-8-sig"),
    "pretty.json": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "stream-without-ending": gzip.compress(LINES.replace("\n", "").encode()),
    "lines.json.gz": gzip.compress(LINES.encode()),
}
ROWS = [
    (1, "a", {"geo:lat": 1.0, "tags": ["t"], "n": None}, "01067"),
    (2, None, {"geo:lat": 1.5, "tags": None, "n": 3}, None),
]


@pytest.mark.parametrize("names", [*([name] for name in SAVED), SAVED], ids=" ".join)
def test_every_layout_gives_the_same_table(names, tmp_path):
    table = table_of(tmp_path, {name: SAVED[name] for name in names})
    assert types_of(table) == {
        "id": "bigint",
        "dc:title": "string",
        "x/y.z": "struct<`geo:lat`:double,tags:array<string>,n:bigint>",
        "zip": "string",
    }
    assert rows_of(table) == [row for row in ROWS for _ in names]


@pytest.mark.parametrize(
    ("old", "new", "type", "read"),
    [
        (1, 1.5, "double", [1.0, 1.5]),
        (1, "x", "string", ["1", "x"]),
        (None, 2, "bigint", [None, 2]),
        (None, None, "string", [None, None]),
        (1, 2**70, "string", ["1", str(2**70)]),
        ([], [{"a": 1}], "array<struct<a:bigint>>", [[], [{"a": 1}]]),
        ({"a": 1}, "x", "string", ['{"a":1}', "x"]),
        ({}, {}, "map<string,string>", [{}, {}]),
        ({"a": 1}, {"A": 2}, "map<string,bigint>", [{"a": 1}, {"A": 2}]),
        ({"": 1}, {}, "map<string,bigint>", [{"": 1}, {}]),
    ],
)
def test_types_widen_across_files(old, new, type, read, tmp_path):
    files = {f"{n}.json": json.dumps({"n": n, "x": value}) for n, value in enumerate([old, new])}
    table = table_of(tmp_path, files)
    assert types_of(table)["x"] == type
    assert rows_of(table) == list(enumerate(read))


def test_an_object_with_ids_for_keys_is_a_map():
    record = {"scores": {f"user{n}": n for n in range(300)}}
    assert types_of(merged({"a.json": json.dumps(record)})) == {"scores": "map<string,bigint>"}


def test_keys_that_differ_only_in_case_stay_apart(tmp_path):
    table = table_of(tmp_path, {"a.json": '{"id": 1, "ID": "x", "": {"a": [2]}, "a/~b": true}'})
    assert list(types_of(table)) == ["id", "ID_2", "column3", "a/~b"]
    assert rows_of(table) == [(1, "x", {"a": [2]}, True)]


@pytest.mark.parametrize("shift", range(6))
@pytest.mark.parametrize(("start", "between", "end"), [("", "\n", ""), ("[", ",\n", "]")])
def test_a_block_that_ends_anywhere_in_a_record(start, between, end, shift):
    record = json.dumps({"n": 1.5, "s": "é" * 30}, indent=1)
    text = " " * shift * 37 + start + between.join([record] * (HEAD_SIZE // len(record) + 9)) + end
    assert types_of(merged({"a.json": text})) == {"n": "double", "s": "string"}


def test_a_record_longer_than_the_first_block():
    assert types_of(merged({"a.json": json.dumps({"s": "x" * HEAD_SIZE, "n": 1})}))["n"] == "bigint"


@pytest.mark.parametrize(("seen", "later"), [("1", "1.5"), ('{"a": [1]}', '{"a": [1.5]}')])
def test_an_unsampled_fraction_is_not_rounded(seen, later, tmp_path):
    table = table_of(tmp_path, {"a.json": f'{{"x": {seen}}}'}, later={"b.json": f'{{"x": {later}}}'})
    with pytest.raises(duckdb.Error, match="x has a fraction"):
        rows_of(table)
