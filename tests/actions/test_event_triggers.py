"""`why`, `status`, `retry` and `waive` on Event triggers."""

import asyncio

import pytest

from runcue.actions.retry import chain_to_retry, prepare
from runcue.actions.waive import require_waivable, waive_chain
from runcue.api.chain import Chain
from runcue.api.times import format_instant
from runcue.api.trigger import Trigger
from runcue.errors import UserError
from runcue.queries.facts import facts_of
from tests.actions.test_why import diagnosis_of
from tests.actions.test_why_slots import here, needing_attention
from tests.controllers.events.test_event_triggers import event_trigger, send
from tests.model.node import Program
from tests.model.world import modelled


@modelled
async def test_why_says_how_many_events_wait_and_until_when(world):
    event_trigger(world, batch={"size": 10})
    await asyncio.sleep(3)
    assert await diagnosis_of(world, Trigger, "drop") == (
        "trigger/drop: It has no chain yet, and no event is waiting for it.",
        [],
    )
    send(world, "a", "b")
    await asyncio.sleep(5)
    closes = format_instant(world.get(Trigger, "drop").status.events.batch_time)
    assert f"2 events: the batch closes at {closes}" in (await diagnosis_of(world, Trigger, "drop"))[0]
    await world.edit(Trigger, "drop", active=False)
    await asyncio.sleep(3)
    lines, commands = await diagnosis_of(world, Trigger, "drop")
    assert ("2 events since" in lines, commands) == (True, ["runcue activate drop"])
    assert "until it is switched on" in facts_of(world.get(Trigger, "drop"))["Events"]


@modelled
async def test_a_failed_batch_stays_in_sight_until_it_is_waived(world):
    event_trigger(world)
    world.node.program_for = lambda process: Program(
        exit_code=3 * (process.environment["ARG_PATH"] == "bad.csv")
    )
    send(world, "bad.csv")
    await asyncio.sleep(10)
    send(world, "good.csv")
    await asyncio.sleep(10)
    failed, good = world.all(Chain)
    lines, commands = await diagnosis_of(world, Trigger, "drop")
    assert "For 1 event: bad.csv. FAILED" in lines
    assert commands[1:] == [f"runcue {verb} chain/{failed.name}" for verb in ("retry", "waive")]
    assert await needing_attention(world) == [failed.name]
    preview = await prepare(here(world), await chain_to_retry(here(world), "drop"), (), (), {})
    assert [run.item for run in preview.simulation.steps[0].runs] == ["bad.csv"]

    await require_waivable(here(world), failed)
    await world.ended(Chain, (await waive_chain(here(world), failed)).name)
    await asyncio.sleep(3)
    assert await needing_attention(world) == []
    assert "have been waived" in (await diagnosis_of(world, Chain, failed.name))[0]
    for chain in (failed, good):
        with pytest.raises(UserError, match="has not failed, or its events have been waived"):
            await require_waivable(here(world), chain)
