"""How the operator keeps a trigger's file watcher, on the model."""

import asyncio
import json

from runcue.api.builtin import RoleBinding
from runcue.api.continuous_job import ContinuousJob
from runcue.api.file_source import SOURCE_VARIABLE
from runcue.api.trigger import Trigger
from tests.model.node import FOR_EVER, Program
from tests.model.world import NAMESPACE, modelled


def watching(world, path="/drop", **spec):
    world.node.program_for = lambda process: Program(FOR_EVER)
    source = {"files": {"path": path}}
    world.create(Trigger, "drop", {"type": "Event", "source": source, "actions": [{"job": "load"}], **spec})


def watched(world):
    alive = (process for process in world.node.processes if process.ended is None)
    return [json.loads(process.environment[SOURCE_VARIABLE])["path"] for process in alive]


def health(world):
    return world.get(Trigger, "drop").status.condition("Healthy")


@modelled
async def test_the_watcher_follows_its_trigger(world):
    world.job("load")
    watching(world)
    for change, paths in (
        ({}, []),
        ({"active": True}, ["/drop"]),
        ({"active": False}, ["/drop"]),
        ({"source": {"files": {"path": "/other"}}}, ["/other"]),
        ({"source": None}, []),
    ):
        await world.edit(Trigger, "drop", **change)
        await asyncio.sleep(60)
        assert (watched(world), health(world).status) == (paths, "True")
        if paths:
            assert {body["roleRef"]["name"] for body in world.server.all(RoleBinding)} == {"runcue-watcher"}
    assert world.all(ContinuousJob) == []
    assert not any(process.beside for process in world.node.processes)


@modelled
async def test_an_idle_watcher_causes_no_writes(world):
    world.job("load")
    watching(world, startOnCreation=True)
    await asyncio.sleep(600)
    world.writes.clear()
    await asyncio.sleep(3600)
    assert (world.writes, len(world.node.processes)) == ([], 1)


@modelled
async def test_a_failing_watcher_is_the_triggers_trouble_until_it_has_recovered(world):
    world.job("load")
    watching(world, startOnCreation=True)
    world.node.program_for = lambda process: Program(exit_code=1)

    async def log_tail(*_):
        await asyncio.sleep(3)
        return "Watching /drop for trigger drop.\nerror: /drop: it is gone.\n"

    world.server.log_tail = log_tail
    messages = set()

    def note(kind, change, body):
        conditions = body.get("status", {}).get("conditions", ()) if kind is Trigger else ()
        messages.update(each["message"] for each in conditions if each["reason"] == "WatcherFailing")

    world.server.watchers.append(note)
    await asyncio.sleep(100)
    assert (health(world).reason, health(world).status) == ("WatcherFailing", "False")
    assert [message.partition(", has ")[2] for message in messages] == ["failed: /drop: it is gone."]
    world.node.program_for = lambda process: Program(FOR_EVER)
    await world.until(lambda: health(world).status == "True", every=5)


@modelled
async def test_a_replaced_trigger_takes_over_a_watcher_that_was_left_behind(world):
    world.job("load")
    watching(world, startOnCreation=True)
    await asyncio.sleep(30)
    (watcher,) = world.all(ContinuousJob)
    await world.server.patch(ContinuousJob, NAMESPACE, watcher.name, {"metadata": {"ownerReferences": None}})
    await world.delete(Trigger, "drop")
    watching(world, startOnCreation=True)
    await asyncio.sleep(60)
    (watcher,) = world.all(ContinuousJob)
    assert watcher.is_owned_by(world.get(Trigger, "drop"))
    assert watched(world) == ["/drop"]
