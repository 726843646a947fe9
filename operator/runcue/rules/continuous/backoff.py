"""How long a ContinuousJob waits before its next run."""

from datetime import datetime, timedelta

from runcue.api.continuous_job import (
    NO_BACKOFF,
    Backoff,
    BackoffStatus,
    ContinuousJobSpec,
    ContinuousJobStatus,
)
from runcue.api.run import Run
from runcue.api.states import RunState
from runcue.rules.runs.attempt_retry import doubled


def delay_before_next_run(failures: int, backoff: Backoff) -> timedelta:
    """No wait up to the threshold; after it, doubling up to the cap."""
    beyond = failures - backoff.failure_threshold
    return doubled(backoff.initial_delay, beyond - 1, backoff.max_delay) if beyond > 0 else timedelta()


def after_run(before: BackoffStatus, run: Run, backoff: Backoff) -> BackoffStatus:
    """A success or a healthy period resets the count of failures. A stopped run is not a failure."""
    if run.status.was_healthy or run.status.state == RunState.SUCCEEDED:
        before = NO_BACKOFF
    if run.status.state != RunState.FAILED or run.status.completion_time is None:
        return before
    failures = before.consecutive_failures + 1
    delay = delay_before_next_run(failures, backoff)
    next_run_time = run.status.completion_time + delay if delay else None
    return BackoffStatus(consecutive_failures=failures, delay=delay, next_run_time=next_run_time)


def with_settings(backoff: Backoff, status: BackoffStatus) -> BackoffStatus:
    """Applies edited backoff settings to a wait that has already begun."""
    if status.next_run_time is None:
        return status
    delay = delay_before_next_run(status.consecutive_failures, backoff)
    return status.replace(delay=delay, next_run_time=status.next_run_time - status.delay + delay)


def next_run_time(spec: ContinuousJobSpec, status: ContinuousJobStatus, now: datetime) -> datetime:
    interval_ends = status.last_start_time + spec.min_interval if status.last_start_time else now
    backoff = status.backoff or NO_BACKOFF
    return max(interval_ends, backoff.next_run_time or interval_ends)
