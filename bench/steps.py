"""Steps in a row: the whole, one hop, and a continuous job's restart."""

import os
import time
from statistics import median

from bench import airflow
from bench.bare_loop import run_in_a_row
from bench.report import Row, against, beside, write_chart
from bench.stopwatch import Stopwatch
from e2e.harness.manifests import all_of, conditional, continuous, job, on_demand, resource, task

STEPS, ROUNDS, RESTARTS = 10, 3, 12
NO_OP = job("no-op")


def line_of_steps(first, count):
    """Definitions for `count` no-op steps in a row."""

    def step(number):
        return {"name": f"{first}-{number}", "job": "no-op"}

    later = [
        conditional(f"{first}-{n}", all_of({"step": f"{first}-{n - 1}"}), step(n)) for n in range(1, count)
    ]
    return [on_demand(first, step(0)), *later]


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


async def measure(new_bed):
    seconds = {"Runcue": [], "A bare loop, at each exit": []}
    notes, gaps, floor_gaps = [], [], []
    for _ in range(ROUNDS):  # in turns, so that whatever else the machine does falls on both
        async with new_bed(with_operator=False) as bed:
            took, between = await timed(
                bed, lambda: run_in_a_row(bed.client, bed.name, NO_OP["spec"]["template"], STEPS), STEPS
            )
            seconds["A bare loop, at each exit"].append(took)
            floor_gaps += between
            await (
                bed.start_operator()
            )  # meanwhile the last pods are cleared up, as they are before the next round
            await bed.define(NO_OP, *line_of_steps("line", STEPS))
            before = len(bed.notes())
            took, between = await fire(bed, "line", STEPS)
            await bed.quiet()
            seconds["Runcue"].append(took)
            gaps += between
            notes.append(bed.notes()[before:])
    medians = {name: median(values) for name, values in seconds.items()}
    async with new_bed(with_operator=False) as bed:
        loop = lambda: run_in_a_row(bed.client, bed.name, NO_OP["spec"]["template"], STEPS, at_exit=False)  # noqa: E731
        medians["A bare loop, at each Job's Complete"], _ = await timed(bed, loop, STEPS)
        memory = []
        if os.environ.get("AIRFLOW"):
            medians["Airflow, KubernetesPodOperator"], mebibytes = await airflow.measure(bed, STEPS)
            memory = [Row("Airflow's memory, with one DAG", "", f"{mebibytes:.0f} MiB")]
    write_chart("ten-steps.svg", "Ten no-op steps in a row", medians, "Runcue")

    each_hop = [hop for one_chain in notes for hop in hops(one_chain)]
    writes, cpu = (median(values) for values in zip(*each_hop, strict=True))
    in_all = median(sum(what != "exit" for what, _ in one_chain) for one_chain in notes)
    ours, (floor, *others) = medians.pop("Runcue"), medians.items()
    return [
        against("Ten no-op steps in a row", ours, *floor, most=1.15),
        *(against("The same", ours, *other) for other in others),
        beside(
            "One hop: an exit seen, to the next batch Job seen",
            median(gaps),
            "The bare loop",
            median(floor_gaps),
        ),
        Row("Writes on that path", f"{writes:.0f}", "1", "at most 3", writes <= 3),
        Row("The operator's processor time on it", f"{cpu * 1000:.1f} ms", "", "at most 10 ms", cpu <= 0.01),
        Row("Writes for the whole chain", f"{in_all:.0f}, or {in_all / STEPS:.1f} a step", f"{STEPS}"),
        *memory,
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
