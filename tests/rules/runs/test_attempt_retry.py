from datetime import timedelta

import pytest

from runcue.api.run import Attempt, Definition
from runcue.api.states import RunState
from runcue.rules.attempts.exits import Outcome
from runcue.rules.runs.attempt_retry import decide_retry
from runcue.rules.status_conditions import Why
from tests.builders import NOON, at

DEFINITION = Definition(tasks=(), max_retries=3, retry_delay=timedelta(seconds=10))
STOP = Outcome(RunState.STOPPED, Why("StopRequested", ""))


def attempts(states):
    return [
        Attempt(number=number, batch_job="b", state=state, start_time=NOON, completion_time=NOON)
        for number, state in enumerate(states.split(), 1)
    ]


@pytest.mark.parametrize(
    ("states", "second", "stop", "state", "starts", "wakes"),
    [
        ("", 0, None, "STARTING", 1, None),
        ("", 0, STOP, "STOPPED", None, None),
        ("FAILED", 9, None, "WAITING", None, 10),
        ("FAILED", 10, None, "STARTING", 2, None),
        ("FAILED FAILED", 10, None, "WAITING", None, 20),
        ("FAILED FAILED FAILED", 10, None, "WAITING", None, 40),
        ("FAILED FAILED FAILED FAILED", 999, None, "FAILED", None, None),
        ("FAILED", 0, STOP, "STOPPED", None, None),
        ("FAILED SUCCEEDED", 0, STOP, "SUCCEEDED", None, None),
        ("FAILED RUNNING", 0, None, "RUNNING", None, None),
        ("TIMEOUT", 999, None, "TIMEOUT", None, None),
        ("STOPPED", 999, None, "STOPPED", None, None),
    ],
)
def test_retries(states, second, stop, state, starts, wakes):
    decision = decide_retry(DEFINITION, attempts(states), stop, at(second))
    assert (decision.state, decision.start, decision.wake_at) == (
        state,
        ("",) if starts else (),
        wakes and at(wakes),
    )


@pytest.mark.parametrize(
    ("reason", "code", "state"),
    [("ExitCode", 137, "FAILED"), ("ExitCode", 1, "WAITING"), ("Evicted", 137, "WAITING")],
)
def test_a_listed_exit_code_is_not_retried_unless_the_pod_was_interrupted(reason, code, state):
    failed = attempts("FAILED")[0].replace(reason=reason, exit_code=code)
    definition = DEFINITION.replace(no_retry_on_exit_codes=(137,))
    assert decide_retry(definition, [failed], None, NOON).state == state
