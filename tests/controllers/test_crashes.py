"""The operator dies, or loses the reply, at each of its writes in turn."""

import asyncio
import itertools

import pytest

from runcue.api.builtin import BatchJob
from runcue.api.chain import Chain
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from tests.builders import conditional, on_demand
from tests.model.faults import FAULTS, at_write
from tests.model.node import Program
from tests.model.world import in_a_world, modelled

PIPELINE = {
    "join": conditional("all", "a b", "c"),
    "handler": conditional("any", "c=FAILED", "d"),
    "page": conditional("chain", "FAILED", "alert"),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize(
    "first",
    [{"type": "OnDemand"}, {"type": "Scheduled", "schedule": "1 12 * * *", "active": True}],
    ids=["request", "slot"],
)
def test_every_step_starts_once(first, fault):
    async def scenario(world, number):
        world.node.program_for = lambda process: Program(exit_code=int(process.label("job") == "c"))
        world.job("a", "b", "d", "alert")
        world.job("c", maxRetries=1)
        world.triggers(PIPELINE)
        world.create(Trigger, "go", {**first, "actions": [{"job": "a"}, {"job": "b"}]})
        await asyncio.sleep(50)
        happened = at_write(world, number, fault)
        if first["type"] == "OnDemand":
            world.fire("go")
        await asyncio.sleep(100)

        assert sorted(world.ran()) == ["a", "alert", "b", "c", "c", "d"], happened
        (chain,), trigger = world.all(Chain), world.get(Trigger, "go")
        assert [step.state for step in chain.status.steps] == [
            "SUCCEEDED",
            "SUCCEEDED",
            "FAILED",
            "SUCCEEDED",
            "SUCCEEDED",
        ]
        assert (trigger.status.last_chain_state, trigger.status.skipped_slots) == ("FAILED", 0)
        return happened

    writes = next(n for n in itertools.count(1) if not in_a_world(lambda world, n=n: scenario(world, n)))
    assert writes > 20


@modelled
async def test_a_run_keeps_the_definition_that_a_dead_operator_started_it_with(world):
    world.node.program_for = lambda process: Program(exit_code=1)
    world.job("a", maxRetries=1, defaultArguments={"version": "old"})
    world.operator.link.after = lambda write: (
        write and write.kind is BatchJob and world.operator.restart(after=5)
    )
    run = world.run("a")
    await world.until(world.ran)
    await world.edit(Job, "a", defaultArguments={"version": "new"}, maxRetries=5)
    await world.ended(Run, run)
    assert [process.environment["ARG_VERSION"] for process in world.node.processes] == ["old", "old"]


@modelled
async def test_a_trigger_that_fired_before_a_crash_is_not_called_skipped(world):
    world.job("a", "b")
    world.triggers({"go": on_demand("a"), "then": conditional("all", "a", "b")})
    world.operator.link.after = lambda write: (
        write and write[:2] == ("create", Run) and write.name[0] == "b" and world.operator.restart(after=5)
    )
    chain = world.fire("go")
    await world.until(world.operator.link.cut.is_set)
    await world.edit(Trigger, "then", active=False)
    assert (await world.ended(Chain, chain)).status.state == "SUCCEEDED"
    assert world.ran() == ["a", "b"]


@modelled
async def test_an_idle_or_restarted_operator_writes_nothing(world):
    world.job("a", "b", "c", "d", "alert")
    world.triggers({**PIPELINE, "go": on_demand("a", "b"), "stray": conditional("all", "x", "y")})
    await world.ended(Chain, world.fire("go"))
    await asyncio.sleep(5)
    world.writes.clear()
    await asyncio.sleep(1000)
    world.operator.restart()
    await asyncio.sleep(1000)
    assert world.writes == []


@modelled
async def test_a_chain_that_fails_during_an_outage_is_dated_by_the_exit(world):
    world.node.program_for = lambda _: Program(60, exit_code=1)
    world.job("a")
    world.triggers({"go": on_demand("a")})
    name = world.fire("go")
    await asyncio.sleep(30)
    world.operator.kill()
    await asyncio.sleep(600)
    world.operator.start()
    ended = (await world.ended(Chain, name)).status.completion_time
    assert 60 <= (ended - world.epoch).total_seconds() < 70
