"""Objects that a newer CRD has let in. The model's server checks no schema, so any field gets in."""

import asyncio

import pytest

from runcue.api.builtin import Event
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from tests.builders import conditional, on_demand, template
from tests.model.node import FOR_EVER, Program
from tests.model.world import NAMESPACE, modelled

# A restart shows that nothing depends on having seen the object while it was readable.
with_and_without_a_restart = pytest.mark.parametrize("restart", [False, True], ids=["same", "restarted"])


async def make_unreadable(world, kind, name, restart=False, **spec):
    await world.edit(kind, name, **(spec or {"fromTheFuture": 1}))
    if restart:
        world.operator.restart()
    await asyncio.sleep(30)


def status_of(world, kind, name):
    return world.server.objects[kind, NAMESPACE, name]["status"]


def is_ready(world, kind, name):
    return world.get(kind, name).status.holds("Ready")


@with_and_without_a_restart
@modelled
async def test_a_continuous_job_goes_on_running_and_recovers(world, restart):
    world.node.program_for = lambda process: Program(FOR_EVER)
    world.create(ContinuousJob, "stream", {"tasks": [{"name": "only", "template": template()}]})
    await world.until(world.ran)

    await make_unreadable(world, ContinuousJob, "stream", restart)
    status = status_of(world, ContinuousJob, "stream")
    assert (status["reason"], status["observedGeneration"]) == ("Unreadable", 2)
    assert "spec.fromTheFuture" in status["message"]
    assert [run.status.state for run in world.all(Run)] == ["RUNNING"]
    assert [event.reason for event in world.all(Event)] == ["Unreadable"]
    await world.until(lambda: world.all(Run)[0].status.was_healthy, within=3600, every=10)
    world.writes.clear()
    await asyncio.sleep(700)
    assert world.writes == []

    await world.edit(ContinuousJob, "stream", fromTheFuture=None)
    await world.until(lambda: is_ready(world, ContinuousJob, "stream"), within=2)
    assert [process.ended for process in world.node.processes] == [None]


@with_and_without_a_restart
@pytest.mark.parametrize("spec", [{"fromTheFuture": 1}, {"type": "Weekly"}], ids=["field", "type"])
@modelled
async def test_history_is_not_pruned_and_a_running_chain_finishes(world, restart, spec):
    world.job("a", "b")
    world.triggers({"go": on_demand("a"), "then": conditional("all", "a", "b")})
    await world.edit(Trigger, "go", history={"succeeded": 30})
    for _ in range(11):
        await world.ended(Chain, world.fire("go"))
    world.node.program_for = lambda process: Program(20)
    running = world.fire("go")
    await asyncio.sleep(5)

    await make_unreadable(world, Trigger, "go", restart, **spec)
    assert (await world.ended(Chain, running)).status.state == "SUCCEEDED"
    await asyncio.sleep(900)
    assert len(world.all(Chain)) == 12


@with_and_without_a_restart
@pytest.mark.parametrize(
    ("kind", "name", "spec", "undo"),
    [
        (Trigger, "go", {"fromTheFuture": 1}, {"fromTheFuture": None}),
        (Trigger, "then", {"fromTheFuture": 1}, {"fromTheFuture": None}),
        (
            Trigger,
            "then",
            {"when": {"all": None, "soon": 1}},
            {"when": {"all": [{"job": "a"}], "soon": None}},
        ),
        (Job, "b", {"maxRetries": "many"}, {"maxRetries": None}),
    ],
)
@modelled
async def test_no_chain_is_planned_without_a_part_of_its_pipeline(world, restart, kind, name, spec, undo):
    world.job("a", "b")
    world.triggers({"go": on_demand("a"), "then": conditional("all", "a", "b")})
    await make_unreadable(world, kind, name, restart, **spec)
    chain, stopped = world.fire("go"), world.fire("go")
    await asyncio.sleep(30)
    status = world.get(Chain, chain).status
    assert (status.reason, world.ran()) == ("Unreadable", [])
    assert f"{kind.kind} {name}" in status.message
    await world.edit(Chain, stopped, stop=True)
    assert (await world.ended(Chain, stopped, within=15)).status.state == "STOPPED"

    await world.edit(kind, name, **undo)
    assert (await world.ended(Chain, chain, within=30)).status.state == "SUCCEEDED"
    assert world.ran() == ["a", "b"]
    assert is_ready(world, kind, name)


@modelled
async def test_other_pipelines_go_on(world):
    world.job("a", "b", "c")
    world.triggers({"go": on_demand("a"), "other": conditional("all", "b", "c")})
    await make_unreadable(world, Trigger, "other")
    assert (await world.ended(Chain, world.fire("go"), within=10)).status.state == "SUCCEEDED"


@with_and_without_a_restart
@modelled
async def test_an_unreadable_run_keeps_its_place_and_its_pod(world, restart):
    world.node.program_for = lambda process: Program(100)
    world.job("a")
    first = world.run("a")
    await asyncio.sleep(5)
    await make_unreadable(world, Run, first, restart)
    second = world.run("a")
    await asyncio.sleep(30)
    assert (status_of(world, Run, first)["reason"], status_of(world, Run, first)["state"]) == (
        "Unreadable",
        "RUNNING",
    )
    assert status_of(world, Run, second)["reason"] == "Queued"

    await world.edit(Run, first, fromTheFuture=None)
    assert [(await world.ended(Run, run)).status.state for run in (first, second)] == 2 * ["SUCCEEDED"]
    assert world.ran() == ["a", "a"]


@pytest.mark.parametrize("how", ["restart", "resync"])
@modelled
async def test_it_recovers_without_an_edit(world, how):
    """A newer operator reads the same version. So does this one, once an older CRD prunes the field."""
    world.job("a")
    await make_unreadable(world, Job, "a")
    run = world.run("a")
    await asyncio.sleep(5)
    assert world.get(Run, run).status.reason == "Unreadable"

    del world.server.objects[Job, NAMESPACE, "a"]["spec"]["fromTheFuture"]
    if how == "restart":
        world.operator.restart()
    assert (await world.ended(Run, run)).status.state == "SUCCEEDED"
    assert is_ready(world, Job, "a")


@modelled
async def test_deleting_an_unreadable_object_is_noticed(world):
    world.create(Trigger, "odd", {"type": "Weekly", "when": {}})
    world.job("a")
    world.triggers({"go": on_demand("a")})
    chain = world.fire("go")
    await asyncio.sleep(5)
    assert world.ran() == []
    await world.delete(Trigger, "odd")
    assert (await world.ended(Chain, chain, within=20)).status.state == "SUCCEEDED"
