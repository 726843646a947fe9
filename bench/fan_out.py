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
from runcue.api.run import Run

# Set RUNCUE_BENCH_ITEMS for a quick trial.
ITEMS, AT_ONCE, ROUNDS = int(os.environ.get("RUNCUE_BENCH_ITEMS", 100)), 10, 3
NO_OP = job("no-op", maxConcurrentRuns=AT_ONCE)
WORK = f"{ITEMS} no-op items, {AT_ONCE} at a time"
PEER = "One Indexed Job"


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


async def with_a_bare_loop(bed, batch_job, run=None):
    """Creates a copy of the batch Job at each exit. Given a Run, it also creates and ends a copy of that."""
    began, names, runs = time.time(), (f"item-{number}" for number in range(ITEMS)), {}

    async def start_next(after=None):
        if ended := runs.get(after):
            del ended["metadata"]["managedFields"]
            await bed.client.replace_status(Run, bed.name, after, ended | {"status": run["status"]})
        if name := next(names, None):
            if run:
                runs[name] = await bed.create(resource("Run", name, **run["spec"]))
            await bed.create(copy_of(batch_job, name), kind=BatchJob)

    async with asyncio.timeout(1200), asyncio.TaskGroup() as tasks:
        for _ in range(AT_ONCE):
            tasks.create_task(start_next())
        async for pod in exits(bed.client, bed.name, ITEMS):
            tasks.create_task(start_next(after=pod["metadata"]["ownerReferences"][0]["name"]))
        return time.time() - began


async def with_runcue(new_bed):
    """The seconds, how many writes the operator made, and one of its batch Jobs and Runs."""
    items = {"job": "no-op", "forEach": {"values": list(range(ITEMS)), "as": "item"}}
    async with new_bed() as bed:
        await bed.define(NO_OP, on_demand("items", items))
        before = len(bed.notes())
        seconds = await timed(bed, resource("Chain", "items-", trigger="items"))
        await bed.quiet()
        writes = sum(what != "exit" for what, _ in bed.notes()[before:])
        samples = (bed.api.get(path_of(kind, bed.name), limit=1)["items"][0] for kind in ("batch/Job", "Run"))
        return seconds, writes, *samples


async def measure(new_bed):
    rounds = []
    for _ in range(ROUNDS):  # in turns, so that whatever else the machine does falls on all
        async with new_bed(with_operator=False) as bed:
            indexed = await timed(bed, indexed_job(), BatchJob)
        seconds, writes, batch_job, run = await with_runcue(new_bed)
        async with new_bed(with_operator=False) as bed:
            with_jobs = await with_a_bare_loop(bed, batch_job)
        async with new_bed(with_operator=False) as bed:
            with_runs = await with_a_bare_loop(bed, batch_job, run)
        rounds.append((indexed, seconds, writes, with_jobs, with_runs))
    indexed, seconds, writes, with_jobs, with_runs = map(median, zip(*rounds, strict=True))
    return [
        against(WORK, seconds, PEER, indexed, most=1.25),
        against("A bare loop that creates Runcue's batch Jobs", with_jobs, PEER, indexed),
        against("The same loop, which also creates and ends Runs", with_runs, PEER, indexed),
        Row("Writes for each item", f"{writes / ITEMS:.1f}"),
    ]
