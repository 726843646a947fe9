"""Reading logs: the end of a failed pod's, and the outputs of a job with `outputs: Log`."""

import asyncio

from runcue.api.run import Run
from runcue.kube.errors import ApiError
from tests.model.node import Program
from tests.model.world import modelled


def printing(outputs):
    return lambda process: Program(log=f"{process.environment['RUNCUE_OUTPUTS_PREFIX']} {outputs}\n")


@modelled
async def test_logs_that_never_come_delay_no_other_run(world):
    world.server.log_tail = lambda *_: asyncio.sleep(3600)
    world.node.program_for = lambda process: Program(exit_code=int(process.label("job") == "bad"))
    world.job("bad", "good", maxConcurrentRuns=100)
    failing = [world.run("bad") for _ in range(80)]
    await world.until(lambda: sum(process.ended is not None for process in world.node.processes) == 80)

    await world.ended(Run, world.run("good"), within=3)

    assert not any(world.get(Run, name).ended for name in failing)
    await asyncio.sleep(16)
    assert {world.get(Run, name).status.reason for name in failing} == {"ExitCode"}


@modelled
async def test_outputs_are_read_once_the_node_answers_again(world):
    whole_log = world.server.whole_log

    async def flaky(*arguments):
        if asyncio.get_running_loop().time() < 60:
            raise ApiError(500, "dial tcp: connection refused")
        return await whole_log(*arguments)

    world.server.whole_log, world.node.program_for = flaky, printing('{"rows": 3}')
    world.job("a", outputs="Log")
    run = await world.ended(Run, world.run("a"))
    assert (run.status.state, run.status.outputs, world.ran()) == ("SUCCEEDED", {"rows": "3"}, ["a"])


@modelled
async def test_a_log_that_stays_unreadable_fails_the_attempt(world):
    async def refuse(*_):
        raise ApiError(500, "dial tcp: connection refused")

    world.server.whole_log = refuse
    world.job("a", outputs="Log")
    status = (await world.ended(Run, world.run("a"))).status
    assert (status.state, status.reason) == ("FAILED", "MissingOutput")
    assert "could not be read: dial tcp: connection refused" in status.message


@modelled
async def test_the_prefix_of_an_earlier_attempt_does_not_count(world):
    world.node.program_for = lambda process: (
        printing("{}")(world.node.processes[0]) if len(world.node.processes) > 1 else Program()
    )
    world.job("a", outputs="Log", maxRetries=1)
    run = await world.ended(Run, world.run("a"))
    assert [attempt.reason for attempt in run.status.attempts] == ["MissingOutput"] * 2
