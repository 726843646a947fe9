"""Crawling against only listing, on a volume.

Each measurement is a process of its own, from its start to its exit.
"""

import gzip
import io
import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from bench.report import beside

TABLES = 100
FILES_PER_PARTITION = 10
ROWS = 1000
SIZES = (10_000, 100_000)

# What any crawl must do: learn each file's name and size.
ONLY_LIST = """
import os, sys
def sizes(folder):
    for entry in os.scandir(folder):
        yield from sizes(entry.path) if entry.is_dir() else [entry.stat().st_size]
print(sum(1 for _ in sizes(sys.argv[1])))
"""


class Measurement(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def contents():
    """One file of each format, by its ending."""
    import fastavro
    import pyarrow
    import pyarrow.orc
    import pyarrow.parquet

    rows = [
        {
            "id": n,
            "item": f"item {n % 97}",
            "price": n / 4,
            "day": f"2024-05-{n % 28 + 1:02}",
            "paid": n % 2 == 0,
        }
        for n in range(ROWS)
    ]
    csv = "".join(
        ",".join(map(str, row)) + "\n" for row in [rows[0], *(row.values() for row in rows)]
    ).encode()
    parquet, orc, avro = io.BytesIO(), io.BytesIO(), io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), parquet)
    pyarrow.orc.write_table(pyarrow.Table.from_pylist(rows), orc)
    types = ("long", "string", "double", "string", "boolean")
    fields = [{"name": name, "type": type} for name, type in zip(rows[0], types, strict=True)]
    fastavro.writer(avro, {"type": "record", "name": "sale", "fields": fields}, rows)
    return {
        "csv": csv,
        "csv.gz": gzip.compress(csv),
        "jsonl": "".join(json.dumps(row) + "\n" for row in rows).encode(),
        "parquet": parquet.getvalue(),
        "orc": orc.getvalue(),
        "avro": avro.getvalue(),
    }


def fill(lake, files):
    """A table's files are hard links to one, which spares the disk some gigabytes."""
    formats = list(contents().items())
    for table in range(TABLES):
        ending, content = formats[table % len(formats)]
        original = lake.with_name(f"{lake.name}-{table}")
        original.write_bytes(content)
        for day in range(files // TABLES // FILES_PER_PARTITION):
            partition = lake / f"table_{table}" / f"dt={date(2024, 1, 1) + timedelta(day)}"
            partition.mkdir(parents=True)
            for part in range(FILES_PER_PARTITION):
                os.link(original, f"{partition}/part-{part:05}.{ending}")


def timed(*arguments):
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"A measured process failed: {arguments}")
    megabytes = usage.ru_maxrss * 1024 / 1e6
    return Measurement(time.perf_counter() - start, megabytes, output)


def compare(lake, files):
    # In a process of its own, because a child's peak memory starts from its parent's.
    timed("-c", f"from bench.crawl import *; fill(Path({str(lake)!r}), {files})")
    listing = timed("-c", ONLY_LIST, lake)
    crawl = timed("-m", "runcue", "crawl", lake, "-o", "json")
    counts = [table["status"]["files"] for table in json.loads(crawl.output)["items"]]
    if int(listing.output) != files or counts != [files // TABLES] * TABLES:
        sys.exit(f"The crawl found {sum(counts)} files in {len(counts)} tables, of {files} in {TABLES}.")
    allowed = max(3 * listing.seconds, 10)
    is_met = crawl.seconds <= allowed and crawl.megabytes < 400
    row = beside(f"{files:,} files in {TABLES} tables", crawl.seconds, "Only listing them", listing.seconds)
    return row._replace(
        runcue=f"{row.runcue}; {crawl.megabytes:.0f} MB", goal=f"{allowed:.0f} s and 400 MB", is_met=is_met
    )


async def measure(new_bed):
    with tempfile.TemporaryDirectory() as folder:
        return [compare(Path(folder, str(files)), files) for files in SIZES]
