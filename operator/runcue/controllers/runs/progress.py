"""A Run from its first attempt on. Status flows one way: from the pod to the attempt to the run."""

from dataclasses import replace
from datetime import datetime

from runcue.api.builtin import BatchJob
from runcue.api.reasons import Reason
from runcue.api.run import Attempt, Definition, Run, RunStatus
from runcue.api.states import RunState
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.controllers.continuous.runs import obstacle_to
from runcue.controllers.requests import ASK_AGAIN_AFTER
from runcue.controllers.runs.attempts import create_batch_job, enforce, look_at
from runcue.controllers.runs.report import report
from runcue.controllers.runs.run_constraints import Standing
from runcue.kube.errors import ApiError
from runcue.rules.attempts.attempt_state import begin_ending, timed_out_waiting
from runcue.rules.attempts.batch_job import batch_job_of, next_attempt
from runcue.rules.attempts.exits import Outcome
from runcue.rules.continuous.tasks import has_been_healthy, next_move_of_tasks, trimmed
from runcue.rules.runs.attempt_retry import Move, next_move
from runcue.rules.runs.outputs import outputs_of
from runcue.rules.status_conditions import CannotRunError, Why


async def reconcile_attempts(
    context: Context, run: Run, definition: Definition, standing: Standing
) -> datetime | None:
    status, wake_times = await _observed(context, run, definition, standing.stop)
    move = _decide(definition, status, standing.bar, context.now())
    # An attempt is on record as over before the next exists. The write brings another pass.
    if move.start and _ends(status) == _ends(run.status):
        status, move = await _start_attempts(context, run, definition, status, move)
    now = context.now()
    if move.cut:
        status = status.replace(
            attempts=tuple(begin_ending(attempt, move.cut, now) for attempt in status.attempts)
        )
    if definition.continuous:
        status = status.replace(attempts=trimmed(status.attempts), ends_as=move.ends_as)
    if status.start_time and definition.notify_after and not status.running_long:
        wake_times.append(notify_at := status.start_time + definition.notify_after)
        status = status.replace(running_long=now >= notify_at)

    await enforce(context, await report(context, run, status, move.state, move.why))
    return min(filter(None, [move.wake_at, *wake_times]), default=None)


async def _observed(
    context: Context, run: Run, definition: Definition, stop: Outcome | None
) -> tuple[RunStatus, list[datetime | None]]:
    status, wake_times = run.status, list[datetime | None]()
    attempts = [*status.attempts, *_unrecorded_attempts(context, run, definition)]
    for index, attempt in enumerate(attempts):
        if attempt.state.ended:
            continue
        (attempt, look_again_at), evidence = await look_at(
            context, run, attempt, definition.task(attempt.task)
        )
        if evidence.exit and not definition.continuous:
            outputs = outputs_of(evidence.exit)
            status = status.replace(outputs=outputs.values, outputs_problem=outputs.problem)
        # After an exit, a stop has nothing to cut short.
        attempts[index] = (
            begin_ending(attempt, stop, context.now()) if stop and not evidence.exit else attempt
        )
        wake_times.append(look_again_at)
    was_healthy = status.was_healthy or has_been_healthy(definition, attempts, context.now())
    return status.replace(attempts=tuple(attempts), was_healthy=was_healthy), wake_times


def _unrecorded_attempts(context: Context, run: Run, definition: Definition) -> list[Attempt]:
    """Those that were created by a pass that did not get to write the status."""
    found = []
    for task in definition.tasks:
        attempt = next_attempt(run, definition, task.name, context.now())
        batch_job = context.store.last_seen(BatchJob, run.namespace, attempt.batch_job)
        if batch_job and batch_job.is_owned_by(run):
            found.append(attempt.replace(start_time=batch_job.metadata.creation_timestamp))
    return found


def _decide(definition: Definition, status: RunStatus, stop: Outcome | None, now: datetime) -> Move:
    if definition.continuous:
        return next_move_of_tasks(definition, definition.continuous, status, stop, now)
    return next_move(definition, status.attempts, stop, now)


def _ends(status: RunStatus) -> list[bool]:
    return [attempt.state.ended for attempt in status.attempts]


async def _start_attempts(
    context: Context, run: Run, definition: Definition, status: RunStatus, move: Move
) -> tuple[RunStatus, Move]:
    if not definition.continuous:
        return await _create_attempts(context, run, definition, status, move)
    async with context.exclusive(run.namespace, indexes.holding(run.spec.target)):
        if why := await obstacle_to(context, run):
            return status, replace(move, why=why, state=move.state if status.attempts else RunState.WAITING)
        return await _create_attempts(context, run, definition, status, move)


async def _create_attempts(
    context: Context, run: Run, definition: Definition, status: RunStatus, move: Move
) -> tuple[RunStatus, Move]:
    for task in map(definition.task, move.start):
        now = context.now()
        attempt = next_attempt(run, definition, task.name, now)
        try:
            await create_batch_job(context, run, batch_job_of(run, attempt, task, definition.batch_job))
        except CannotRunError as error:
            return status, _decide(definition, status, Outcome(RunState.FAILED, error.why), now)
        except ApiError as error:
            if not error.is_denied:
                raise
            why = Why(Reason.REFUSED, f"Its batch Job is refused: {error.message}")
            since = max(
                filter(None, [status.start_time, *(a.completion_time for a in status.attempts)]), default=now
            )
            if task.timeout and now >= since + task.timeout:
                return status, Move(*timed_out_waiting(task.timeout, why))
            return status, replace(move, why=why, wake_at=now + ASK_AGAIN_AFTER)
        status = status.replace(attempts=(*status.attempts, attempt), outputs={}, outputs_problem="")
    return status, move
