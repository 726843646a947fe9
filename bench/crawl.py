"""Crawls of a local folder, against DuckDB working out the same schema.

`python -m bench.crawl [SCALE]` prints the figures, and needs no cluster. A SCALE of 0.01 is a quick trial.
"""

import asyncio
import json
import os
import random
import sys
import tempfile
import time
from datetime import date, datetime, timedelta
from pathlib import Path

from bench.processes import measure_python
from bench.report import Row, against, table

CSV_FILES = 20
CSV_BYTES = 10**9
PARQUET_FILES = 100_000
FILES_PER_PARTITION = 100
MOST_MEGABYTES = 600
TYPES = ["bigint", "string", "double", "date", "boolean", "timestamp", "string"]
NARROW_TYPES = ["double", "string", "double"]


def sales(count):
    chance, start = random.Random(1), datetime.fromisoformat("2024-01-01")
    for n in range(count):
        at = start + timedelta(seconds=chance.randrange(365 * 86400))
        yield {
            "id": n * 7919,
            "item": f"item {chance.randrange(10_000)}",
            "price": chance.randrange(10**6) / 100,
            "day": at.date(),
            "paid": n % 3 > 0,
            "at": at,
            "buyer": f'"Smith, {chance.randrange(1000)}"',
        }


def readings(count):
    chance = random.Random(1)
    for n in range(count):
        yield {"id": n * 7919, "hash": f"{chance.getrandbits(128):032x}", "share": chance.random()}


def fill_with_csv(lake, size, rows_of=sales, last_row=b""):
    """The files are hard links to one, which spares the disk."""
    rows = list(rows_of(min(100_000, size // CSV_FILES // 80)))
    block = "".join(",".join(map(str, row.values())) + "\n" for row in rows).encode()
    lake.mkdir()
    with (lake / "part-0.csv").open("wb") as file:
        file.write(",".join(rows[0]).encode() + b"\n")
        while (left := size // CSV_FILES - file.tell()) > 200:
            file.write(block[: block.rfind(b"\n", 0, left) + 1])
        file.write(last_row)
    for n in range(1, CSV_FILES):
        os.link(lake / "part-0.csv", lake / f"part-{n}.csv")


def fill_with_parquet(lake, numbers):
    """The files of a partition are hard links to one."""
    import pyarrow.parquet

    content = pyarrow.BufferOutputStream()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(list(sales(1000))), content)
    content, first = content.getvalue().to_pybytes(), None
    for n in numbers:
        path = lake / f"dt={date(2024, 1, 1) + timedelta(n // FILES_PER_PARTITION)}" / f"part-{n:06}.parquet"
        if first and first.parent == path.parent:
            os.link(first, path)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            (first := path).write_bytes(content)


def crawl(lake, files, expected=TYPES):
    measured = measure_python("-m", "runcue", "crawl", lake, "-o", "json")
    (found,) = json.loads(measured.output)["items"]
    types, status = [column["type"] for column in found["spec"]["columns"]], found["status"]
    if (types, status["files"], status["unreadFiles"]) != (expected, files, 0):
        sys.exit(f"The crawl found {types} and {status}, in {files} files.")
    return measured


def duckdb(source):
    return measure_python("-c", f"import duckdb; duckdb.sql({f'DESCRIBE FROM {source}'!r}).fetchall()")


def csv_rows(folder, size):
    fill_with_csv(folder / "csv", size)
    fill_with_csv(folder / "more", size * 10)
    peer = duckdb(f"read_csv('{folder}/csv/*.csv', sample_size=-1, union_by_name=true)")
    ours, larger = crawl(folder / "csv", CSV_FILES), crawl(folder / "more", CSV_FILES)
    work = f"First crawl of {size / 1e9:g} GB of CSV in {CSV_FILES} files, with seven columns"
    yield against(work, ours.seconds, "DuckDB's detection", peer.seconds, most=1.0)
    most = max(ours.peak_bytes, larger.peak_bytes) / 1e6
    memory = f"{ours.peak_bytes / 1e6:.0f} MB; {larger.peak_bytes / 1e6:.0f} MB at {size / 1e8:g} GB"
    yield Row(
        "Its memory",
        memory,
        f"DuckDB: {peer.peak_bytes / 1e6:.0f} MB",
        f"under {MOST_MEGABYTES} MB",
        most < MOST_MEGABYTES,
    )


def narrow_csv_rows(folder, size):
    """Few columns leave DuckDB little to do. Only a file's last row shows that `id` is no integer."""
    lake = folder / "narrow"
    fill_with_csv(lake, size, readings, b"0.5,last,0.5")
    peer = duckdb(f"read_csv('{lake}/*.csv', sample_size=-1, union_by_name=true)")
    ours = crawl(lake, CSV_FILES, NARROW_TYPES)
    yield against("The same with three columns", ours.seconds, "DuckDB's detection", peer.seconds, most=1.0)


async def crawl_twice(lake, files):
    """Prints how long a crawler's pod takes after start-up, with the tests' model for an API server."""
    from runcue.api.crawler import CrawlerSpec
    from runcue.api.table import Table
    from runcue.crawl import in_pod
    from runcue.crawl.stored_tables import StoredTables
    from tests.model.link import Link
    from tests.model.server import Server

    in_pod.OUTPUTS = lake.with_name("outputs")
    link = Link(Server(lambda: datetime.now().astimezone()), [])
    link.latency = lambda: 0
    spec = CrawlerSpec.from_wire({"database": "lake", "targets": [{"path": str(lake)}]})
    for numbers in (range(0), range(files, files + files // 100)):
        fill_with_parquet(lake, numbers)
        start = time.perf_counter()
        await in_pod.crawl_into(StoredTables(link, "bench", "raw"), spec)
        print(time.perf_counter() - start)
    (found,) = link.server.all(Table)
    assert (found["status"]["files"], found["status"]["unreadFiles"]) == (files + files // 100, 0)


def parquet_rows(folder, files):
    lake = folder / "parquet"
    fill_with_parquet(lake, range(files))
    peer = duckdb(f"read_parquet('{lake}/*/*.parquet', union_by_name=true)")
    work = f"First crawl of {files:,} Parquet files"
    yield against(work, crawl(lake, files).seconds, "DuckDB reading their schemas", peer.seconds, most=1.0)
    program = f"from bench.crawl import *; asyncio.run(crawl_twice(Path({str(lake)!r}), {files}))"
    first, second = map(float, measure_python("-c", program).output.split())
    yield against("The same store with 1% new files", second, "The first crawl", first, most=0.1)


async def measure(new_bed, scale=1):
    with tempfile.TemporaryDirectory() as folder:
        return [
            *csv_rows(Path(folder), int(CSV_BYTES * scale)),
            *narrow_csv_rows(Path(folder), int(CSV_BYTES * scale)),
            *parquet_rows(Path(folder), int(PARQUET_FILES * scale)),
        ]


if __name__ == "__main__":
    print(table(asyncio.run(measure(None, *map(float, sys.argv[1:])))))
