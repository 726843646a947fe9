"""Pruning waits for the archiver, within bounds. Here the test plays the archiver."""

import asyncio
from datetime import timedelta

import pytest

from runcue.api.builtin import Event
from runcue.api.chain import Chain
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from tests.builders import on_demand
from tests.model.world import NAMESPACE, modelled

NO_HISTORY = {"history": {"succeeded": 0}}


def with_archive(world):
    world.operator.engine.context.archive_url = "s3://archive"
    world.job("load", **NO_HISTORY)
    world.triggers({"nightly": on_demand("load", **NO_HISTORY)})


async def mark(world, kind, name):
    annotations = {"runcue.dev/archived": world.get(kind, name).uid}
    await world.server.patch(kind, NAMESPACE, name, {"metadata": {"annotations": annotations}})


async def one(world, kind):
    return (await world.ended(kind, world.fire("nightly") if kind is Chain else world.run("load"))).name


def losses(world):
    return [raw["message"] for raw in world.server.all(Event) if raw["reason"] == "ArchiveLost"]


def skip_ahead(world, hours):
    world.epoch += timedelta(hours=hours)


@pytest.mark.parametrize("kind", [Chain, Run])
@modelled
async def test_pruning_waits_for_the_copy(world, kind):
    with_archive(world)
    name = await one(world, kind)
    await asyncio.sleep(200)
    assert world.get(kind, name)
    await mark(world, kind, name)
    await world.until(lambda: not world.get(kind, name), within=5)
    assert not losses(world)


@pytest.mark.parametrize(("kind", "definition"), [(Chain, (Trigger, "nightly")), (Run, (Job, "load"))])
@modelled
async def test_past_either_bound_it_prunes_and_reports_the_loss_for_a_day(world, kind, definition):
    def archived():
        return world.get(*definition).status.condition("Archived")

    with_archive(world)
    oldest, *others = [await one(world, kind) for _ in range(11)]
    await asyncio.sleep(200)
    assert [request.name for request in world.all(kind)] == others
    assert archived().status == "False" and oldest in archived().message
    assert losses(world) == [archived().message]

    await world.edit(*definition, history={"succeeded": 0, "failed": 1})  # its own reconciler writes a status
    skip_ahead(world, hours=23)
    await asyncio.sleep(10)
    assert len(world.all(kind)) == 10 and archived().status == "False"
    skip_ahead(world, hours=1)
    await world.until(lambda: not world.all(kind) and archived().status == "True", within=20)
    await world.until(lambda: all(name in losses(world)[-1] for name in others), within=5)


@modelled
async def test_the_runs_of_items_wait_for_the_copy_of_their_chain(world):
    with_archive(world)
    world.triggers({"parts": on_demand({"job": "load", "forEach": {"values": ["a", "b"], "as": "part"}})})
    first = await world.ended(Chain, world.fire("parts"))
    await world.ended(Chain, world.fire("parts"))
    await asyncio.sleep(200)
    assert len(world.all(Run)) == 4
    await mark(world, Chain, first.name)
    await world.until(lambda: len(world.all(Run)) == 2, within=5)


@modelled
async def test_the_run_of_a_step_has_the_requester_of_its_chain(world):
    with_archive(world)
    metadata = {"name": "asked", "annotations": {"runcue.dev/requested-by": "ana"}}
    world.server.add(Chain, NAMESPACE, {"metadata": metadata, "spec": {"trigger": "nightly"}})
    await world.ended(Chain, "asked")
    assert [run.metadata.annotations["runcue.dev/requested-by"] for run in world.all(Run)] == ["ana"]
