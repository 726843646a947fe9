"""Writing a Run's status, and then its Events."""

from datetime import timedelta

from runcue.api.reasons import Reason
from runcue.api.run import Run, RunStatus
from runcue.api.states import RunState
from runcue.api.times import format_duration
from runcue.controllers.context import Context
from runcue.rules.origin import maker_uid
from runcue.rules.status_conditions import Why, request_status

# A step that is over sooner is written only once. Someone is waiting to see a run that was made by hand.
_STEP_DELAY, _BY_HAND_DELAY = timedelta(seconds=2), timedelta(seconds=0.2)


def _only_reports(before: RunStatus, after: RunStatus) -> bool:
    """Whether all that is new can be read again from batch Jobs and pods, and nothing is done on its word."""

    def decided(status: RunStatus) -> object:
        ends = [(a.batch_job, a.state, a.ends_as) for a in status.attempts if a.ends_as or a.state.ended]
        return ends, status.ends_as, status.running_long, status.was_healthy

    goes_on = after.state in (RunState.STARTING, RunState.RUNNING, RunState.WAITING)
    return goes_on and bool(after.attempts) and decided(before) == decided(after)


async def report(context: Context, run: Run, status: RunStatus, state: RunState, why: Why) -> Run:
    definition = status.definition
    status = status.replace(
        state=state.for_crawler() if run.spec.crawler else state,
        definition=None if state.ended else definition,
    )
    status = request_status(status, run, why, context.now())
    if _only_reports(run.status, status):
        return context.defer_status_write(run, status, _STEP_DELAY if maker_uid(run) else _BY_HAND_DELAY)
    written = await context.write_status(run, status)
    if state.failed:
        context.events.post(run, why, warning=True)
    if status.running_long and not run.status.running_long and definition and definition.notify_after:
        message = f"It has lasted longer than its notifyAfter of {format_duration(definition.notify_after)}."
        context.events.post(run, Why(Reason.RUNNING_LONG, message), warning=True)
    return written
