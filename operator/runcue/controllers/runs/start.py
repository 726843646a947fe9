"""A Run up to its first attempt: finding its definition, and waiting for its turn."""

import json
from datetime import datetime, timedelta

from runcue.api.builtin import BatchJob
from runcue.api.continuous_job import ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.kinds import kind_of
from runcue.api.names import Annotation
from runcue.api.reasons import Reason
from runcue.api.run import Run, RunStatus
from runcue.api.states import RunState
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.controllers.continuous.runs import start_when_named
from runcue.controllers.requests import is_accepted, mark_accepted, position_in
from runcue.controllers.runs.attempts import create_batch_job
from runcue.controllers.runs.crawler_access import let_it_write_tables
from runcue.controllers.runs.report import report
from runcue.controllers.runs.run_constraints import Standing, inputs_of
from runcue.kube.errors import ApiError
from runcue.rules.attempts.batch_job import batch_job_of, first_batch_job_name, next_attempt
from runcue.rules.attempts.startup import STARTING
from runcue.rules.concurrency import ConcurrencyLimit, Turn, in_queue_order
from runcue.rules.origin import maker_uid
from runcue.rules.runs.definition import target_labels, with_definition
from runcue.rules.status_conditions import CannotRunError, Why
from runcue.runtime.store import key_of
from runcue.text import count_of

# Helm and kubectl may apply a Run just before its Job.
_WAIT_FOR_DEFINITION = timedelta(minutes=1)
_LARGEST_NOTE = 100_000  # an object's annotations may total 256 KiB


def unrecorded_start(context: Context, run: Run) -> RunStatus | None:
    """The status that was due when the first attempt was created, if the operator did not get to write it."""
    batch_job = context.store.last_seen(BatchJob, run.namespace, first_batch_job_name(run))
    note = batch_job.metadata.annotations.get(Annotation.RUN_STATUS) if batch_job else None
    return RunStatus.model_validate_json(note) if batch_job and note and batch_job.is_owned_by(run) else None


def line_for(context: Context, run: Run) -> list[Run]:
    """The runs of the same job or crawler that wait for a place, in order."""
    waiting = context.store.by_index(Run, run.namespace, indexes.waiting(run.spec.target))
    return in_queue_order(other for other in waiting if not other.being_deleted)


def _holds_a_place_unrecorded(context: Context, run: Run) -> bool:
    return run.uid in context.claims or bool(
        context.store.count(BatchJob, run.namespace, indexes.batch_jobs_of(run.uid))
    )


def _turn_of(context: Context, run: Run, limit: ConcurrencyLimit) -> Turn:
    def count_ahead() -> int:
        if limit.waiting <= limit.free and context.store.get(*key_of(run)) is run:
            return 0
        line = line_for(context, run)
        waiting = [other for other in line if not _holds_a_place_unrecorded(context, other)]
        return position_in(waiting, run) + len(line) - len(waiting)

    return limit.turn(count_ahead, is_new=run.status.state is None)


async def take_request(context: Context, run: Run) -> Run:
    kind, name = kind_of(run.spec.target), run.spec.target.name
    if not is_accepted(run):  # a request sees all that was applied before it
        await context.refresh(kind, run.namespace, name)
    return await mark_accepted(context, run, target_labels(run), context.store.get(kind, run.namespace, name))


async def start_run(context: Context, run: Run, standing: Standing) -> datetime | None:
    """Raises CannotRunError."""
    target = await context.find(kind_of(run.spec.target), run.namespace, run.spec.target.name)
    if target is None or target.being_deleted:
        return await _wait_for_definition(context, run)
    if isinstance(target, ContinuousJob):
        return await start_when_named(context, run, target)

    limit = ConcurrencyLimit(
        str(run.spec.target),
        target.spec.max_concurrent_runs if isinstance(target, Job) else 1,
        holders=context.store.count(Run, run.namespace, indexes.holding(run.spec.target)),
        waiting=context.store.count(Run, run.namespace, indexes.waiting(run.spec.target)),
    )
    verdict = _turn_of(context, run, limit)
    if verdict == "go":
        context.claims.add(run.uid)  # no lock, so that the batch Jobs of one job are created side by side
        status = await _defined(context, run, target, standing)
        status = await _create_first_attempt(context, run, status.replace(start_time=context.now()))
        await report(context, run, status, RunState.STARTING, STARTING)
    elif verdict == "queue full":
        await report(context, run, run.status, RunState.FAILED, limit.why_full())
    else:
        field = " (maxConcurrentRuns)" if isinstance(target, Job) else ""
        message = (
            f"Waiting for its turn: {run.spec.target} has {count_of(limit.size, 'run')} at a time{field}."
        )
        await report(context, run, run.status, RunState.WAITING, Why(Reason.QUEUED, message))
    return None


async def _defined(context: Context, run: Run, target: Job | Crawler, standing: Standing) -> RunStatus:
    status = with_definition(run, target, inputs_of(context, run, standing.step), context.crawling.image)
    if isinstance(target, Crawler) and target.spec.targets and status.definition:
        await let_it_write_tables(context, run, target, status.definition)
    return status


async def _create_first_attempt(context: Context, run: Run, status: RunStatus) -> RunStatus:
    """Before the status is written, which saves a write between two steps. The batch Job carries the status.

    Where that does not work out, the status is returned without an attempt, to be recorded first.
    """
    assert status.definition
    attempt = next_attempt(run, status.definition, "", context.now())
    started = status.replace(attempts=(attempt,))
    note = json.dumps(started.to_wire(), separators=(",", ":"))
    if len(note) > _LARGEST_NOTE:
        return status
    body = batch_job_of(run, attempt, status.definition.tasks[0], status.definition.batch_job)
    body["metadata"]["annotations"][Annotation.RUN_STATUS] = note
    try:
        await create_batch_job(context, run, body)
    except ApiError as error:
        if not error.is_denied:
            raise
        return status
    return unrecorded_start(context, run) or started


async def _wait_for_definition(context: Context, run: Run) -> datetime:
    missing = f"{kind_of(run.spec.target).kind} {run.spec.target.name} does not exist."
    until = (run.metadata.creation_timestamp or context.now()) + _WAIT_FOR_DEFINITION
    if maker_uid(run) or context.now() >= until:
        raise CannotRunError(Reason.NOT_FOUND, missing)
    why = Why(Reason.NOT_FOUND, f"{missing} This run waits a minute for it to be applied.")
    await report(context, run, run.status, RunState.WAITING, why)
    return until
