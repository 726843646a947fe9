import asyncio

import pytest

from runcue.api.builtin import Event
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from tests.builders import on_demand, template
from tests.model.node import FOR_EVER, Program
from tests.model.world import modelled


def reports(world):
    return [raw for raw in world.server.all(Event) if raw["reason"] == "WorkDeleted"]


async def two_chains(world):
    world.node.program_for = lambda process: Program(FOR_EVER)
    world.job("a")
    world.triggers({"go": on_demand("a")})
    chains = world.fire("go"), world.fire("go")
    await asyncio.sleep(5)
    return chains


@pytest.mark.parametrize("slow_watch", [Trigger, Chain])
@pytest.mark.parametrize("propagation", ["Background", "Foreground"])
@modelled
async def test_replacing_a_trigger_leaves_one_event_on_the_new_one(world, slow_watch, propagation):
    running, waiting = await two_chains(world)
    world.operator.link.watch_delay = lambda kind: 10 if kind is slow_watch else 0.01
    await world.delete(Trigger, "go", propagation)
    await world.until(lambda: not world.get(Trigger, "go"))
    world.triggers({"go": on_demand("a")})
    await asyncio.sleep(60)

    [event] = reports(world)
    assert (event["type"], event["involvedObject"]["uid"]) == ("Warning", world.get(Trigger, "go").uid)
    assert event["message"] == (
        f"Trigger go was deleted and created again, which ended 2 unfinished chains: {running} and {waiting}."
    )


@modelled
async def test_deleting_a_job_or_a_continuous_job_names_its_runs(world):
    world.node.program_for = lambda process: Program(FOR_EVER)
    world.job("a")
    world.create(ContinuousJob, "stream", {"tasks": [{"name": "only", "template": template()}]})
    world.run("a")
    await asyncio.sleep(5)
    run_of = {run.spec.target.name: run.name for run in world.all(Run)}
    await world.delete(Job, "a")
    await world.delete(ContinuousJob, "stream")
    await asyncio.sleep(60)
    assert sorted(event["message"] for event in reports(world)) == [
        f"ContinuousJob stream was deleted, which ended 1 unfinished run: {run_of['stream']}.",
        f"Job a was deleted, which ended 1 unfinished run: {run_of['a']}.",
    ]
    assert len(world.operator.engine.deleted_work.of_the_last_hour()) == 2
    await asyncio.sleep(3600)
    assert world.operator.engine.deleted_work.of_the_last_hour() == []


@modelled
async def test_deleting_a_chain_or_an_idle_trigger_is_not_reported(world):
    running, waiting = await two_chains(world)
    await world.delete(Chain, running)
    await world.edit(Chain, waiting, stop=True)
    await world.ended(Chain, waiting)
    await asyncio.sleep(5)
    await world.delete(Trigger, "go")
    await asyncio.sleep(60)
    assert reports(world) == []
