"""A fan-out, against one Indexed Job with the same parallelism."""

import asyncio
import os
import time
from copy import deepcopy
from statistics import median

from bench.report import Row, against
from bench.stopwatch import exits, last_exit
from e2e.harness.api import path_of
from e2e.harness.manifests import job, on_demand, resource
from runcue.api.builtin import BatchJob
from runcue.api.run import Run

# Set RUNCUE_BENCH_ITEMS for a quick trial.
ITEMS, AT_ONCE, ROUNDS = int(os.environ.get("RUNCUE_BENCH_ITEMS", 100)), 10, 3
NO_OP = job("no-op", maxConcurrentRuns=AT_ONCE)
# With these, the control plane has time to spare.
SLEEPING_ITEMS, SLEEPING = ITEMS // 2, job("sleeping", "sleep 10", maxConcurrentRuns=AT_ONCE)
WORK = f"{ITEMS} no-op items, {AT_ONCE} at a time"
PEER = "One Indexed Job"


def copy_of(batch_job, name):
    """Without its owner, and without what the API server has added to tell its pods from others."""
    spec = deepcopy(batch_job["spec"])
    del spec["selector"]
    pod = spec["template"]["metadata"]
    pod["labels"] = {k: v for k, v in pod["labels"].items() if not k.endswith(("controller-uid", "job-name"))}
    metadata = {key: batch_job["metadata"][key] for key in ("labels", "annotations")} | {"name": name}
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": spec}


async def timed(bed, count, request, kind=None):
    """From the request to the exit of the last pod. The namespace has no other pods."""
    began = time.time()
    await bed.create(request, kind=kind)
    return await last_exit(bed.client, bed.name, count) - began


async def with_an_indexed_job(new_bed, work=NO_OP, count=ITEMS):
    template = {"spec": work["spec"]["template"]["spec"] | {"restartPolicy": "Never"}}
    spec = {"completionMode": "Indexed", "completions": count, "parallelism": AT_ONCE, "template": template}
    indexed = {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "indexed"}, "spec": spec}
    async with new_bed(with_operator=False) as bed:
        return await timed(bed, count, indexed, BatchJob)


async def with_a_bare_loop(bed, batch_job, run):
    """At each exit it ends a copy of the Run, and creates new copies of the Run and the batch Job."""
    began, names, runs = time.time(), (f"item-{number}" for number in range(ITEMS)), {}

    async def start_next(after=None):
        if ended := runs.get(after):
            del ended["metadata"]["managedFields"]
            await bed.client.replace_status(Run, bed.name, after, ended | {"status": run["status"]})
        if name := next(names, None):
            runs[name] = await bed.create(resource("Run", name, **run["spec"]))
            await bed.create(copy_of(batch_job, name), kind=BatchJob)

    async with asyncio.timeout(1200), asyncio.TaskGroup() as tasks:
        for _ in range(AT_ONCE):
            tasks.create_task(start_next())
        async for pod in exits(bed.client, bed.name, ITEMS):
            tasks.create_task(start_next(after=pod["metadata"]["ownerReferences"][0]["name"]))
        return time.time() - began


async def with_runcue(new_bed, work=NO_OP, count=ITEMS):
    """The seconds, how many writes the operator made, and one of its batch Jobs and Runs."""
    items = {"job": work["metadata"]["name"], "forEach": {"values": list(range(count)), "as": "item"}}
    async with new_bed() as bed:
        await bed.define(work, on_demand("items", items))
        before = len(bed.notes())
        seconds = await timed(bed, count, resource("Chain", "items-", trigger="items"))
        await bed.quiet()
        writes = sum(what != "exit" for what, _ in bed.notes()[before:])
        samples = (bed.api.get(path_of(kind, bed.name), limit=1)["items"][0] for kind in ("batch/Job", "Run"))
        return seconds, writes, *samples


async def measure(new_bed):
    rounds = []
    for _ in range(ROUNDS):  # in turns, so that whatever else the machine does falls on all
        indexed = await with_an_indexed_job(new_bed)
        seconds, writes, batch_job, run = await with_runcue(new_bed)
        async with new_bed(with_operator=False) as bed:
            bare = await with_a_bare_loop(bed, batch_job, run)
        indexed_asleep = await with_an_indexed_job(new_bed, SLEEPING, SLEEPING_ITEMS)
        asleep, *_ = await with_runcue(new_bed, SLEEPING, SLEEPING_ITEMS)
        rounds.append((indexed, seconds, writes, bare, indexed_asleep, asleep))
    indexed, seconds, writes, bare, indexed_asleep, asleep = map(median, zip(*rounds, strict=True))
    return [
        against(WORK, seconds, PEER, indexed, most=1.25),
        against("A bare loop that makes only their Runs and batch Jobs", bare, PEER, indexed),
        Row("Writes for each no-op item", f"{writes / ITEMS:.1f}"),
        against(f"{SLEEPING_ITEMS} items of ten seconds, {AT_ONCE} at a time", asleep, PEER, indexed_asleep),
    ]
