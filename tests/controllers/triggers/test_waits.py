"""Triggers that wait for each other, with the real reconcilers on the model."""

import asyncio

import pytest

from runcue.api.chain import Chain
from runcue.api.job import Job
from runcue.api.trigger import Trigger
from runcue.rules.chains import start
from tests.builders import at, template
from tests.controllers.triggers.test_slots import (
    backfill,
    condition,
    fail_at,
    outcomes,
    ran,
    scheduled,
    settled,
    slot,
    until_second,
)
from tests.model.node import Program
from tests.model.world import NAMESPACE, modelled


def pipelines(world, **close):
    scheduled(world, "load")
    scheduled(world, "close", "@every 1m", waitFor=[{"trigger": "load"}], **close)


def chain_of(world, trigger, second):
    return next(
        c for c in world.all(Chain) if (c.spec.trigger, c.spec.scheduled_time) == (trigger, at(second))
    )


@modelled
async def test_it_starts_once_as_soon_as_the_last_needed_slot_has_succeeded(world):
    pipelines(world)
    world.node.program_for = lambda _: Program(seconds=8)
    await until_second(world, 65)
    waiting = chain_of(world, "close", 60).status
    assert (waiting.state, waiting.reason) == ("WAITING", "WaitingForUpstream")
    assert waiting.message == f"Waiting for the slot of {slot(60)} of trigger load."
    assert condition(world, "close", "Healthy") is True
    assert world.get(Trigger, "load").status.missed_slots == "All"
    await until_second(world, 79)
    gap = chain_of(world, "close", 60).status.start_time - chain_of(world, "load", 60).status.completion_time
    assert (ran(world, "close"), 0 <= gap.total_seconds() < 0.5) == ([slot(60)], True)


@pytest.mark.parametrize("repair", ["retry", "waive", "backfill", "ignore"])
@modelled
async def test_an_upstream_failure_holds_it_until_it_is_repaired(world, repair):
    pipelines(world)
    fail_at(world, 40)
    await until_second(world, 70)
    assert f"The slot of {slot(40)} of load has failed." in chain_of(world, "close", 60).status.message
    assert (ran(world, "close"), condition(world, "close", "Healthy")) == ([], "UpstreamBlocked")
    fail_at(world)
    repairs = {
        "retry": lambda: world.fire("load", retry={"of": chain_of(world, "load", 40).name}),
        "waive": lambda: world.fire("load", waive={"from": slot(40)}),
        "backfill": lambda: backfill(world, "load", 40),
        "ignore": lambda: world.fire("close", scheduledTime=slot(60), ignoreUpstream=True),
    }
    repairs[repair]()
    await until_second(world, 85)
    assert (ran(world, "close"), condition(world, "close", "Healthy")) == ([slot(60)], True)
    assert all(chain.ended for chain in world.all(Chain))


@modelled
async def test_a_chain_that_waits_for_hours_is_not_polled(world, monkeypatch):
    scheduled(world, "load", "@daily")
    scheduled(world, "close", "@daily", waitFor=[{"trigger": "load"}], deadline={"at": "08:00"})
    chain = world.fire("close", scheduledTime=slot(-12 * 3600))
    await until_second(world, 60)
    waits_of, asked = start.waits_of, []
    monkeypatch.setattr(start, "waits_of", lambda *facts: asked.append(facts) or waits_of(*facts))
    world.writes.clear()
    await until_second(world, 2 * 3600)
    assert (world.get(Chain, chain).status.reason, asked, world.writes) == ("WaitingForUpstream", [], [])
    await settled(world, world.fire("load", waive={"from": slot(-12 * 3600)}))
    assert asked


@modelled
async def test_a_rerun_upstream_holds_it_again(world):
    scheduled(world, "load", maxConcurrentChains=3)
    scheduled(world, "close", "@every 1m", waitFor=[{"trigger": "load"}])
    await until_second(world, 55)
    world.node.program_for = lambda p: Program(
        seconds=15 if p.environment["RUNCUE_SCHEDULED_TIME"] == slot(20) else 1
    )
    rerun = world.fire("load", scheduledTime=slot(20))
    await until_second(world, 78)
    assert chain_of(world, "close", 60).status.start_time >= world.get(Chain, rerun).status.completion_time


@pytest.mark.parametrize(
    ("policy", "first_day", "skipped"), [("All", "WaitingForUpstream", 0), ("Latest", "SlotsSkipped", 1)]
)
@modelled
async def test_a_later_slot_whose_inputs_are_ready_goes_first(world, policy, first_day, skipped):
    pipelines(world, missedSlots=policy)
    fail_at(world, 40)
    await until_second(world, 135)
    assert (ran(world, "close"), chain_of(world, "close", 60).status.reason) == ([slot(120)], first_day)
    assert world.get(Trigger, "close").status.skipped_slots == skipped
    assert outcomes(world, "close", 60, 120) == [None, "Succeeded"]


@modelled
async def test_a_slot_that_comes_while_the_upstream_is_off_is_trouble_from_then_on(world):
    scheduled(world, "load")
    scheduled(world, "close", "@every 1m", waitFor=[{"trigger": "load", "offset": "20s"}])
    await until_second(world, 70)
    await world.edit(Trigger, "load", active=False)
    await until_second(world, 78)
    assert condition(world, "close", "Healthy") is True
    await until_second(world, 83)
    assert condition(world, "close", "Healthy") == "UpstreamBlocked"
    assert "will not fire by itself" in chain_of(world, "close", 60).status.message


@modelled
async def test_a_waiting_slot_does_not_start_while_its_own_trigger_is_off(world):
    pipelines(world)
    fail_at(world, 40)
    await until_second(world, 65)
    await world.edit(Trigger, "close", active=False)
    await settled(world, world.fire("load", waive={"from": slot(40)}))
    assert (ran(world, "close"), chain_of(world, "close", 60).status.reason) == ([], "SwitchedOff")
    await world.edit(Trigger, "close", active=True)
    await asyncio.sleep(5)
    assert ran(world, "close") == [slot(60)]


@modelled
async def test_a_trigger_that_waits_for_itself_keeps_its_slots_in_order(world):
    scheduled(world, "load", waitFor=[{"trigger": "load"}], maxConcurrentChains=5)
    fail_at(world, 40)
    await until_second(world, 90)
    assert ran(world, "load") == [slot(20), slot(40)]
    fail_at(world)
    await settled(world, backfill(world, "load", -80, -60, -40, 40)[-1])
    await until_second(world, 119)
    assert [s for s in ran(world, "load")[2:] if s < slot(0)] == list(map(slot, [-80, -60, -40]))
    assert [s for s in ran(world, "load")[2:] if s > slot(0)] == list(map(slot, [40, 60, 80, 100]))
    assert max(len(process.beside) for process in world.node.processes) <= 1


@modelled
async def test_another_namespace_must_share_its_trigger(world):
    scheduled(world, "load")
    world.server.add(Job, "finance", {"metadata": {"name": "close"}, "spec": {"template": template()}})
    spec = {
        "type": "Scheduled",
        "schedule": "@every 1m",
        "startOnCreation": True,
        "actions": [{"job": "close"}],
    }
    spec["waitFor"] = [{"trigger": "load", "namespace": NAMESPACE}]
    world.server.add(Trigger, "finance", {"metadata": {"name": "close"}, "spec": spec})

    def close():
        return Trigger.from_wire(world.server.objects[Trigger, "finance", "close"]).status

    await until_second(world, 70)
    assert (close().holds("Ready"), ran(world, "close")) == (False, [])
    assert world.get(Trigger, "load").status.missed_slots == "Latest"
    await world.edit(Trigger, "load", sharedWith=["finance"])
    await until_second(world, 78)
    assert (close().holds("Ready"), close().holds("Healthy"), ran(world, "close")) == (True, True, [slot(60)])


@modelled
async def test_triggers_that_wait_for_each_other_are_stalled_until_one_wait_goes(world):
    for name, other in ("ab", "bc", "ca"):
        scheduled(world, name, "@daily", waitFor=[{"trigger": other}])
    await asyncio.sleep(3)
    assert [world.get(Trigger, name).status.holds("Stalled") for name in "abc"] == [True] * 3
    await world.edit(Trigger, "a", waitFor=None)
    await asyncio.sleep(3)
    assert [world.get(Trigger, name).status.holds("Ready") for name in "abc"] == [True] * 3
