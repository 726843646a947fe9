"""Steps in a row: the whole, one hop, and a continuous job's restart."""

import asyncio
import time
from collections import defaultdict
from statistics import median

from bench.bare_loop import run_in_a_row
from bench.report import Row, against, beside
from bench.stopwatch import Stopwatch
from e2e.harness.manifests import all_of, conditional, continuous, job, on_demand, resource, task
from runcue.api.run import Run

STEPS, ROUNDS, RESTARTS = 10, 5, 12
NO_OP = job("no-op")


def line_of_steps(first, count):
    """Definitions for `count` no-op steps in a row."""

    def step(number):
        return {"name": f"{first}-{number}", "job": "no-op"}

    later = [
        conditional(f"{first}-{n}", all_of({"step": f"{first}-{n - 1}"}), step(n)) for n in range(1, count)
    ]
    return [on_demand(first, step(0)), *later]


def one_trigger(name, count):
    """The same steps, each an action with `after`."""
    later = ({"name": f"step-{n}", "job": "no-op", "after": [f"step-{n - 1}"]} for n in range(1, count))
    return on_demand(name, {"name": "step-0", "job": "no-op"}, *later)


async def timed(bed, start, pods):
    """From the request to the last exit, and the gaps in between, by an independent watch."""
    async with Stopwatch(bed.client, bed.name) as watch:
        began = time.time()
        await start()
        await watch.until(lambda: len(watch.exited) == pods)
    return max(watch.exited.values()) - began, watch.gaps()


async def fire(bed, trigger, pods):
    return await timed(bed, lambda: bed.create(resource("Chain", f"{trigger}-", trigger=trigger)), pods)


def hops(notes):
    """For each exit that led to a batch Job: the writes up to and with it, and the processor time."""
    found, since = [], None
    for index, (what, cpu) in enumerate(notes):
        if what == "exit":
            since = index
        elif what == "batch Job" and since is not None:
            found.append((index - since, cpu - notes[since][1]))
            since = None
    return found


async def with_the_bare_loop(bed, **options):
    template = NO_OP["spec"]["template"]
    return await timed(bed, lambda: run_in_a_row(bed.client, bed.name, template, STEPS, **options), STEPS)


async def measure(new_bed):
    seconds, gaps, notes = defaultdict(list), defaultdict(list), []

    def record(who, took, between):
        seconds[who].append(took)
        gaps[who] += between

    for _ in range(ROUNDS):  # in turns, so that whatever else the machine does falls on all
        async with new_bed(with_operator=False) as bed:
            record("bare", *await with_the_bare_loop(bed))
            await bed.start_operator()  # meanwhile the last pods are cleared up
            await bed.define(NO_OP, one_trigger("line", STEPS))
            before = len(bed.notes())
            record("Runcue", *await fire(bed, "line", STEPS))
            await bed.quiet()
            notes.append(bed.notes()[before:])
            await bed.stop_operator()
            finished, *_ = [run async for run in bed.client.list(Run, bed.name)]
            record("same writes", *await with_the_bare_loop(bed, status=finished["status"]))
            await asyncio.sleep(3)
    async with new_bed(with_operator=False) as bed:
        at_complete, _ = await with_the_bare_loop(bed, at_exit=False)

    each_hop = [hop for one_chain in notes for hop in hops(one_chain)]
    writes, cpu = (median(values) for values in zip(*each_hop, strict=True))
    in_all = median(sum(what != "exit" for what, _ in one_chain) for one_chain in notes)
    ours, hop = median(seconds["Runcue"]), median(gaps["Runcue"])
    one_hop = "One hop: an exit seen, to the next batch Job seen"
    return [
        against("Ten no-op steps in a row", ours, "The bare loop", median(seconds["bare"]), most=1.1),
        against("The same", ours, "A loop that waits for each batch Job's Complete", at_complete),
        against(one_hop, hop, "The bare loop", median(gaps["bare"]), most=2.75),
        against("The same", hop, "The bare loop, making Runcue's writes", median(gaps["same writes"])),
        Row("Writes on that path", f"{writes:.0f}", "1", "at most 3", writes <= 3),
        Row("The operator's processor time on it", f"{cpu * 1000:.1f} ms", "", "at most 10 ms", cpu <= 0.01),
        Row("Writes for the whole chain", f"{in_all:.0f}, or {in_all / STEPS:.1f} a step", f"{STEPS}"),
    ]


async def measure_restarts(new_bed):
    longer_than_the_interval = task("read", "sleep 1.5")
    async with new_bed() as bed:
        loop = lambda: run_in_a_row(bed.client, bed.name, longer_than_the_interval["template"], RESTARTS)  # noqa: E731
        _, floor = await timed(bed, loop, RESTARTS)
        _, gaps = await timed(
            bed, lambda: bed.create(continuous("ingest", longer_than_the_interval)), RESTARTS
        )
    row = beside(
        "From one run's exit to the next run's batch Job", median(gaps), "The bare loop", median(floor)
    )
    return [
        row._replace(goal="under 0.5 s", is_met=median(gaps) < 0.5),
        beside("The longest", max(gaps), "The bare loop", max(floor)),
    ]
