"""What the engine records before it stops, what it reads again, and what it forgets."""

import asyncio

import pytest

from runcue.api.builtin import BatchJob, Pod
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.kube.errors import ApiError
from tests.builders import template
from tests.model.node import FOR_EVER, Program
from tests.model.world import NAMESPACE, modelled


def burst_on_a_slow_server(world, count=100):
    world.node.program_for = lambda process: Program(FOR_EVER)
    world.operator.link.latency = lambda: 0.4
    world.job("a", maxConcurrentRuns=1000)
    schedule = {"type": "Scheduled", "schedule": "1 12 * * *", "active": True, "actions": [{"job": "a"}]}
    for number in range(count):
        world.create(Trigger, f"t{number}", schedule)


def unrecorded_batch_jobs(world):
    recorded = {a["batchJob"] for run in world.server.all(Run) for a in run["status"].get("attempts", ())}
    return {raw["metadata"]["name"] for raw in world.server.all(BatchJob)} - recorded


@modelled
async def test_a_clean_stop_under_load_records_all_that_it_has_started(world):
    burst_on_a_slow_server(world, 60)
    await world.until(lambda: len(unrecorded_batch_jobs(world)) > 20)
    await world.operator.stop()
    assert unrecorded_batch_jobs(world) == set()
    steps = {step.run for chain in world.all(Chain) for step in chain.status.steps}
    assert steps == {run.name for run in world.all(Run)}


@modelled
async def test_a_clean_stop_records_a_batch_job_whose_creation_got_no_reply(world):
    def lose_the_reply(write):
        if write and write.kind is BatchJob:
            raise ApiError(0, "no answer in time")

    world.operator.link.after = lose_the_reply
    world.job("a")
    world.run("a")
    await world.until(lambda: unrecorded_batch_jobs(world), every=0.01)
    await world.operator.stop()
    assert unrecorded_batch_jobs(world) == set()


@modelled
async def test_a_stop_does_not_wait_for_ever_for_the_api_server(world):
    def fail(write):
        if write and write.verb == "status":
            raise ApiError(500, "etcd is away")

    world.job("a")
    world.run("a")
    await world.until(lambda: unrecorded_batch_jobs(world), every=0.01)
    world.operator.link.before = fail
    async with asyncio.timeout(25):
        await world.operator.stop()


@modelled
async def test_under_load_an_attempt_is_recorded_after_ten_seconds_and_a_turn_at_the_server(world):
    burst_on_a_slow_server(world)
    await asyncio.sleep(60)
    seconds_unrecorded = {}
    for _ in range(70):
        for name in unrecorded_batch_jobs(world):
            seconds_unrecorded[name] = seconds_unrecorded.get(name, 0) + 1
        await asyncio.sleep(1)
    assert len(seconds_unrecorded) == 100
    assert 10 <= max(seconds_unrecorded.values()) <= 18


@modelled
async def test_a_failed_write_costs_one_read(world):
    world.job("a", maxConcurrentRuns=30)
    await asyncio.sleep(1)
    failed, requests = set(), world.operator.engine.client.requests
    requests.clear()

    def fail_once(write):
        if write and write[:2] == ("create", BatchJob) and write.name not in failed:
            failed.add(write.name)
            raise ApiError(500, "etcd is away")

    world.operator.link.before = fail_once
    for _ in range(30):
        world.run("a")
    await world.until(lambda: len(world.ran()) == 30)
    assert requests["get"] == 30 + 30  # each request also reads its job once


@modelled
async def test_relists_of_one_kind_do_not_put_off_the_resync_of_the_others(world):
    world.job("a")
    await asyncio.sleep(1)
    del world.server.objects[Job, NAMESPACE, "a"]  # and no watch tells
    for _ in range(6):
        world.operator.link.expire_watch(Pod, 1)
        await asyncio.sleep(55)
    assert world.operator.engine.context.store.all(Job) == []


@pytest.mark.parametrize("slow_watch", [Run, Pod])
@modelled
async def test_a_standby_forgets_the_exits_of_attempts_that_are_on_record(world, slow_watch):
    world.node.program_for = lambda process: (
        Program(exit_code=1) if process.label("task") == "a" else Program(FOR_EVER)
    )
    await asyncio.sleep(1)
    standby = world.add_operator("second")
    standby.start()
    standby.link.watch_delay = lambda kind: 60 if kind is slow_watch else 0.01
    tasks = [{"name": name, "template": template()} for name in "ab"]
    backoff = {"taskDelay": "1s", "maxDelay": "1s"}
    world.create(ContinuousJob, "stream", {"tasks": tasks, "taskRetryMode": "OnFailure", "backoff": backoff})
    await world.until(lambda: len(world.ran()) > 20)
    world.node.program_for = lambda process: Program(FOR_EVER)
    await asyncio.sleep(130)
    assert [len(operator.engine.context.first_exits) for operator in world.operators] == [0, 0]
