"""A fan-out of no-op items, against one Indexed Job with the same parallelism."""

import os
import time
from statistics import median

from bench.report import Row, against
from bench.stopwatch import changes, has_exited
from e2e.harness.manifests import job, on_demand, resource
from runcue.api.builtin import BatchJob, Pod

# Set RUNCUE_BENCH_ITEMS for a quick trial.
ITEMS, AT_ONCE, ROUNDS = int(os.environ.get("RUNCUE_BENCH_ITEMS", 100)), 10, 3
NO_OP = job("no-op", maxConcurrentRuns=AT_ONCE)


def indexed_job():
    template = {"spec": NO_OP["spec"]["template"]["spec"] | {"restartPolicy": "Never"}}
    spec = {"completionMode": "Indexed", "completions": ITEMS, "parallelism": AT_ONCE, "template": template}
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "indexed"}, "spec": spec}


async def timed(bed, request, kind=None):
    """From the request to the exit of the last pod. The namespace has no other pods."""
    began, exited = time.time(), set()
    await bed.create(request, kind=kind)
    async for pod in changes(bed.client, Pod, bed.name):
        if has_exited(pod):
            exited.add(pod["metadata"]["name"])
        if len(exited) == ITEMS:
            break
    return time.time() - began


async def measure(new_bed):
    ours, theirs, writes = [], [], []
    items = {"job": "no-op", "forEach": {"values": list(range(ITEMS)), "as": "item"}}
    for _ in range(ROUNDS):  # in turns, so that whatever else the machine does falls on both
        async with new_bed(with_operator=False) as bed:
            theirs.append(await timed(bed, indexed_job(), BatchJob))
        async with new_bed() as bed:
            await bed.define(NO_OP, on_demand("items", items))
            before = len(bed.notes())
            ours.append(await timed(bed, resource("Chain", "items-", trigger="items")))
            await bed.quiet()
            writes.append(sum(what != "exit" for what, _ in bed.notes()[before:]))
    work = f"{ITEMS} no-op items, {AT_ONCE} at a time"
    return [
        against(work, median(ours), "One Indexed Job", median(theirs), most=1.25),
        Row("Writes for each item", f"{median(writes) / ITEMS:.1f}"),
    ]
