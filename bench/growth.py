"""What many definitions and a long chain cost: memory, idle time, the hop, and a restart."""

import asyncio
import copy
import time
import uuid
from statistics import median

from bench.idle_objects import MANY, copies, idle_pipeline, seed
from bench.report import Row, against
from bench.steps import NO_OP, STEPS, fire, line_of_steps
from bench.stopwatch import Stopwatch
from e2e.harness.manifests import all_of, conditional, on_demand, resource
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.trigger import Trigger

LONG = 500
FEW = 500  # pipelines


async def restart(bed):
    """Seconds from starting the process to the batch Job of a request that was waiting."""
    await bed.stop_operator()
    async with Stopwatch(bed.client, bed.name) as watch:
        await bed.create(resource("Run", "waiting-", job="no-op"))
        began = time.time()
        await bed.start_operator()
        await watch.until(lambda: watch.exited)
    await bed.quiet()
    return min(watch.created.values()) - began


async def time_to_list(bed, kinds, expected):
    began, count = time.time(), 0
    for kind in kinds:
        count += sum([1 async for _ in bed.client.list(kind, bed.name)])
    assert count >= expected, f"only {count} objects were listed"
    return time.time() - began


async def hop(bed):
    gaps = [gap for _ in range(2) for gap in (await fire(bed, "line", STEPS))[1].gaps()]
    return median(gaps)


async def hop_in_a_long_chain(bed):
    """At its end. The steps before name no job, so they fail at once, side by side, and need no pod."""

    def absent(number):
        return {"name": f"early-{number}", "job": "absent"}

    def after(*numbers):
        return all_of(*({"step": f"early-{number}", "states": ["FAILED"]} for number in numbers))

    count = LONG - 2 * STEPS
    start, *rest = line_of_steps("late", 2 * STEPS)
    early = [conditional(f"early-{n}", after(0), absent(n)) for n in range(1, count)]
    await bed.define(
        on_demand("long", absent(0)),
        *early,
        conditional("late", after(*range(count)), *start["spec"]["actions"]),
        *rest,
    )
    return median((await fire(bed, "long", 2 * STEPS))[1].gaps())


async def measure(new_bed):
    async with new_bed() as bed:
        await bed.define(NO_OP, *line_of_steps("line", STEPS))
        plain, in_long_chain = await hop(bed), await hop_in_a_long_chain(bed)
    async with new_bed() as bed:
        await bed.define(NO_OP, *line_of_steps("line", STEPS))
        definitions, run = await idle_pipeline(bed)

        async def grow(objects):
            await bed.stop_operator()
            await seed(objects)

        await grow([raw for model in definitions for raw in copies(model, range(FEW), bed.name)])
        await restart(bed)
        small = bed.mebibytes()
        await grow([raw for model in definitions for raw in copies(model, range(FEW, MANY), bed.name)])
        listing = min([await time_to_list(bed, (Job, Trigger), 4 * MANY) for _ in range(2)])
        restarting = await restart(bed)
        among_many = await hop(bed)
        await bed.quiet()
        before = bed.cpu_seconds()
        await asyncio.sleep(20)
        idle = (bed.cpu_seconds() - before) / 20

        runs = [copy.deepcopy(raw) for raw in copies(run, range(MANY), bed.name) for _ in range(4)]
        for number, raw in enumerate(runs):
            uid = raw["status"]["uid"] = raw["metadata"]["annotations"]["runcue.dev/uid"] = str(uuid.uuid4())
            raw["metadata"] |= {"name": f"{raw['metadata']['name']}-{number % 4}", "uid": uid}
        await grow(runs)
        await time_to_list(bed, (Run,), 4 * MANY)
        await restart(bed)
        large = bed.mebibytes()
    return [
        Row("Peak memory with 2,000 definitions", f"{small:.0f} MiB", "", "under 130 MiB", small < 130),
        Row(
            "With 10,000 definitions and 10,000 finished runs",
            f"{large:.0f} MiB",
            "",
            "under 300 MiB",
            large < 300,
        ),
        against("A hop among 10,000 idle definitions", among_many, "Without them", plain, most=1.5),
        against(
            f"A hop at the end of a chain of {LONG} steps", in_long_chain, "In one of ten", plain, most=1.5
        ),
        Row("Idle, with 10,000 definitions", f"{idle:.2%} of a core", "", "under 1%", idle < 0.01),
        against(
            "From a restart with 10,000 definitions to a batch Job",
            restarting,
            "Listing them",
            listing,
            most=3,
        ),
    ]
