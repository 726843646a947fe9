"""Event triggers, with the real reconcilers on the model."""

import asyncio
import json
import random

import pytest

from runcue.api.builtin import ConfigMap
from runcue.api.chain import Chain
from runcue.api.trigger import Trigger
from runcue.api.trigger_event import TriggerEvent
from tests.model.node import Program
from tests.model.world import NAMESPACE, modelled

EACH = {"job": "load", "forEach": {"events": "subject", "as": "path"}}


def event_trigger(world, action=EACH, **spec):
    world.job("load", maxConcurrentRuns=10)
    world.create(Trigger, "drop", {"type": "Event", "startOnCreation": True, "actions": [action], **spec})


def send(world, *subjects, **spec):
    return [
        world.create(TriggerEvent, "drop-", {"trigger": "drop", "subject": s, "id": s, **spec})
        for s in subjects
    ]


def loaded(world):
    return [process.environment["ARG_PATH"] for process in world.node.processes]


def batches(world):
    return ["".join(event.subject for event in chain.spec.events) for chain in world.all(Chain)]


def status(world):
    return world.get(Trigger, "drop").status


@modelled
async def test_each_event_starts_a_chain_and_a_repeat_is_dropped(world):
    event_trigger(world)
    send(world, "a", "b", "a")
    await asyncio.sleep(20)
    send(world, "b")
    send(world, "b", source="elsewhere")
    await asyncio.sleep(20)
    assert (loaded(world), world.all(TriggerEvent)) == (["a", "b", "b"], [])
    assert world.node.processes[0].environment["RUNCUE_CHAIN_CAUSE"] == "Event"


@pytest.mark.parametrize(
    ("batch", "gaps", "expected"),
    [
        ({"size": 2, "window": "20s"}, [1, 1, 1, 1, 1], ["ab", "cd", "e"]),
        ({"window": "10s"}, [4, 4, 6, 4, 4], ["abc", "de"]),
        ({"quiet": "5s"}, [4, 4, 4, 9, 1], ["abcd", "e"]),
    ],
)
@modelled
async def test_a_batch_closes_by_size_window_or_quiet(world, batch, gaps, expected):
    event_trigger(world, batch=batch, maxConcurrentChains=5)
    for subject, gap in zip("abcde", gaps, strict=True):
        send(world, subject)
        await asyncio.sleep(gap)
    await asyncio.sleep(1.5)
    assert (status(world).reason, status(world).events.batch_time > world.now()) == ("Batching", True)
    await asyncio.sleep(25)
    assert batches(world) == expected


@modelled
async def test_a_batch_closes_early_rather_than_pass_256_kib(world):
    event_trigger(world, batch={"window": "5s"})
    send(world, *"abcde", data="x" * 65_536)
    await asyncio.sleep(20)
    assert batches(world) == ["abc", "de"]


@modelled
async def test_steps_read_the_batch_and_a_retry_gets_the_same(world):
    event_trigger(
        world, {"job": "load", "argumentsFrom": {"sizes": {"events": "data.file.size"}}}, batch={"size": 2}
    )
    world.node.program_for = lambda _: Program(exit_code=1)
    send(world, "a", data='{"file": {"size": 1.10}}')
    send(world, "$(b)", data="plain")
    first = await world.until(lambda: next((chain for chain in world.all(Chain) if chain.ended), None))
    await world.ended(Chain, world.fire("drop", retry={"of": first.name}))
    seen = {(p.environment["ARG_SIZES"], p.environment["RUNCUE_EVENTS"]) for p in world.node.processes}
    assert (len(world.node.processes), seen) == (2, {("[1.10,null]", "/var/run/runcue/events.json")})
    original, retried = (raw["data"]["events.json"] for raw in world.server.all(ConfigMap, NAMESPACE))
    assert original == retried
    assert [(e["specversion"], e["subject"], e["data"]) for e in json.loads(original)] == [
        ("1.0", "a", {"file": {"size": 1.1}}),
        ("1.0", "$(b)", "plain"),
    ]


@modelled
async def test_equal_values_in_a_batch_are_one_item(world):
    event_trigger(world, batch={"size": 3})
    for id, subject in enumerate("aba"):
        send(world, subject, id=str(id))
    await asyncio.sleep(10)
    assert sorted(loaded(world)) == ["a", "b"]


@modelled
async def test_events_wait_while_the_trigger_is_missing_or_off(world):
    (name,) = send(world, "a")
    await asyncio.sleep(5)
    assert world.get(TriggerEvent, name).status.reason == "NotFound"
    event_trigger(world, active=False)
    send(world, "b")
    await asyncio.sleep(5)
    assert (status(world).events.waiting, world.get(TriggerEvent, name).status.reason, loaded(world)) == (
        2,
        "",
        [],
    )
    await world.edit(Trigger, "drop", active=True)
    await asyncio.sleep(15)
    assert loaded(world) == ["a", "b"]


@modelled
async def test_a_restored_event_or_chain_never_fires(world):
    event_trigger(world, active=False)
    (name,) = send(world, "a")
    await asyncio.sleep(5)
    event = dict(world.server.objects[TriggerEvent, NAMESPACE, name])
    await world.edit(Trigger, "drop", active=True)
    chain = await world.until(lambda: next((chain for chain in world.all(Chain) if chain.ended), None))
    backup = {Chain: dict(world.server.objects[Chain, NAMESPACE, chain.name]), TriggerEvent: event}
    event["spec"] = event["spec"] | {"id": "forgotten"}
    await world.delete(Chain, chain.name)
    await asyncio.sleep(5)
    for kind, raw in backup.items():
        kept = ("name", "labels", "annotations", "ownerReferences")
        metadata = {key: value for key, value in raw["metadata"].items() if key in kept}
        world.server.add(kind, NAMESPACE, {"metadata": metadata, "spec": raw["spec"]})
    await asyncio.sleep(10)
    assert [world.all(kind)[0].status.reason for kind in backup] == ["Restored", "Restored"]
    assert (loaded(world), status(world).holds("Healthy")) == (["a"], True)


@modelled
async def test_a_failed_chain_is_trouble_and_is_kept_until_it_is_retried_or_waived(world):
    event_trigger(world, history={"succeeded": 0, "failed": 0})
    world.node.program_for = lambda process: Program(exit_code=int(process.environment["ARG_PATH"] != "c"))
    send(world, *"abc")
    await asyncio.sleep(150)
    assert (batches(world), status(world).events.failed_chains) == (["a", "b"], 2)
    world.node.program_for = lambda _: Program()
    retried, waived = (chain.name for chain in world.all(Chain))
    await world.ended(Chain, world.fire("drop", retry={"of": retried}))
    await asyncio.sleep(3)
    assert waived in status(world).condition("Healthy").message
    world.fire("drop", waiveChain=waived)
    await asyncio.sleep(150)
    assert (world.all(Chain), status(world).holds("Healthy")) == ([], True)


@modelled
async def test_with_too_many_failed_chains_it_starts_no_more(world, monkeypatch):
    monkeypatch.setattr("runcue.rules.triggers.event_driven.MAX_FAILED_BATCHES", 2)
    event_trigger(world)
    world.node.program_for = lambda _: Program(exit_code=1)
    send(world, *"abc")
    await asyncio.sleep(20)
    assert (loaded(world), status(world).reason) == (["a", "b"], "TooManyFailures")
    world.fire("drop", waiveChain=world.all(Chain)[0].name)
    await asyncio.sleep(10)
    assert loaded(world) == ["a", "b", "c"]


@pytest.mark.parametrize("seed", range(3))
@modelled
async def test_each_event_reaches_a_step_once_though_the_operator_keeps_dying(world, seed):
    dice, subjects = random.Random(seed), [str(number) for number in range(25)]
    event_trigger(world, batch={"size": 4, "quiet": "1s"}, maxConcurrentChains=3)
    for count, subject in enumerate(subjects, 1):
        send(world, subject, dice.choice(subjects[:count]))
        await asyncio.sleep(dice.choice([0.001, 0.005, 0.02, 0.3, 2.5]))
        if dice.random() < 0.6:
            world.operator.restart(after=0.01)
    await asyncio.sleep(40)
    assert (sorted(loaded(world)), world.all(TriggerEvent)) == (sorted(subjects), [])


@modelled
async def test_the_operator_keeps_no_data_of_events_that_have_run(world):
    event_trigger(world, batch={"size": 3}, history={"succeeded": 1})
    send(world, *"abcdefghi", data="x" * 60_000)
    await asyncio.sleep(150)
    assert (sorted(loaded(world)), len(world.all(Chain))) == (list("abcdefghi"), 1)
    context = world.operator.engine.context
    assert "x" * 1000 not in repr([vars(context.store), vars(context.plan_indexes)])


@modelled
async def test_a_trigger_of_another_type_no_longer_counts_its_events(world):
    event_trigger(world, active=False)
    (name,) = send(world, "a")
    await world.until(lambda: status(world).events and status(world).events.waiting)
    await world.edit(Trigger, "drop", type="OnDemand", active=None, startOnCreation=None)
    await asyncio.sleep(5)
    assert (status(world).events.waiting, world.get(TriggerEvent, name).status.reason) == (0, "NotFound")
