"""Work that was cut short is never SUCCEEDED. Every program here exits 0 on SIGTERM."""

from contextlib import closing

import pytest

from e2e.harness.manifests import UNTIL_SIGTERM, container, job, overfilling_job, template, unhealthy_job
from e2e.harness.objects import (
    exit_code_of,
    has_ended,
    holds,
    is_dead,
    message_of,
    name_of,
    outcome_of,
    state_of,
)
from e2e.harness.recorder import Recorder
from e2e.harness.scenarios import scenario


@scenario
def runs(shared):
    stubborn = template(container("echo started; sleep 3600"), terminationGracePeriodSeconds=4)
    jobs = [
        job("timed-out", UNTIL_SIGTERM, timeout="12s", maxRetries=2, retryDelay="0s"),
        job("stopped", UNTIL_SIGTERM, maxRetries=2, retryDelay="0s"),
        *(job(name, UNTIL_SIGTERM) for name in ("deleted", "force-deleted", "evicted", "batch-job-deleted")),
        job("stubborn", template=stubborn),
        overfilling_job("overfilled"),
        unhealthy_job("unhealthy"),
    ]
    shared.apply(*jobs)
    return {name: shared.run(name) for name in map(name_of, jobs)}


def exit_code_seen(namespace, run):
    namespace.pods.position(lambda pod: exit_code_of(pod) is not None, run=run)
    (pod,) = namespace.pods.seen(run=run)
    return exit_code_of(pod)


def test_a_stopped_run_is_stopped_keeps_its_log_and_is_not_retried(shared, runs):
    run = runs["stopped"]
    shared.started(run)

    shared.stop("Run", run)

    ended = shared.ended("Run", run)
    assert outcome_of(ended) == ("STOPPED", "StopRequested")
    assert [holds(ended, condition) for condition in ("Finished", "Ready", "Stalled")] == [True, False, True]
    assert exit_code_seen(shared, run) == 0
    assert shared.log(run) == "started\nterminated\n"


def test_a_deleted_pod_is_a_failure(shared, runs):
    run = runs["deleted"]

    shared.delete("Pod", shared.started(run))

    assert outcome_of(shared.ended("Run", run)) == ("FAILED", "PodDeleted")
    assert exit_code_seen(shared, run) == 0


def test_a_force_deleted_pod_is_a_failure(shared, runs):
    run = runs["force-deleted"]

    shared.delete("Pod", shared.started(run), gracePeriodSeconds=0)

    assert outcome_of(shared.ended("Run", run)) in [("FAILED", "PodDeleted"), ("FAILED", "OutcomeUnknown")]
    assert len(shared.pods.seen(run=run)) == 1


def test_a_deleted_batch_job_is_a_failure_and_is_not_made_again(shared, runs):
    run = runs["batch-job-deleted"]
    shared.started(run)

    shared.delete("batch/Job", name_of(shared.list("batch/Job", run=run)[0]))

    assert state_of(shared.ended("Run", run)) == "FAILED"
    assert len(shared.batch_jobs.seen(run=run)) == 1


def test_a_pod_evicted_through_the_api_is_a_failure(shared, runs):
    run = runs["evicted"]
    pod = shared.started(run)

    eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod}}
    shared.api.send("POST", shared.path("Pod", pod) + "/eviction", eviction)

    assert outcome_of(shared.ended("Run", run)) == ("FAILED", "Evicted")
    assert exit_code_seen(shared, run) == 0


def test_a_run_is_stopping_until_a_program_that_ignores_sigterm_is_dead(shared, runs):
    run = runs["stubborn"]
    pod = shared.started(run)

    with closing(Recorder(shared.api, shared.name, "Run")) as history:
        shared.stop("Run", run)

        assert state_of(shared.ended("Run", run)) == "STOPPED"
        assert is_dead(shared.get("Pod", pod))
        assert exit_code_seen(shared, run) == 137
        history.position(has_ended, job="stubborn")
        states = [state_of(found) for _, found in history.events() if name_of(found) == run]
    assert states[-2:] == ["STOPPING", "STOPPED"]


@pytest.mark.parametrize(
    ("name", "reason", "cause", "exit_codes"),
    [
        # An eviction ignores the pod's grace period, so a busy node may report a kill instead of the exit.
        ("overfilled", "Evicted", "scratch", (0, 137)),
        ("unhealthy", "ProbeFailed", "liveness", (0,)),
    ],
)
def test_a_program_that_the_kubelet_ends_is_a_failure(shared, runs, name, reason, cause, exit_codes):
    ended = shared.ended("Run", runs[name])

    assert outcome_of(ended) == ("FAILED", reason)
    assert cause in message_of(ended).lower()
    assert exit_code_seen(shared, runs[name]) in exit_codes


def test_a_run_that_times_out_keeps_its_log_and_is_not_retried(shared, runs):
    run = runs["timed-out"]
    ended = shared.ended("Run", run)
    assert outcome_of(ended) == ("TIMEOUT", "Timeout")
    assert "12s" in message_of(ended)
    if not had_got_going(shared, ended):  # a busy node can take longer than that to start it, or to say so
        shared.time_out(run := shared.run("timed-out", timeout="1h"))
        assert outcome_of(shared.ended("Run", run)) == ("TIMEOUT", "Timeout")

    assert exit_code_seen(shared, run) == 0
    assert shared.log(run) == "started\nterminated\n"


def had_got_going(namespace, run):
    return "runningSince" in run["status"]["attempts"][0] and exit_code_seen(namespace, name_of(run)) == 0
