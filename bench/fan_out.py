"""A fan-out of no-op items, against one Indexed Job with the same parallelism."""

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

# Set RUNCUE_BENCH_ITEMS for a quick trial.
ITEMS, AT_ONCE, ROUNDS = int(os.environ.get("RUNCUE_BENCH_ITEMS", 100)), 10, 3
NO_OP = job("no-op", maxConcurrentRuns=AT_ONCE)
WORK = f"{ITEMS} no-op items, {AT_ONCE} at a time"


def indexed_job():
    template = {"spec": NO_OP["spec"]["template"]["spec"] | {"restartPolicy": "Never"}}
    spec = {"completionMode": "Indexed", "completions": ITEMS, "parallelism": AT_ONCE, "template": template}
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "indexed"}, "spec": spec}


def copy_of(batch_job, name):
    """Without its owner, and without what the API server has added to tell its pods from others."""
    spec = deepcopy(batch_job["spec"])
    del spec["selector"]
    pod = spec["template"]["metadata"]
    pod["labels"] = {k: v for k, v in pod["labels"].items() if not k.endswith(("controller-uid", "job-name"))}
    metadata = {key: batch_job["metadata"][key] for key in ("labels", "annotations")} | {"name": name}
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": spec}


async def timed(bed, request, kind=None):
    """From the request to the exit of the last pod. The namespace has no other pods."""
    began = time.time()
    await bed.create(request, kind=kind)
    return await last_exit(bed.client, bed.name, ITEMS) - began


async def with_a_bare_loop(bed, batch_job):
    """Creates a copy of the batch Job at each exit, and records nothing."""
    began, jobs = time.time(), [copy_of(batch_job, f"item-{number}") for number in range(ITEMS)]
    async with asyncio.timeout(1200), asyncio.TaskGroup() as tasks:
        tasks.create_task(bed.create(*jobs[:AT_ONCE], kind=BatchJob))
        async for count in exits(bed.client, bed.name, ITEMS):
            if count + AT_ONCE <= ITEMS:
                tasks.create_task(bed.create(jobs[count + AT_ONCE - 1], kind=BatchJob))
    return time.time() - began


async def with_runcue(new_bed):
    """The seconds, how many writes the operator made, and one of its batch Jobs."""
    items = {"job": "no-op", "forEach": {"values": list(range(ITEMS)), "as": "item"}}
    async with new_bed() as bed:
        await bed.define(NO_OP, on_demand("items", items))
        before = len(bed.notes())
        seconds = await timed(bed, resource("Chain", "items-", trigger="items"))
        await bed.quiet()
        writes = sum(what != "exit" for what, _ in bed.notes()[before:])
        return seconds, writes, bed.api.get(path_of("batch/Job", bed.name), limit=1)["items"][0]


async def measure(new_bed):
    ours, theirs, bare = [], [], []
    for _ in range(ROUNDS):  # in turns, so that whatever else the machine does falls on both
        async with new_bed(with_operator=False) as bed:
            theirs.append(await timed(bed, indexed_job(), BatchJob))
        *figures, batch_job = await with_runcue(new_bed)
        ours.append(figures)
        async with new_bed(with_operator=False) as bed:
            bare.append(await with_a_bare_loop(bed, batch_job))
    seconds, writes = map(median, zip(*ours, strict=True))
    return [
        against(WORK, seconds, "One Indexed Job", median(theirs), most=1.25),
        against(
            "The same, by a loop that only creates Runcue's batch Jobs",
            median(bare),
            "One Indexed Job",
            median(theirs),
        ),
        Row("Writes for each item", f"{writes / ITEMS:.1f}"),
    ]
