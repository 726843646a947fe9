"""A continuous job's state as a person should see it. Its status says RUNNING even while its run fails."""

from runcue.api.continuous_job import NO_BACKOFF, ContinuousJob, ContinuousState
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.rules.continuous.tasks import latest_attempts

_FAILING = (Reason.RETRYING, Reason.BACKING_OFF)


def continuous_state(job: ContinuousJob) -> str:
    """The state in its status, or one of RETRYING, CANNOT_START and BETWEEN_RUNS."""
    status, healthy = job.status, job.status.condition("Healthy")
    if status.state not in (ContinuousState.RUNNING, ContinuousState.WAITING):
        return status.state or "NEW"
    if healthy and healthy.status == "False":
        return "RETRYING" if healthy.reason in _FAILING else "CANNOT_START"
    if status.reason == Reason.MIN_INTERVAL:
        return "RETRYING" if (status.backoff or NO_BACKOFF).consecutive_failures else "BETWEEN_RUNS"
    return status.state


def failing_tasks(run: Run) -> dict[str, int]:
    """For each task that waits for a retry, how many of its attempts have failed in a row."""
    waiting = (attempt for attempt in latest_attempts(run.status.attempts) if attempt.state.failed)
    return {} if run.ended else {attempt.task: attempt.failures_before + 1 for attempt in waiting}
