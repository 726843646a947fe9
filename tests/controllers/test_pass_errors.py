"""Writes that the API server refuses, for a while or for good."""

import asyncio
import itertools

import pytest

from runcue.api.builtin import Event
from runcue.api.chain import Chain
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.kube.errors import ApiError
from tests.builders import conditional, on_demand
from tests.model.node import FOR_EVER, Program
from tests.model.world import modelled

REJECTIONS = [
    ApiError(500, "etcdserver: request is too large"),
    ApiError(
        500, "rpc error: code = ResourceExhausted desc = trying to send message larger than max (3 vs. 2)"
    ),
    ApiError(413, "Request entity too large: limit is 3145728"),
    ApiError(422, "status.state: Unsupported value"),
]


def reject_statuses(world, kind, is_rejected, error=REJECTIONS[0]):
    def admit_status(written, name, status):
        if written is kind and is_rejected(name, status):
            raise error

    world.server.admit_status = admit_status


def deny(world, verb, kind):
    """As a webhook does whose message differs each time. Returns the function that lifts it."""
    requests = itertools.count()

    def before(write):
        if write and write[:2] == (verb, kind):
            raise ApiError(403, f"denied by the policy (request {next(requests)})")

    world.operator.link.before = before
    return lambda: setattr(world.operator.link, "before", lambda write: None)


def warnings(world):
    return [event.reason for event in world.all(Event)]


def running(world):
    return [process for process in world.node.processes if process.ended is None]


@pytest.mark.parametrize("error", REJECTIONS, ids=lambda error: error.message[:12])
@modelled
async def test_a_run_whose_status_is_rejected_fails_and_gives_up_its_pod_and_place(world, error):
    world.node.program_for = lambda process: Program(FOR_EVER)
    world.job("a")
    first, second = world.run("a"), world.run("a")
    reject_statuses(world, Run, lambda name, status: name == first and "definition" in status, error)

    status = (await world.ended(Run, first, within=5)).status
    assert (status.state, status.reason) == ("FAILED", "WriteRejected")
    assert error.message in status.message
    await asyncio.sleep(30)
    assert [process.label("run") for process in running(world)] == [second]
    assert warnings(world) == ["WriteRejected"]


@modelled
async def test_a_run_with_no_room_for_any_status_holds_up_no_other(world):
    world.job("a")
    full, other = world.run("a"), world.run("a")
    reject_statuses(world, Run, lambda name, status: name == full)

    def before(write):
        if write == ("patch", Run, full):
            raise REJECTIONS[0]

    world.operator.link.before = before
    assert (await world.ended(Run, other, within=10)).status.state == "SUCCEEDED"
    assert (world.ran("run"), warnings(world)) == ([other], ["WriteRejected"])


@modelled
async def test_a_chain_whose_status_outgrows_the_limit_fails_and_stops_its_steps(world):
    world.node.program_for = lambda process: Program(5 if process.label("job") == "a" else FOR_EVER)
    world.job("a", "b", "long")
    world.triggers({"go": on_demand("a", "long"), "then": conditional("all", "a", "b")})
    reject_statuses(world, Chain, lambda name, status: len(status.get("steps", ())) > 2)

    status = (await world.ended(Chain, world.fire("go"), within=20)).status
    assert (status.state, status.reason) == ("FAILED", "WriteRejected")
    await asyncio.sleep(30)
    assert running(world) == []
    assert world.get(Trigger, "go").status.last_chain_state == "FAILED"


@modelled
async def test_a_trigger_whose_chain_is_rejected_says_so_until_it_is_accepted(world):
    def admit(kind, body):
        if kind is Chain:
            raise ApiError(422, "spec.scheduledTime: unknown field")

    world.job("a")
    schedule = {"type": "Scheduled", "schedule": "1 12 * * *", "active": True, "actions": [{"job": "a"}]}
    world.create(Trigger, "daily", schedule)
    world.server.admit = admit
    await asyncio.sleep(120)
    status = world.get(Trigger, "daily").status
    assert (status.reason, status.holds("Ready")) == ("WriteRejected", False)

    world.server.admit = lambda kind, body: None
    await asyncio.sleep(15)
    assert (world.ran(), world.get(Trigger, "daily").status.holds("Ready")) == (["a"], True)


@modelled
async def test_a_denied_write_shows_in_the_status_costs_little_and_is_tried_again(world):
    world.job("a")
    await asyncio.sleep(1)
    lift = deny(world, "patch", Run)
    run = world.run("a")
    await asyncio.sleep(5)
    world.writes.clear()
    await asyncio.sleep(100)
    status = world.get(Run, run).status
    assert (status.reason, world.writes, warnings(world)) == ("Refused", [], ["Refused"])
    assert f"refuses to change Run {run}: denied by the policy" in status.message

    lift()
    assert (await world.ended(Run, run, within=15)).status.reason == "Succeeded"


@pytest.mark.parametrize("kind", [Run, Chain, Job])
@modelled
async def test_a_denied_status_leaves_an_event_and_the_work_runs_once(world, kind):
    lift = deny(world, "status", kind)
    world.job("a")
    world.triggers({"go": on_demand("a")})
    chain = world.fire("go")
    await asyncio.sleep(100)
    assert warnings(world) == ["Refused"]
    assert world.operator.engine.client.errors[403] < 50

    lift()
    assert (await world.ended(Chain, chain, within=30)).status.state == "SUCCEEDED"
    await asyncio.sleep(15)
    assert (world.ran(), world.get(Job, "a").status.reason) == (["a"], "Valid")


@modelled
async def test_history_that_may_not_be_pruned_leaves_an_event(world):
    world.job("a", history={"succeeded": 1})
    lift = deny(world, "delete", Run)
    for _ in range(2):
        await world.ended(Run, world.run("a"))
    await asyncio.sleep(900)
    assert (len(world.all(Run)), warnings(world)) == (2, ["Refused"])
    assert {run.status.reason for run in world.all(Run)} == {"Succeeded"}
    lift()
    await world.until(lambda: len(world.all(Run)) == 1, within=15)
