from datetime import timedelta

import pytest

from runcue.api.builtin import BatchJob, Event, Pod
from runcue.api.run import Attempt, TaskDefinition
from runcue.api.states import RunState
from runcue.rules.attempts.attempt_state import AttemptFacts, begin_ending, needs_events_of, observe
from runcue.rules.attempts.exits import Outcome
from runcue.rules.attempts.pods import has_exited
from runcue.rules.status_conditions import Why
from tests.builders import NOON, at, metadata, template

TASK = TaskDefinition(
    template=template(), timeout=timedelta(seconds=1000), start_timeout=timedelta(seconds=100)
)
ATTEMPT = Attempt(number=1, batch_job="load-1", state=RunState.STARTING, start_time=NOON)
STOP = Outcome(RunState.STOPPED, Why("StopRequested", "It was stopped."))
RUNNING = {"running": {"startedAt": at(1)}}
SANDBOX = {"type": "PodReadyToStartContainers", "status": "True"}


def exited(code=0, second=50, **more):
    return {
        "terminated": {
            "exitCode": code,
            "reason": "Error" if code else "Completed",
            "startedAt": at(1),
            "finishedAt": at(second),
            **more,
        }
    }


def waiting(reason, message=""):
    return {"waiting": {"reason": reason, "message": message}}


def pod(
    main,
    *,
    injected=None,
    second=None,
    setup=None,
    sidecar=None,
    deleted_at=None,
    probe=None,
    limit=None,
    **status,
):
    containers = {
        name: state for name, state in {"proxy": injected, "main": main, "second": second}.items() if state
    }
    inits = {name: state for name, state in {"setup": setup, "sidecar": sidecar}.items() if state}
    deletion = (
        {"deletionTimestamp": at(deleted_at + 30), "deletionGracePeriodSeconds": 30} if deleted_at else {}
    )
    return Pod.from_wire(
        {
            "metadata": metadata(
                "load-1-x", annotations={"runcue.dev/containers": "main,second"}, **deletion
            ),
            "spec": {
                "nodeName": "node",
                "activeDeadlineSeconds": 1000,
                "volumes": [{"emptyDir": {"sizeLimit": limit}}],
                "containers": [{"name": name, "livenessProbe": probe} for name in containers],
                "initContainers": [
                    {"name": name, "restartPolicy": "Always" if name == "sidecar" else ""} for name in inits
                ],
            },
            "status": {
                "phase": "Running",
                "startTime": NOON,
                "conditions": [SANDBOX],
                "containerStatuses": [
                    {"name": name, "image": "load:9", "state": state} for name, state in containers.items()
                ],
                "initContainerStatuses": [{"name": name, "state": state} for name, state in inits.items()],
                **status,
            },
        }
    )


def unscheduled():
    condition = {"type": "PodScheduled", "status": "False", "message": "Insufficient cpu"}
    return Pod.from_wire(
        {
            "metadata": metadata("load-1-x"),
            "spec": {"containers": [{"name": "main"}]},
            "status": {"conditions": [condition]},
        }
    )


def batch_job(**fields):
    return BatchJob.from_wire({"metadata": metadata("load-1"), **fields})


def event(reason, message, type="Warning", container="main"):
    about = {"involvedObject": {"fieldPath": f"spec.containers{{{container}}}"}}
    return Event.from_wire(
        {"metadata": metadata("e"), "type": type, "reason": reason, "message": message, **about}
    )


def seen(found, second, events=(), attempt=ATTEMPT, task=TASK):
    """As the reconciler does it: Events are read only when the rule asks for them."""
    if isinstance(found, Pod):
        facts = AttemptFacts(batch_job(), found, found if has_exited(found) else None)
    else:
        facts = AttemptFacts(found)
    if needs_events_of(attempt, facts, at(second)):
        facts = AttemptFacts(facts.batch_job, facts.pod, facts.exit, events)
    return observe(attempt, task, facts, at(second))


def disrupted(second):
    return [
        SANDBOX,
        {"type": "DisruptionTarget", "status": "True", "message": "drain", "lastTransitionTime": at(second)},
    ]


EVICTED = [event("Evicted", "Usage of EmptyDir volume exceeds the limit")]
UNHEALTHY = event("Unhealthy", "Liveness probe failed: ")
PROBE = [UNHEALTHY, event("Killing", "Stopping container main", "Normal")]
STUMBLE = [UNHEALTHY, event("Killing", "Stopping container proxy", "Normal", "proxy")]
QUOTA = [event("FailedCreate", 'Error creating: pods "load-1-abcde" is forbidden: exceeded quota: small')]
CASES = {
    # name: what there is, at which second, its Events; then the state (and what it ends as), reason and words
    "no pod yet": (batch_job(), 1, (), "STARTING Starting", "starting"),
    "a full quota": (batch_job(), 9, QUOTA, "STARTING QuotaExceeded", "refused: exceeded quota: small"),
    "a full quota, for too long": (batch_job(), 1000, QUOTA, "STOPPING>TIMEOUT Timeout", "exceeded quota"),
    "queued": (batch_job(spec={"suspend": True}), 9, (), "STARTING Suspended", "Kueue"),
    "no node": (unscheduled(), 999, (), "STARTING Unschedulable", "Insufficient cpu"),
    "no node, for too long": (unscheduled(), 1000, (), "STOPPING>TIMEOUT Timeout", "Insufficient cpu"),
    "a bad image": (pod(waiting("ErrImagePull", "not found")), 99, (), "STARTING ImagePullFailed", "load:9"),
    "a bad image, for too long": (
        pod(waiting("ImagePullBackOff")),
        100,
        (),
        "STOPPING>FAILED ImagePullFailed",
        "startTimeout of 1m40s",
    ),
    "a missing secret": (
        pod(waiting("CreateContainerConfigError", 'secret "db" not found')),
        9,
        (),
        "STARTING ContainerConfigError",
        '"db"',
    ),
    "a missing volume": (
        pod(waiting("ContainerCreating")),
        9,
        [event("FailedMount", "no such secret")],
        "STARTING PodSetupFailed",
        "no such secret",
    ),
    "a long init container": (
        pod(waiting("PodInitializing"), setup=RUNNING),
        500,
        (),
        "STARTING Starting",
        "setup is running",
    ),
    "a bad image after it": (
        pod(waiting("ErrImagePull"), setup=exited(second=500)),
        599,
        (),
        "STARTING ImagePullFailed",
        "",
    ),
    "a second container's bad image": (
        pod(RUNNING, second=waiting("ErrImagePull")),
        100,
        (),
        "STOPPING>FAILED ImagePullFailed",
        "",
    ),
    "running": (pod(RUNNING), 999, (), "RUNNING Running", "is running"),
    "running for too long": (pod(RUNNING), 1000, (), "STOPPING>TIMEOUT Timeout", "timeout of 16m40s"),
    "exit 0, before the phase says so": (pod(exited()), 50, (), "SUCCEEDED Succeeded", ""),
    "exit 3": (pod(exited(3)), 50, (), "FAILED ExitCode", "code 3"),
    "a second container still runs": (
        pod(exited(), second=RUNNING),
        60,
        (),
        "RUNNING Running",
        "second has not",
    ),
    "a second container fails": (
        pod(exited(), second=exited(1)),
        50,
        (),
        "FAILED ExitCode",
        "Container second",
    ),
    "an init container fails": (
        pod(waiting("PodInitializing"), setup=exited(2), phase="Failed"),
        50,
        (),
        "FAILED ExitCode",
        "Container setup",
    ),
    "only an injected one is left": (
        pod(exited(), injected=RUNNING),
        50,
        (),
        "STOPPING>SUCCEEDED Succeeded",
        "",
    ),
    "only a sidecar is left": (pod(exited(), sidecar=RUNNING), 50, (), "RUNNING>SUCCEEDED Succeeded", ""),
    "a sidecar is killed at the end": (pod(exited(), sidecar=exited(137)), 50, (), "SUCCEEDED Succeeded", ""),
    "out of memory": (pod(exited(137, reason="OOMKilled")), 50, (), "FAILED OOMKilled", "out of memory"),
    "a child out of memory, exit 0": (pod(exited(0, reason="OOMKilled")), 50, (), "FAILED OOMKilled", ""),
    "no such program": (
        pod(exited(128, reason="StartError", message="not found in $PATH")),
        50,
        (),
        "FAILED StartError",
        "$PATH",
    ),
    "exit 0 at the deadline": (pod(exited(second=1000)), 1001, (), "TIMEOUT Timeout", ""),
    "exit 0, then held to the deadline": (
        pod(exited(), injected=exited(143, 1001), phase="Failed", reason="DeadlineExceeded"),
        2000,
        (),
        "SUCCEEDED Succeeded",
        "",
    ),
    "being deleted": (pod(RUNNING, deleted_at=40), 41, (), "STOPPING>FAILED PodDeleted", "deleted"),
    "exit 0 when deleted": (pod(exited(), deleted_at=50), 50, (), "FAILED PodDeleted", "deleted"),
    "the same, by a slow clock": (pod(exited(), deleted_at=53), 54, (), "FAILED PodDeleted", "deleted"),
    "deleted well after exit 0": (pod(exited(), deleted_at=90), 99, (), "SUCCEEDED Succeeded", ""),
    "exit 0 when drained": (pod(exited(), conditions=disrupted(49)), 50, (), "FAILED Evicted", "drain"),
    "exit 0 under node pressure": (
        pod(exited(), phase="Failed", reason="Evicted", message="low on memory"),
        50,
        (),
        "FAILED Evicted",
        "low on memory",
    ),
    "refused by its node": (
        pod(waiting(""), phase="Failed", reason="OutOfcpu"),
        5,
        (),
        "FAILED PodFailed",
        "OutOfcpu",
    ),
    "exit 0 over its storage limit": (
        pod(exited(), limit="1Mi", conditions=[]),
        50,
        EVICTED,
        "FAILED Evicted",
        "EmptyDir",
    ),
    "the same, before its Event is in": (
        pod(exited(), limit="1Mi", conditions=[]),
        109,
        (),
        "RUNNING ConfirmingExit",
        "",
    ),
    "no Event came": (pod(exited(), limit="1Mi", conditions=[]), 110, (), "SUCCEEDED Succeeded", ""),
    "Events have expired": (
        pod(exited(), limit="1Mi", conditions=[]),
        9000,
        (),
        "FAILED OutcomeUnknown",
        "expired",
    ),
    "exit 0 of its own, with a limit and a probe": (
        pod(exited(), limit="1Mi", probe={"exec": {}}),
        50,
        (),
        "SUCCEEDED Succeeded",
        "",
    ),
    "exit 0, seen late": (pod(exited(), conditions=[]), 9000, (), "SUCCEEDED Succeeded", ""),
    "exit 0 when its probe failed": (
        pod(exited(), probe={"exec": {}}, conditions=[]),
        50,
        PROBE,
        "FAILED ProbeFailed",
        "Liveness",
    ),
    "the same, beside another container": (
        pod(exited(), second=exited(), probe={"exec": {}}),
        50,
        PROBE,
        "FAILED ProbeFailed",
        "",
    ),
    "exit 0 after a probe that failed once": (
        pod(exited(), probe={"exec": {}}, conditions=[]),
        110,
        STUMBLE,
        "SUCCEEDED Succeeded",
        "",
    ),
    "a pod came and went unseen": (
        batch_job(status={"succeeded": 1}),
        50,
        (),
        "FAILED OutcomeUnknown",
        "vanished",
    ),
    "its batch Job is gone": (None, 50, (), "FAILED OutcomeUnknown", "vanished"),
}


@pytest.mark.parametrize(("found", "second", "events", "expected", "says"), CASES.values(), ids=CASES)
def test_state(found, second, events, expected, says):
    attempt = seen(found, second, events).attempt
    state = f"{attempt.state}>{attempt.ends_as}" if attempt.ends_as else attempt.state
    assert f"{state} {attempt.reason}" == expected
    assert says in attempt.message


@pytest.mark.parametrize(("found", "second", "events"), [case[:3] for case in CASES.values()], ids=CASES)
def test_no_attempt_is_left_without_a_time_limit(found, second, events):
    attempt, look_again_at = seen(found, second, events)
    # A change of state is written, and the write brings another pass.
    assert attempt.state.ended or attempt.ends_as or look_again_at > at(second)


@pytest.mark.parametrize("found", [case[0] for case in CASES.values()], ids=CASES)
def test_a_recorded_stop_stands_whatever_the_pod_does(found):
    attempt = seen(found, 20_000, attempt=begin_ending(ATTEMPT, STOP, at(10))).attempt
    assert (attempt.state, attempt.reason) == ("STOPPED", "StopRequested")


def test_a_stopped_attempt_ends_only_when_nothing_of_it_is_alive():
    stopping = begin_ending(ATTEMPT, STOP, at(10))
    founds = (batch_job(), unscheduled(), pod(RUNNING), pod(exited(), injected=RUNNING), pod(exited()), None)
    assert [seen(found, 60, attempt=stopping).attempt.state for found in founds] == [
        *["STOPPING"] * 4,
        "STOPPED",
        "STOPPED",
    ]
    assert "never confirmed" in seen(pod(RUNNING), 340, attempt=stopping).attempt.message


def test_what_happens_to_a_pod_after_its_exit_was_seen_changes_nothing():
    for later in (pod(exited(), deleted_at=50, conditions=[]), None):
        assert (
            observe(ATTEMPT, TASK, AttemptFacts(None, later, pod(exited())), at(51)).attempt.state
            == "SUCCEEDED"
        )


@pytest.mark.parametrize(("has_pod", "first_look"), [(False, 4), (True, 8)])
def test_an_ordinary_start_costs_no_look_at_events(has_pod, first_look):
    slow = pod(waiting("ContainerCreating"), phase="Pending", conditions=[]) if has_pod else None
    looks = [s for s in range(20) if needs_events_of(ATTEMPT, AttemptFacts(batch_job(), slow), at(s))]
    assert looks[0] == first_look


def test_a_plain_exit_costs_no_look_at_events():
    assert needs_events_of(ATTEMPT, AttemptFacts(batch_job(), pod(exited()), pod(exited())), at(50)) is None


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        ([event("FailedCreatePodSandBox", "no address")], "PodSetupFailed"),
        ([event("DNSConfigForming", "Nameserver limits were exceeded")], "Starting"),
        ([event("FailedToRetrieveImagePullSecret", "the pull may not succeed")], "Starting"),
        ([event("FailedMount", "timed out"), event("Pulling", "Pulling image", "Normal")], "Starting"),
    ],
)
def test_only_a_warning_that_holds_up_a_slow_pod_is_its_cause(events, reason):
    slow = pod(waiting("ContainerCreating"), phase="Pending", conditions=[])
    assert seen(slow, 50, events).attempt.reason == reason


def test_an_init_container_that_is_never_restarted_is_no_sidecar():
    failed = pod(waiting("PodInitializing"), setup=exited(3), phase="Failed")
    never = failed.spec.init_containers[0].replace(restart_policy="Never")
    attempt = seen(failed.replace(spec=failed.spec.replace(init_containers=(never,))), 51).attempt
    assert (attempt.reason, attempt.exit_code) == ("ExitCode", 3)
