"""A new leader works while it lists the definitions. Here that takes long, and its watches of them lag."""

import asyncio

from runcue.api.chain import Chain
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from tests.builders import conditional
from tests.daemon.test_leadership import with_a_standby
from tests.model.world import NAMESPACE, modelled

HOURLY = {"type": "Scheduled", "schedule": "1 * * * *", "active": True, "actions": [{"job": "a"}]}


async def with_a_slow_standby(world, lagging=(Job, Trigger, Crawler), list_seconds=100):
    standby = await with_a_standby(world)
    standby.link.list_delay = lambda kind: list_seconds if kind in (Job, Trigger, Crawler) else 0
    standby.link.watch_delay = lambda kind: 3000 if kind in lagging else 0.01
    return standby


@modelled
async def test_a_slot_fires_on_time_while_the_definitions_are_listed(world):
    world.job("a")
    world.create(Trigger, "hourly", HOURLY)
    await with_a_slow_standby(world)
    await asyncio.sleep(25)
    await world.operator.stop()
    await world.until(world.ran, within=5)


@modelled
async def test_a_slot_whose_chain_is_gone_does_not_fire_again(world):
    world.job("a")
    world.create(Trigger, "hourly", HOURLY)
    await with_a_slow_standby(world, lagging=[Trigger, Chain], list_seconds=3000)
    await world.until(world.ran)
    await asyncio.sleep(10)
    await world.delete(Chain, world.all(Chain)[0].name)
    await asyncio.sleep(1)
    await world.operator.stop()
    await asyncio.sleep(400)
    assert world.ran() == ["a"]


@modelled
async def test_a_job_that_only_the_last_leader_has_seen_is_not_called_missing(world):
    await with_a_slow_standby(world, lagging=[Job])
    world.job("a")
    world.create(Trigger, "hourly", HOURLY)
    await asyncio.sleep(15)
    await world.operator.stop()
    await asyncio.sleep(5)
    assert world.get(Trigger, "hourly").status.holds("Ready")


@modelled
async def test_history_is_not_pruned_by_an_outdated_limit(world):
    world.job("a", history={"succeeded": 1})
    await with_a_slow_standby(world)
    await world.edit(Job, "a", history={"succeeded": 10})
    names = [world.run("a") for _ in range(3)]
    await asyncio.sleep(100)
    await world.operator.stop()
    await asyncio.sleep(2)
    await world.server.patch(Run, NAMESPACE, names[0], {"metadata": {"labels": {"seen": "yes"}}})
    await asyncio.sleep(400)
    assert len(world.all(Run)) == 3


@modelled
async def test_a_standby_whose_watch_had_a_gap_lists_before_it_acts(world):
    world.job("a", "b")
    world.create(Trigger, "hourly", HOURLY)
    world.triggers({"then": conditional("all", "a", "b")})
    standby = await with_a_slow_standby(world, lagging=[])
    standby.link.expire_watch(Trigger, 10)
    await world.delete(Trigger, "then")
    await asyncio.sleep(20)
    await world.operator.stop()
    await asyncio.sleep(400)
    assert world.ran() == ["a"]


@modelled
async def test_a_standby_that_has_only_just_become_ready_does_not_list_again_first(world):
    """As in a rolling upgrade."""
    await asyncio.sleep(1)
    standby = world.add_operator("second")
    standby.start()
    standby.link.list_delay = lambda kind: 100 if kind in (Job, Trigger, Crawler) else 0
    await asyncio.sleep(3)
    await world.operator.stop()
    world.job("a")
    await world.until(lambda: world.get(Job, "a").status.holds("Ready"), within=5)
