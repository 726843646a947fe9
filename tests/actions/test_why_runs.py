"""`why` for a run that waits for a pool or for its executors, or that needs outputs which were cut off."""

import asyncio

from runcue.api.chain import Chain
from runcue.api.pool import Pool
from runcue.api.run import Run
from tests.actions.test_why import diagnosis_of
from tests.builders import conditional, on_demand
from tests.controllers.runs.test_spark import SPARK, start_executor
from tests.model.node import FOR_EVER, Program
from tests.model.world import modelled


@modelled
async def test_a_full_pool_leads_to_the_runs_that_hold_it(world):
    world.node.program_for = lambda process: Program(FOR_EVER, ignores_sigterm=True)
    world.create(Pool, "db", {"size": 2})
    world.job("a", "b", pool="db", maxConcurrentRuns=2)
    deleted, holder = world.run("a"), world.run("a")
    await asyncio.sleep(3)
    waiting = world.run("b")
    await world.delete(Run, deleted)
    await asyncio.sleep(5)

    lines, commands = await diagnosis_of(world, Run, waiting)

    assert " pool/db: It has 2 of 2 places in use, and 1 run waiting." in lines
    assert f"  run/{deleted}: It was deleted, and holds a place until its pod ends." in lines
    assert {f"runcue stop run/{holder}", "kubectl edit rcpool db"} <= set(commands)


@modelled
async def test_outputs_that_were_cut_off_lead_to_the_job_that_wrote_them(world):
    world.node.program_for = lambda process: Program(outputs="x" * 4096)
    world.job("writer")
    world.job("reader", argumentsFrom={"paths": {"step": "list", "output": "paths"}})
    first = on_demand({"job": "writer", "name": "list"})
    world.triggers({"go": first, "then": conditional("all", "writer", "reader")})
    chain = await world.ended(Chain, world.fire("go"))

    lines, commands = await diagnosis_of(world, Chain, chain.name)

    assert "set outputs: Log on job writer" in lines
    assert commands[0] == "kubectl edit rcjob writer"


@modelled
async def test_a_driver_that_has_exited_leads_to_the_executor_that_is_still_ending(world):
    world.node.program_for = lambda process: Program(20)
    world.job("sums", **SPARK)
    run = world.run("sums")
    await start_executor(world)
    await asyncio.sleep(40)

    lines, _ = await diagnosis_of(world, Run, run)

    assert "pod/executor: It is being deleted, and has until" in lines
