"""A Run's status as it is written, how soon it must be written, and the Events that go with it."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from runcue.api.reasons import Reason
from runcue.api.run import Run, RunStatus
from runcue.api.states import RunState
from runcue.api.times import format_duration
from runcue.rules.origin import is_item, maker_uid
from runcue.rules.runs.decision import RunUpdate
from runcue.rules.status_conditions import Why, request_status

# A step that ends within its delay is written only once. Someone is watching a run that was made by hand.
_STEP_DELAY, _BY_HAND_DELAY = timedelta(seconds=2), timedelta(seconds=0.2)
# An item's start is also in its chain's status, where one write records many.
_SHORT_ITEM = timedelta(seconds=10)


def status_after(run: Run, update: RunUpdate, now: datetime) -> RunStatus:
    status = update.status.replace(
        state=update.state.for_crawler() if run.spec.crawler else update.state,
        definition=None if update.state.ended else update.status.definition,
    )
    status = request_status(status, run, update.why, now)
    return status.replace(completion_time=_last_exit(run, status) or now) if update.state.ended else status


def _last_exit(run: Run, status: RunStatus) -> datetime | None:
    """When the attempts that have just been seen to end did so, which may have been during an outage."""
    known = {attempt.batch_job for attempt in run.status.attempts if attempt.state.ended}
    if all(attempt.batch_job in known for attempt in status.attempts):
        return None
    return max(filter(None, (attempt.completion_time for attempt in status.attempts)), default=None)


def write_delay(run: Run, status: RunStatus, now: datetime) -> timedelta | None:
    """How long the write may be deferred. None if it records a decision, which a crash must not lose.

    Everything else in a status can be read again from the batch Jobs and pods.
    """

    def decisions(status: RunStatus) -> object:
        ends = [(a.batch_job, a.state, a.ends_as) for a in status.attempts if a.ends_as or a.state.ended]
        return ends, status.ends_as, status.running_long, status.was_healthy

    goes_on = status.state in (RunState.STARTING, RunState.RUNNING, RunState.WAITING)
    if not (goes_on and status.attempts and decisions(run.status) == decisions(status)):
        return None
    if not maker_uid(run):
        return _BY_HAND_DELAY
    is_routine = {run.status.reason, status.reason} <= {"", Reason.STARTING, Reason.RUNNING}
    if is_item(run) and is_routine and len(status.attempts) == 1:
        return max(status.attempts[0].start_time + _SHORT_ITEM - now, _STEP_DELAY)
    return _STEP_DELAY


def warnings_of(run: Run, update: RunUpdate) -> Iterator[Why]:
    if update.state.failed:
        yield update.why
    limit = update.status.definition.notify_after if update.status.definition else None
    if limit and update.status.running_long and not run.status.running_long:
        message = f"It has lasted longer than its notifyAfter of {format_duration(limit)}."
        yield Why(Reason.RUNNING_LONG, message)
