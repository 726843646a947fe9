"""A fan-out of no-op items, against one Indexed Job with the same parallelism."""

import os
import time
from statistics import median

from bench.report import Row, against
from bench.stopwatch import last_exit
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


async def timed(bed, request, kind=None):
    """From the request to the exit of the last pod. The namespace has no other pods."""
    began = time.time()
    await bed.create(request, kind=kind)
    return await last_exit(bed.client, bed.name, ITEMS) - began


async def with_runcue(new_bed):
    """The seconds, and how many writes the operator made."""
    items = {"job": "no-op", "forEach": {"values": list(range(ITEMS)), "as": "item"}}
    async with new_bed() as bed:
        await bed.define(NO_OP, on_demand("items", items))
        before = len(bed.notes())
        seconds = await timed(bed, resource("Chain", "items-", trigger="items"))
        await bed.quiet()
        return seconds, sum(what != "exit" for what, _ in bed.notes()[before:])


async def measure(new_bed):
    ours, theirs = [], []
    for _ in range(ROUNDS):  # in turns, so that whatever else the machine does falls on both
        async with new_bed(with_operator=False) as bed:
            theirs.append(await timed(bed, indexed_job(), BatchJob))
        ours.append(await with_runcue(new_bed))
    seconds, writes = map(median, zip(*ours, strict=True))
    return [
        against(WORK, seconds, "One Indexed Job", median(theirs), most=1.25),
        Row("Writes for each item", f"{writes / ITEMS:.1f}"),
    ]
