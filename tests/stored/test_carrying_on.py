"""Today's code loads what an earlier release stored, and carries on from it."""

import asyncio
from pathlib import Path

import pytest
import yaml

from runcue.api.builtin import BatchJob, Pod
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.kinds import ALL_KINDS
from runcue.api.run import Run
from runcue.api.table import Table
from runcue.api.times import format_instant
from runcue.api.trigger import Trigger
from tests.model.node import Program
from tests.model.server import instant, merged
from tests.model.world import modelled

KINDS = {(kind.api_version, kind.kind): kind for kind in (*ALL_KINDS, BatchJob, Pod)}
SAMPLES = {
    file.stem: yaml.load(file.read_text(), yaml.CSafeLoader)
    for file in sorted(Path(__file__).with_name("v1").glob("*.yaml"))
}


def objects_of(sample):
    return [(KINDS[raw["apiVersion"], raw["kind"]], raw) for raw in SAMPLES[sample]["objects"]]


async def restore(world, sample):
    """Starts the operator on the sample, at the time when that was taken."""
    world.operator.kill()
    await asyncio.sleep((instant(SAMPLES[sample]["takenAt"]) - world.now()).total_seconds())
    objects = objects_of(sample)
    with_pods = {raw["metadata"]["ownerReferences"][0]["uid"] for kind, raw in objects if kind is Pod}
    for kind, raw in objects:
        awaits_its_pod = kind is BatchJob and raw["metadata"]["uid"] not in with_pods
        world.server.store(kind, raw, "ADDED" if awaits_its_pod else "MODIFIED")
    world.operator.start()


def let_the_running_pod_succeed(world):
    (pod,) = [pod for pod in world.server.all(Pod) if pod["status"]["phase"] == "Running"]
    (main,) = pod["status"]["containerStatuses"]
    end = main["state"]["running"] | {"exitCode": 0, "finishedAt": format_instant(world.now())}
    world.server.store(
        Pod, merged(pod, {"status": {"containerStatuses": [main | {"state": {"terminated": end}}]}})
    )


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_in(inner, (*path, key))
    else:
        yield path


def test_there_is_a_sample_of_every_kind():
    assert {kind for sample in SAMPLES for kind, _ in objects_of(sample)} == set(KINDS.values())


@pytest.mark.parametrize("sample", SAMPLES)
def test_no_field_is_dropped_and_no_status_is_read_another_way(sample):
    for kind, raw in objects_of(sample):
        loaded = kind.from_wire(raw)
        if kind in ALL_KINDS:
            kept = loaded.model_dump(mode="json", by_alias=True, exclude_unset=True)
            assert set(paths_in(kept["spec"])) == set(paths_in(raw["spec"]))
            assert kept["status"] == raw["status"]


@modelled
async def test_a_running_chain_goes_on_with_its_outputs_and_the_waiting_one_follows(world):
    await restore(world, "running-chain")
    running, waiting = world.all(Chain)
    await asyncio.sleep(30)
    assert world.ran() == []

    let_the_running_pod_succeed(world)

    assert (await world.ended(Chain, running.name)).status.state == "SUCCEEDED"
    publish = world.node.processes[0]
    assert (publish.environment["ARG_ROWS"], publish.environment["ARG_REGION"]) == ("42", "eu")
    await world.ended(Chain, waiting.name)
    assert world.ran()[:3] == ["publish", "extract", "load"]


@modelled
async def test_a_run_between_retries_waits_out_its_delay_and_makes_its_second_attempt(world):
    await restore(world, "between-retries")
    await asyncio.sleep(270)
    assert world.ran() == []

    run = await world.ended(Run, world.all(Run)[0].name, within=30)

    assert [attempt.state for attempt in run.status.attempts] == ["FAILED", "SUCCEEDED"]
    (process,) = world.node.processes
    assert (process.environment["RUNCUE_ATTEMPT"], process.environment["ARG_TABLE"]) == ("2", "orders")


@modelled
async def test_an_attempt_that_was_never_recorded_is_found_and_not_made_again(world):
    await restore(world, "unrecorded-attempt")
    (run,) = world.all(Run)
    assert not run.status.attempts

    assert (await world.ended(Run, run.name)).status.state == "SUCCEEDED"
    assert (world.ran(), len(world.all(BatchJob))) == (["load"], 1)


@modelled
async def test_a_continuous_job_waits_out_its_backoff_and_goes_on_doubling_it(world):
    world.node.program_for = lambda process: Program(exit_code=1)
    await restore(world, "backing-off")
    stored = world.get(ContinuousJob, "ingest").status.backoff

    await world.until(world.ran)
    assert 0 <= (world.now() - stored.next_run_time).total_seconds() < 2
    await asyncio.sleep(30)

    backoff = world.get(ContinuousJob, "ingest").status.backoff
    assert (backoff.consecutive_failures, backoff.delay) == (
        stored.consecutive_failures + 1,
        2 * stored.delay,
    )


@modelled
async def test_a_trigger_fires_the_slots_that_it_missed_and_not_the_one_that_it_fired(world):
    await restore(world, "missed-slots")
    await asyncio.sleep(120)

    slots = [process.environment["RUNCUE_SCHEDULED_TIME"] for process in world.node.processes]
    assert slots == [f"2027-01-04T{hour}:00:00Z" for hour in (14, 15, 16)]
    assert world.get(Trigger, "hourly").status.skipped_slots == 0


@modelled
async def test_a_crawl_ends_and_its_table_is_left_alone(world):
    await restore(world, "catalogue")
    tables = world.all(Table)
    await asyncio.sleep(30)

    let_the_running_pod_succeed(world)

    assert (await world.ended(Run, world.all(Run)[0].name)).status.state == "SUCCEEDED"
    assert (world.ran(), world.all(Table)) == ([], tables)


@modelled
async def test_a_pool_keeps_its_holder_and_its_queue(world):
    await restore(world, "full-pool")
    await asyncio.sleep(60)
    assert not world.ran()
    let_the_running_pod_succeed(world)
    await world.until(lambda: world.ran() == ["extract"], within=5)
