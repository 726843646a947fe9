"""`why`, `retry`, `backfill` and `waive` on the slot records and waits that the real reconcilers write."""

import asyncio
from datetime import timedelta

import pytest

from runcue.actions import backfill, waive
from runcue.actions.backfill_slots import slots_to_fill
from runcue.actions.lookup import find_any
from runcue.actions.namespace import Namespace
from runcue.actions.overview import overview_of
from runcue.actions.retry import chain_to_retry
from runcue.actions.why import why
from runcue.api.chain import Chain
from runcue.api.job import Job
from runcue.api.times import format_instant
from runcue.api.trigger import Trigger
from runcue.errors import UserError
from runcue.kube.errors import ApiError
from runcue.queries.trouble import trouble_of
from tests.actions.test_why import diagnosis_of
from tests.builders import NOON, template
from tests.model.node import FOR_EVER, Program
from tests.model.world import NAMESPACE, modelled


def minute(number):
    return NOON + timedelta(minutes=number)


def at(number):
    return format_instant(minute(number))


def here(world):
    return Namespace(world.server, NAMESPACE)


def every_minute(job, **spec):
    return {"type": "Scheduled", "schedule": "* * * * *", "active": True, "actions": [{"job": job}], **spec}


async def loads(world, failing=(), until=3, **spec):
    """A job that takes its minute from the slot, and fails in the given minutes."""
    world.job("load", argumentsFrom={"minute": {"scheduledTime": "%M"}})
    world.create(Trigger, "loads", every_minute("load", **spec))
    world.node.program_for = lambda process: Program(
        exit_code=3 * (process.label("job") == "load" and world.now().minute in failing)
    )
    await asyncio.sleep(60 * until + 20)


def chain_for(world, number, trigger="loads"):
    (chain,) = (
        c for c in world.all(Chain) if (c.spec.trigger, c.spec.scheduled_time) == (trigger, minute(number))
    )
    return chain


async def needing_attention(world):
    return [chain.name for chain in (await overview_of(here(world))).chains_needing_attention(world.now())]


@modelled
async def test_a_failed_slot_stays_in_sight_after_a_later_slot_succeeds(world):
    await loads(world, failing=[2])
    failed = chain_for(world, 2)
    assert at(2) in trouble_of(world.get(Trigger, "loads"))
    assert await needing_attention(world) == [failed.name]
    for named in ((Trigger, "loads"), (Job, "load")):
        lines, commands = await diagnosis_of(world, *named)
        assert "exited with code 3" in lines
        assert commands[1:] == [f"runcue retry chain/{failed.name}", f"runcue waive loads --from {at(2)}"]


@modelled
async def test_a_retry_of_one_slot_leaves_the_other_in_trouble(world):
    await loads(world, failing=[1, 2])
    older, newer = chain_for(world, 1), chain_for(world, 2)
    assert await needing_attention(world) == [newer.name, older.name]
    await world.ended(Chain, world.fire("loads", retry={"of": older.name}))
    await asyncio.sleep(3)
    assert await needing_attention(world) == [newer.name]
    assert (await chain_to_retry(here(world), "loads")).name == newer.name
    assert f"runcue retry chain/{newer.name}" in (await diagnosis_of(world, Trigger, "loads"))[1]


@modelled
async def test_a_pruned_failure_is_still_known_and_its_name_is_explained(world):
    await loads(world, failing=[1], until=1, history={"failed": 0, "succeeded": 0})
    name = chain_for(world, 1).name
    await world.until(lambda: world.get(Chain, name) is None)
    assert (await diagnosis_of(world, Trigger, "loads"))[1][:2] == [
        f"runcue backfill loads --from {at(1)} --to {at(1)}",
        f"runcue waive loads --from {at(1)}",
    ]
    with pytest.raises(UserError, match=f"may have been pruned. Its slot, {at(1)}, is now: failed") as raised:
        await find_any(here(world), name)
    assert "Did you mean" not in str(raised.value)


@modelled
async def test_a_backfill_goes_by_the_record_once_the_chains_are_pruned(world):
    await loads(world, failing=[2], until=7, history={"failed": 0, "succeeded": 0})
    assert all(chain.spec.scheduled_time > minute(3) for chain in world.all(Chain))

    async def marks(arguments, rerun=False):
        trigger = world.get(Trigger, "loads")
        slots = await slots_to_fill(
            here(world), trigger, minute(-1), minute(3), arguments, rerun=rerun, now=world.now()
        )
        del slots[1]  # the trigger was created at that very time
        return ["no record" if slot.has_no_record else slot.skipped_because for slot in slots]

    assert await marks({}) == ["no record", "succeeded", "", "succeeded"]
    assert await marks({}, rerun=True) == ["no record", "", "", ""]
    assert await marks({"table": "orders"}) == ["", "", "", ""]


@modelled
async def test_a_waiver_ends_the_trouble_and_leaves_successes_alone(world):
    await loads(world, failing=[2])
    prepared = await waive.prepare(
        here(world), world.get(Trigger, "loads"), minute(1), minute(60), world.now()
    )
    assert [(span.first, span.slots) for span in prepared.waived] == [(minute(2), 1)]
    waiver = await world.ended(Chain, (await waive.waive(here(world), prepared)).name)
    await asyncio.sleep(3)
    assert (trouble_of(world.get(Trigger, "loads")), await needing_attention(world)) == ("", [])
    for named in ((Trigger, "loads"), (Chain, waiver.name), (Chain, chain_for(world, 2).name)):
        assert not any("retry" in command for command in (await diagnosis_of(world, *named))[1])


@pytest.mark.parametrize("limit", ["maxConcurrentChains", "maxConcurrentRuns"])
@modelled
async def test_behind_a_backfill_it_names_the_backfill_and_not_its_chains(world, limit):
    world.node.program_for = lambda process: Program(FOR_EVER)
    world.job("load", maxConcurrentRuns=4 if limit == "maxConcurrentRuns" else 50)
    chains = 4 if limit == "maxConcurrentChains" else 50
    world.create(Trigger, "loads", every_minute("load", maxConcurrentChains=chains, missedSlots="All"))
    await asyncio.sleep(2)
    times = [minute(-number) for number in range(20, 0, -1)]
    await backfill.start(here(world), world.get(Trigger, "loads"), times, {}, "loads-b", parallel=4)
    await asyncio.sleep(70)
    lines, commands = await diagnosis_of(world, Trigger, "loads")
    assert "backfill loads-b: It holds 4 places" in lines
    assert (len(lines.splitlines()) < 8, commands) == (True, ["runcue backfill loads-b --stop"])
    assert (await diagnosis_of(world, Chain, chain_for(world, -1).name))[1] == [
        "runcue backfill loads-b --follow"
    ]


def add_books(world, namespace=NAMESPACE):
    world.server.add(Job, namespace, {"metadata": {"name": "close"}, "spec": {"template": template()}})
    spec = every_minute(
        "close", schedule="*/3 * * * *", waitFor=[{"trigger": "loads", "namespace": NAMESPACE}]
    )
    world.server.add(
        Trigger, namespace, {"metadata": {"name": "books"}, "spec": spec | {"deadline": {"after": "10s"}}}
    )


@modelled
async def test_a_wait_leads_into_the_upstream_failure(world):
    add_books(world)
    await loads(world, failing=[2])
    failed = chain_for(world, 2)
    for named in ((Trigger, "books"), (Job, "close"), (Chain, chain_for(world, 3, "books").name)):
        lines, commands = await diagnosis_of(world, *named)
        assert ("missing: 1 failed" in lines, "exited with code 3" in lines) == (True, True)
        assert commands[1:] == [
            f"runcue retry chain/{failed.name}",
            f"runcue waive loads --from {at(2)}",
            f"runcue fire books --scheduled-time {at(3)} --ignore-upstream",
        ]
    assert "It is late." in (await diagnosis_of(world, Trigger, "books"))[0]


@modelled
async def test_a_wait_for_a_trigger_that_was_off_suggests_the_switch_and_a_backfill(world):
    add_books(world)
    await loads(world, until=1)
    await world.edit(Trigger, "loads", active=False)
    await asyncio.sleep(120)
    assert (await diagnosis_of(world, Trigger, "books"))[1][:2] == [
        "runcue activate loads",
        f"runcue backfill loads --from {at(2)} --to {at(3)}",
    ]


@pytest.mark.parametrize("may_read", [True, False])
@modelled
async def test_a_wait_leads_into_another_namespace_as_far_as_ones_rights_go(world, may_read):
    add_books(world, "finance")
    await loads(world, failing=[2], sharedWith=["finance"])
    finance, get = Namespace(world.server, "finance"), world.server.get

    async def only_finance(kind, namespace, name):
        if (kind, namespace) == (Trigger, NAMESPACE):
            raise ApiError(403, "cannot get triggers")
        return await get(kind, namespace, name)

    world.server.get = get if may_read else only_finance
    diagnosis = await why(finance, await finance.get(Trigger, "books"), world.now())
    commands = [" ".join(suggestion.words) for suggestion in diagnosis.suggestions]
    assert f"namespace {NAMESPACE}: trigger/loads" in [each.subject for each in diagnosis.observations]
    first = f"retry chain/{chain_for(world, 2).name}" if may_read else "why trigger/loads"
    assert f"runcue {first} -n {NAMESPACE}" in commands
    assert commands[-1] == f"runcue fire books --scheduled-time {at(3)} --ignore-upstream"


@modelled
async def test_many_failed_slots_lead_to_one_cause_and_one_backfill(world):
    await loads(world, failing=range(1, 6), until=5)
    lines, commands = await diagnosis_of(world, Trigger, "loads")
    assert lines.count("exited with code 3") == 1
    assert commands[2:] == [
        f"runcue {verb} loads --from {at(1)} --to {at(5)}" for verb in ("backfill", "waive")
    ]
