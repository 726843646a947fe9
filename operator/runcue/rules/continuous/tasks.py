"""What a ContinuousJob's run does next, given the attempts of its tasks."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from runcue.api.continuous_job import TaskRetryMode
from runcue.api.reasons import Reason
from runcue.api.run import Attempt, Definition, RunStatus, TaskPolicy
from runcue.api.states import RunState
from runcue.api.times import format_instant
from runcue.rules.attempts.exits import Outcome
from runcue.rules.attempts.startup import STARTING
from runcue.rules.runs.attempt_retry import doubled
from runcue.rules.runs.decision import RetryDecision
from runcue.rules.status_conditions import Why
from runcue.text import count_of

SINGLE_TASK_RETRIES = 3
ATTEMPTS_KEPT = 5


def latest_attempts(attempts: Iterable[Attempt]) -> list[Attempt]:
    return list({attempt.task: attempt for attempt in attempts}.values())


def trimmed(attempts: Sequence[Attempt]) -> tuple[Attempt, ...]:
    newest = {attempt.task: attempt.number for attempt in attempts}
    return tuple(attempt for attempt in attempts if newest[attempt.task] - attempt.number < ATTEMPTS_KEPT)


def _healthy_at(attempt: Attempt, policy: TaskPolicy) -> datetime | None:
    return attempt.running_since and attempt.running_since + policy.healthy_after


def _has_lasted(attempt: Attempt, policy: TaskPolicy, now: datetime) -> bool:
    healthy_at = _healthy_at(attempt, policy)
    return healthy_at is not None and healthy_at <= (attempt.completion_time or now)


def failures_in_a_row(failed: Attempt, policy: TaskPolicy, now: datetime) -> int:
    return 1 if _has_lasted(failed, policy, now) else failed.failures_before + 1


def is_retrying(attempt: Attempt, policy: TaskPolicy, now: datetime) -> bool:
    """For a task's latest attempt. A retry that has lasted healthyAfter counts as healthy again."""
    not_yet_healthy = (
        not attempt.state.ended and attempt.failures_before and not _has_lasted(attempt, policy, now)
    )
    return bool(attempt.state.failed or attempt.ends_as == RunState.FAILED or not_yet_healthy)


def cannot_start(attempt: Attempt) -> bool:
    return attempt.state == RunState.STARTING and attempt.reason != Reason.STARTING


def retry_time(failed: Attempt, policy: TaskPolicy, now: datetime) -> datetime:
    delay = doubled(policy.task_delay, failures_in_a_row(failed, policy, now) - 1, policy.max_delay)
    return (failed.completion_time or now) + delay


def next_healthy_time(attempts: Iterable[Attempt], policy: TaskPolicy, now: datetime) -> datetime | None:
    """When the next running attempt will have lasted healthyAfter, which changes things without any event."""
    times = (_healthy_at(attempt, policy) for attempt in attempts if not attempt.state.ended)
    return min((time for time in times if time and time > now), default=None)


def has_been_healthy(definition: Definition, attempts: Sequence[Attempt], now: datetime) -> bool:
    """Whether all tasks have gone healthyAfter without a failure, as far as their latest attempts show."""
    latest = latest_attempts(attempts)
    starts = [attempt.running_since for attempt in latest if attempt.running_since]
    if definition.continuous is None or len(starts) < len(definition.tasks):
        return False
    failures = [attempt.completion_time or now for attempt in latest if attempt.state.failed]
    return min([now, *failures]) - max(starts) >= definition.continuous.healthy_after


def why_of_task(attempt: Attempt) -> Why:
    retry = f", attempt {attempt.number}" if attempt.number > 1 else ""
    return Why(attempt.reason, f"Task {attempt.task}{retry}: {attempt.message}")


def _why_it_fails(
    definition: Definition, policy: TaskPolicy, latest: list[Attempt], now: datetime
) -> Why | None:
    failed = [attempt for attempt in latest if attempt.state.failed]
    if not failed:
        return None
    if policy.retry_mode == TaskRetryMode.NEVER:
        gives_up = True
    elif len(definition.tasks) == 1:
        gives_up = failures_in_a_row(failed[0], policy, now) > SINGLE_TASK_RETRIES
    else:
        running_well = [a for a in latest if not a.state.ended and not is_retrying(a, policy, now)]
        gives_up = not running_well and len(latest) == len(definition.tasks)
    return why_of_task(max(failed, key=lambda attempt: attempt.completion_time or now)) if gives_up else None


def decide_tasks(
    definition: Definition, policy: TaskPolicy, status: RunStatus, stop: Outcome | None, now: datetime
) -> RetryDecision:
    latest = latest_attempts(status.attempts)
    unstarted = [task.name for task in definition.tasks if all(task.name != a.task for a in latest)]
    if status.ends_as:  # the first cause is kept: a pause that is lifted at once still ends the run
        return _ending(Outcome(status.ends_as, Why(status.reason, status.message)), latest)
    if not unstarted and all(attempt.state == RunState.SUCCEEDED for attempt in latest):
        return RetryDecision(RunState.SUCCEEDED, Why(Reason.SUCCEEDED, "Every task exited with code 0."))
    if why := _why_it_fails(definition, policy, latest, now):
        return _ending(Outcome(RunState.FAILED, why), latest)
    if stop:
        return _ending(stop, latest)

    retries = {attempt.task: retry_time(attempt, policy, now) for attempt in latest if attempt.state.failed}
    start = (*unstarted, *(task for task, time in retries.items() if time <= now))
    later = [next_healthy_time(latest, policy, now), *(time for time in retries.values() if time > now)]
    state, why = _summary(latest, retries, starting=bool(start))
    return RetryDecision(state, why, start, min(filter(None, later), default=None))


def _ending(outcome: Outcome, latest: list[Attempt]) -> RetryDecision:
    if all(attempt.state.ended for attempt in latest):
        return RetryDecision(*outcome)
    failing = Why(Reason.TASK_FAILED, "It was stopped because another task had failed the run.")
    stop = Outcome(RunState.STOPPED, failing if outcome.state == RunState.FAILED else outcome.why)
    return RetryDecision(RunState.STOPPING, outcome.why, ends_as=outcome.state, stop_attempts=stop)


def _summary(latest: list[Attempt], retries: dict[str, datetime], starting: bool) -> tuple[RunState, Why]:
    """The run's state, and its most important message."""
    live = [attempt for attempt in latest if not attempt.state.ended]
    running = [attempt for attempt in live if attempt.state != RunState.STARTING]
    state = RunState.RUNNING if running else RunState.STARTING if live or starting else RunState.WAITING
    if retries and not starting:
        task = min(retries, key=retries.__getitem__)
        cause = why_of_task(next(attempt for attempt in latest if attempt.task == task)).message
        return state, Why(Reason.RETRYING, f"The next try is at {format_instant(retries[task])}. {cause}")
    if troubled := [a for a in live if a.reason not in (Reason.STARTING, Reason.RUNNING, Reason.SUCCEEDED)]:
        return state, why_of_task(troubled[0])
    if not running:
        return state, STARTING
    return state, Why(Reason.RUNNING, f"Running {count_of(len(live), 'task')}.")
