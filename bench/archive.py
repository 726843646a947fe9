"""The archive: what it costs a pipeline, the memory that a large log or a busy day takes, and listing.

`python -m bench.archive [CHAINS]` runs all but the first, and needs no cluster.
"""

import asyncio
import base64
import contextlib
import json
import os
import sys
import tempfile
import time
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from bench.processes import measure_python
from bench.report import Row, against, table
from bench.steps import NO_OP, ROUNDS, STEPS, fire, one_trigger
from runcue.api.chain import Chain
from runcue.archive.files import ArchiveFiles
from runcue.archive.layout import NamespaceArchive, key_of
from runcue.archive.records import record_of
from tests.actions.stub_cluster import NAMESPACE, StubCluster, attempt, exited

LAST_HOUR = datetime(2027, 1, 31, 23, tzinfo=UTC)


@contextlib.asynccontextmanager
async def archiver(kubeconfig, namespace, folder):
    command = ["-m", "runcue", "archiver", "--archive", folder, "-n", namespace, "--kubeconfig", kubeconfig]
    process = await asyncio.create_subprocess_exec(sys.executable, *command, stderr=asyncio.subprocess.PIPE)
    try:
        assert b"Archiving to" in await process.stderr.readline()
        yield process
    finally:
        process.terminate()
        await process.wait()


def logs_in(folder):
    return [json.loads(file.read_text()) for file in Path(folder).rglob("logs.json")]


async def steps_in_a_row(new_bed, rounds=ROUNDS, steps=STEPS):
    without, with_archive = [], []
    for _ in range(rounds):  # in turns, so that whatever else the machine does falls on both
        for seconds in (without, with_archive):
            async with new_bed() as bed, contextlib.AsyncExitStack() as stack:
                if seconds is with_archive:
                    folder = stack.enter_context(tempfile.TemporaryDirectory())
                    await stack.enter_async_context(archiver(bed.api.kubeconfig, bed.name, folder))
                await bed.define(NO_OP, one_trigger("line", steps))
                seconds.append((await fire(bed, "line", steps))[0])
                await bed.quiet()
                assert seconds is without or len(logs_in(folder)) == steps
    work = f"{steps} no-op steps in a row, with the archive on"
    return against(work, median(with_archive), "Without it", median(without), most=1.05)


def peak_mebibytes(process):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


async def large_log(megabytes=200):
    """From the model's API server, since a kubelet would rotate such a log. It hardly compresses."""
    with tempfile.TemporaryDirectory() as folder:
        async with StubCluster(Path(folder, "kubeconfig")).serving() as cluster:
            cluster.pod("noisy", exited())
            cluster.logs["noisy", "main"] = [[base64.encodebytes(os.urandom(10**6))[: 10**6]] * megabytes]
            status = {"state": "SUCCEEDED", "attempts": [attempt(1, "SUCCEEDED", "noisy")]}
            cluster.put("runs", "noisy", {"job": "noisy"}, status)
            async with archiver(cluster.kubeconfig, NAMESPACE, folder) as process, asyncio.timeout(300):
                while not (logs := logs_in(folder)):  # noqa: ASYNC110
                    await asyncio.sleep(0.5)
                peak = peak_mebibytes(process)
    assert logs[0]["containers"][0]["size"] == megabytes * 10**6
    work = f"The archiver's peak memory, copying a {megabytes} MB log"
    return Row(work, f"{peak:.0f} MiB", "", "under 150 MiB", peak < 150)


def fill(folder, chains, apart=timedelta(hours=1)):
    """With the chains of one trigger, each of ten steps. A file is written a minute after its chain began."""
    metadata = {"name": "hourly", "namespace": NAMESPACE, "creationTimestamp": LAST_HOUR}
    steps = [
        {
            "name": f"step-{n}",
            "trigger": "hourly",
            "job": "load",
            "run": f"hourly-step-{n}",
            "state": "SUCCEEDED",
        }
        for n in range(10)
    ]
    status = {"state": "SUCCEEDED", "steps": steps}
    first = record_of(
        Chain.from_wire({"metadata": metadata, "spec": {"trigger": "hourly"}, "status": status})
    )
    for n in range(chains):
        created = LAST_HOUR - n * apart
        record = first.replace(
            name=f"hourly-{n:08}", uid=str(uuid.UUID(int=n)), creation_time=created, slot=created
        )
        file = Path(folder, NAMESPACE, "v1", key_of(record))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(record.to_json())
        os.utime(file, (created.timestamp() + 60,) * 2)


SWEEP = """
import asyncio, datetime, sys
import runcue.cli.main, runcue.archive.archiver
from runcue.archive.files import ArchiveFiles
from runcue.archive.layout import NamespaceArchive
archive = NamespaceArchive(ArchiveFiles(sys.argv[1]), sys.argv[2])
print(asyncio.run(archive.delete_before(datetime.datetime(2100, 1, 1, tzinfo=datetime.UTC), set())))
"""


async def busy_day(chains=200_000):
    with tempfile.TemporaryDirectory() as folder:
        fill(archive := f"{folder}/archive", chains, apart=timedelta(hours=23) / chains)
        async with StubCluster(Path(folder, "kubeconfig")).serving() as cluster:
            where = ["--archive", archive, "-n", NAMESPACE, "--kubeconfig", cluster.kubeconfig]
            history = ["-m", "runcue", "history", "hourly", "-o", "json", *where]
            listing = await asyncio.to_thread(measure_python, *history)  # the model must go on answering
        sweep = measure_python("-c", SWEEP, archive, NAMESPACE)
    assert len(json.loads(listing.output)) == 50 and int(sweep.output) == chains
    peaks = {
        "`runcue history`, showing the newest 50": listing.peak_bytes / 2**20,
        "the archiver, deleting all": sweep.peak_bytes / 2**20,
    }
    return [
        Row(
            f"Peak memory of {who} of a day's {chains:,} chains",
            f"{peak:.0f} MiB",
            "",
            "under 150 MiB",
            peak < 150,
        )
        for who, peak in peaks.items()
    ]


async def one_week(few=1000, many=100_000):
    week, rows = (LAST_HOUR - timedelta(hours=167), LAST_HOUR), []
    searches = {
        "creation": lambda archive: archive.records("Trigger", "hourly", *week),
        "slot": lambda archive: archive.chains_for_slots("hourly", *week),
    }
    with tempfile.TemporaryDirectory() as folder:
        for chains in (few, many):
            fill(f"{folder}/{chains}", chains)
            await NamespaceArchive(ArchiveFiles(f"{folder}/{chains}"), NAMESPACE).index_slots()
        for by, search in searches.items():
            seconds = {few: [], many: []}
            for chains in [few, many] * 15:
                archive = NamespaceArchive(ArchiveFiles(f"{folder}/{chains}"), NAMESPACE)
                began = time.perf_counter()
                assert len(await search(archive)) == 168
                seconds[chains].append(time.perf_counter() - began)
            work = f"Listing one week of an hourly trigger by {by}, among {many:,} chains"
            rows.append(
                against(work, median(seconds[many]), f"Among {few:,}", median(seconds[few]), most=1.5)
            )
    return rows


async def measure(new_bed):
    return [await steps_in_a_row(new_bed), await large_log(), *await busy_day(), *await one_week()]


if __name__ == "__main__":
    most = int(sys.argv[1]) if sys.argv[1:] else 100_000
    rows = [asyncio.run(large_log(max(most // 500, 1))), *asyncio.run(busy_day(2 * most))]
    print(table([*rows, *asyncio.run(one_week(min(1000, most // 2), most))]))
