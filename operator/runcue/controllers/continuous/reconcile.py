"""Reconciles a ContinuousJob: counts how its last run ended, and names the next.

Only the Run that the status names may start. Runs stop themselves, in `continuous_run`.
"""

from datetime import datetime

from runcue.api.base import Metadata
from runcue.api.continuous_job import NO_BACKOFF, ContinuousJob, ContinuousJobStatus, ContinuousState
from runcue.api.fields import BatchJobMetadata
from runcue.api.names import Annotation, Label
from runcue.api.reasons import Reason
from runcue.api.run import Run, RunSpec
from runcue.controllers.context import Context
from runcue.controllers.continuous.runs import next_run_name, requests_for
from runcue.controllers.requests import ASK_AGAIN_AFTER, require_unchanged
from runcue.controllers.templates import dry_run
from runcue.kube.errors import ApiError
from runcue.rules.continuous import backoff
from runcue.rules.continuous.run_replacement import digest_of_tasks
from runcue.rules.continuous.status import described, with_failure_of
from runcue.rules.continuous.tasks import next_proof_time
from runcue.rules.status_conditions import Why
from runcue.rules.validation import problems_of


async def reconcile_continuous_job(context: Context, job: ContinuousJob) -> datetime | None:
    if job.being_deleted:
        return None
    fault = await _fault_of(context, job)
    status, run = await _follow_current_run(context, job, job.status)
    status = _with_edits(job, status)
    held_up = None
    if run is None:
        try:
            status, run = await _name_next_run(context, job, status, can_work=fault is None)
        except ApiError as error:
            if not error.is_denied:
                raise
            held_up = Why(Reason.REFUSED, f"Its next Run is refused: {error.message}")

    now = context.now()
    status = described(job, status, run, fault, held_up, now)
    await context.write_status(job, status)
    if status.state == ContinuousState.BACKING_OFF and job.status.state != status.state:
        context.events.post(job, Why(status.reason, status.message), warning=True)
    if run is None:
        return now + ASK_AGAIN_AFTER if held_up else status.next_try_time
    policy = run.status.definition.continuous if run.status.definition else None
    return next_proof_time(run.status.attempts, policy, now) if policy else None


async def _fault_of(context: Context, job: ContinuousJob) -> Why | None:
    if problems := problems_of(job):
        return problems[0].why
    if job.status.tasks_digest == digest_of_tasks(job.spec):
        stalled = job.status.condition("Stalled")
        return Why(stalled.reason, stalled.message) if stalled else None
    for task in job.spec.tasks:
        if why := await dry_run(context, job.namespace, task.template, BatchJobMetadata()):
            return Why(why.reason, f"Task {task.name}: {why.message}")
    return None


async def _follow_current_run(
    context: Context, job: ContinuousJob, status: ContinuousJobStatus
) -> tuple[ContinuousJobStatus, Run | None]:
    """The current run, unless it is over."""
    if not status.current_run:
        return status, None
    live = await context.find(Run, job.namespace, status.current_run)
    run = context.store.last_seen(Run, job.namespace, status.current_run)
    if run and run.uid == status.current_run_uid:
        status = with_failure_of(run, status).replace(
            backoff=backoff.after_run(status.backoff or NO_BACKOFF, run, job.spec.backoff),
            last_start_time=run.status.start_time or status.last_start_time,
        )
        if run is live and not run.ended and not run.being_deleted:
            return status, run
    if not (run and run.ended):
        await require_unchanged(context, job)
    return status.replace(current_run="", current_run_uid=""), None


def _with_edits(job: ContinuousJob, status: ContinuousJobStatus) -> ContinuousJobStatus:
    """Changed tasks start afresh, so that a rollback takes effect. A pause ends a wait, not the count."""
    digest = digest_of_tasks(job.spec)
    waits = (
        backoff.under(job.spec.backoff, status.backoff)
        if status.backoff and digest == status.tasks_digest
        else NO_BACKOFF
    )
    if not job.spec.paused:
        return status.replace(tasks_digest=digest, backoff=waits, paused_at_generation=0)
    paused_at = status.paused_at_generation or job.metadata.generation
    return status.replace(
        tasks_digest=digest, backoff=waits.replace(next_run_time=None), paused_at_generation=paused_at
    )


async def _name_next_run(
    context: Context, job: ContinuousJob, status: ContinuousJobStatus, can_work: bool
) -> tuple[ContinuousJobStatus, Run | None]:
    waits, requests = (status.backoff or NO_BACKOFF).replace(next_run_time=None), requests_for(context, job)
    # The operator may have died between creating a run and naming it.
    run = context.store.last_seen(Run, job.namespace, next_run_name(job))
    if run is None and requests and can_work:
        if len(requests) > 1:  # the older ones are about to end themselves
            return status, None
        return _naming(requests[0], status.replace(backoff=NO_BACKOFF), context.now()), requests[0]
    now = context.now()
    if (
        run is None
        and can_work
        and not job.spec.paused
        and backoff.next_run_time(job.spec, status, now) <= now
    ):
        run = await context.create(Run, job.namespace, _next_run(job).manifest())
    if run is None:
        return status, None
    status = status.replace(run_number=status.run_number + 1)
    if not run.is_owned_by(job) or run.spec.continuous_job != job.name:  # the name is taken; on to the next
        return status, None
    return _naming(run, status.replace(backoff=waits), now), run


def _naming(run: Run, status: ContinuousJobStatus, now: datetime) -> ContinuousJobStatus:
    return status.replace(current_run=run.name, current_run_uid=run.uid, last_start_time=now)


def _next_run(job: ContinuousJob) -> Run:
    metadata = Metadata(
        name=next_run_name(job),
        labels={Label.CONTINUOUS_JOB: job.name},
        annotations={Annotation.MADE_BY: job.uid},
        owner_references=(job.as_owner(),),
    )
    return Run(metadata=metadata, spec=RunSpec(continuous_job=job.name))
