"""Gathers the facts that only a ContinuousJob's Run needs."""

from runcue.api.builtin import BatchJob, Pod
from runcue.api.continuous_job import ContinuousJob
from runcue.api.names import Label
from runcue.api.run import Run
from runcue.api.trigger import Subject
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.controllers.requests import is_accepted
from runcue.rules.concurrency import in_queue_order
from runcue.rules.continuous.run_replacement import why_job_stops_run
from runcue.rules.continuous.run_start import other_instance
from runcue.rules.origin import is_copy, maker_uid
from runcue.rules.status_conditions import Why
from runcue.runtime.errors import UnreadableError

_NOT_OVER = "status.phase!=Succeeded,status.phase!=Failed"


def requests_for(context: Context, job: ContinuousJob) -> list[Run]:
    """The Runs that users have created and that wait to become current, oldest first."""
    waiting = context.store.by_index(Run, job.namespace, indexes.waiting(Subject("continuous job", job.name)))
    wanted = (
        run for run in waiting if not (maker_uid(run) or run.spec.stop or run.being_deleted or is_copy(run))
    )
    return in_queue_order(run for run in wanted if is_accepted(run) and run.uid != job.status.current_run_uid)


async def why_its_job_stops_it(context: Context, run: Run) -> Why | None:
    try:
        job = await context.find(ContinuousJob, run.namespace, run.spec.target.name)
    except UnreadableError:
        if run.status.definition:  # it has all that it needs to go on
            return None
        raise
    return why_job_stops_run(job, run, requests_for(context, job) if job else [], context.now())


def other_instance_in_store(context: Context, run: Run) -> Why | None:
    store, key = context.store, indexes.instances_of(run.spec.target.name)
    return other_instance(
        run, store.by_index(Pod, run.namespace, key), store.by_index(BatchJob, run.namespace, key)
    )


async def confirm_no_other_instance(context: Context, run: Run) -> Why | None:
    """Why no attempt may start now. The caller holds the job's lock until its attempts exist."""
    if why := other_instance_in_store(context, run):
        return why
    # The store has every batch Job, since we made them. It may not have heard of a deleted one's pod.
    await context.list_into_store(
        Pod, run.namespace, f"{Label.CONTINUOUS_JOB}={run.spec.target.name}", _NOT_OVER
    )
    return other_instance_in_store(context, run)
