"""Two replicas on one Lease. The times are virtual, so they are exact."""

import asyncio
import itertools
from unittest import mock

import pytest

from runcue.api.builtin import Lease
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.controllers.templates import reconcile_template
from runcue.kube.errors import ApiError
from runcue.rules.status_conditions import Why
from tests.model.node import FOR_EVER, Program
from tests.model.world import modelled


async def with_a_standby(world):
    await asyncio.sleep(1)
    standby = world.add_operator("second")
    standby.start()
    await asyncio.sleep(30)
    assert world.leader is world.operator
    return standby


@pytest.mark.parametrize("moment", [0, 0.7, 1.4, 2.1])
@pytest.mark.parametrize(("how", "within"), [("kill", 20), ("stop", 3)])
@modelled
async def test_the_standby_takes_over(world, how, within, moment):
    world.job("a")
    await with_a_standby(world)
    await asyncio.sleep(moment)
    await world.operator.stop() if how == "stop" else world.operator.kill()
    world.run("a")
    await world.until(world.ran, within)


@modelled
async def test_a_leader_that_is_cut_off_stops_before_another_begins(world):
    standby = await with_a_standby(world)
    world.operator.link.severed_until = asyncio.get_running_loop().time() + 60
    seen = []
    for _ in range(900):
        seen.append([operator.engine.election.may_write() for operator in (world.operator, standby)])
        await asyncio.sleep(0.1)
    phases = [(phase, len(list(ticks))) for phase, ticks in itertools.groupby(seen)]
    assert [phase for phase, _ in phases] == [[True, False], [False, False], [False, True]]
    assert phases[1][1] >= 50, "too little time for writes that are on their way to land"


@modelled
async def test_deleting_the_lease_makes_no_second_leader(world):
    standby = await with_a_standby(world)
    del world.server.objects[Lease, "runcue", "runcue"]
    for _ in range(600):
        assert not standby.leads
        await asyncio.sleep(0.1)
    assert world.operator.leads


@modelled
async def test_a_new_leader_does_not_decide_on_what_its_watches_have_yet_to_bring(world):
    world.node.program_for = lambda process: Program(FOR_EVER)
    world.job("a")
    standby = await with_a_standby(world)
    standby.link.watch_delay = lambda kind: 60
    world.run("a")
    await world.until(world.ran)
    await world.operator.stop()
    later = world.run("a")
    standby.engine.context.ingest(Run, world.server.objects[Run, "data", later])
    await asyncio.sleep(10)
    assert (world.get(Run, later).status.reason, world.ran()) == ("Queued", ["a"])


@modelled
async def test_all_requests_wait_as_long_as_the_server_asks(world):
    world.job("a", maxConcurrentRuns=5)
    await asyncio.sleep(1)
    refusals = [ApiError(429, "slow down", retry_after=7)]

    def refuse_once(write):
        if write and refusals:
            raise refusals.pop()

    world.operator.link.before = refuse_once
    world.run("a")
    await world.until(lambda: not refusals, every=0.01)
    world.run("a")
    await asyncio.sleep(6.5)
    assert [write for write in world.writes if write.kind is Run] == []
    await asyncio.sleep(2)
    assert world.ran() == ["a", "a"]


@modelled
async def test_events_that_are_left_when_it_may_no_longer_write_are_dropped(world):
    world.job("a")
    await asyncio.sleep(1)
    engine = world.operator.engine
    await engine.client.drain(seconds=0)
    engine.context.events.post(world.get(Job, "a"), Why("Late", ""), warning=False)
    await asyncio.sleep(1)
    engine.client.reopen()
    world.run("a")
    await world.until(world.ran, within=5)


@modelled
async def test_a_new_leader_does_new_work_before_the_passes_of_idle_objects(world):
    world.job(*(f"idle-{number}" for number in range(200)))
    standby = await with_a_standby(world)
    await world.operator.stop()
    world.job("new")
    waiting_when_written = []

    def note(write):
        if write:
            waiting_when_written.append((write.name, standby.engine.queue.depths()["Job"]))

    async def slow_pass(context, job):
        await asyncio.sleep(0.1)
        await reconcile_template(context, job)

    standby.link.before = note
    with mock.patch("runcue.daemon.queues.reconcile_template", slow_pass):
        await world.until(lambda: world.get(Job, "new").status.holds("Ready"))
    [(name, waiting)] = waiting_when_written
    assert name == "new" and waiting > 150
