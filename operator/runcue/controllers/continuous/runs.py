"""What is particular to a ContinuousJob's Run: when it may start, and when it must stop."""

from datetime import datetime

from runcue.api.builtin import BatchJob, Pod
from runcue.api.continuous_job import ContinuousJob
from runcue.api.names import Label, continuous_run_name
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.states import RunState
from runcue.api.trigger import Subject
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.controllers.requests import OWNER_DELETED, is_accepted
from runcue.controllers.runs.report import report
from runcue.rules.attempts.startup import STARTING
from runcue.rules.concurrency import in_queue_order
from runcue.rules.continuous.run_replacement import digest_of_tasks, obstacle, policy_of, why_it_makes_way
from runcue.rules.origin import RESTORED, is_copy, maker_uid
from runcue.rules.runs.definition import with_tasks
from runcue.rules.status_conditions import CannotRunError, Why

_NOT_OVER = "status.phase!=Succeeded,status.phase!=Failed"


def next_run_name(job: ContinuousJob) -> str:
    return continuous_run_name(job.name, job.uid, job.status.run_number + 1)


def requests_for(context: Context, job: ContinuousJob) -> list[Run]:
    """The Runs that users have made and that wait to be named, oldest first."""
    waiting = context.store.by_index(Run, job.namespace, indexes.waiting(Subject("continuous job", job.name)))
    wanted = (
        run for run in waiting if not (maker_uid(run) or run.spec.stop or run.being_deleted or is_copy(run))
    )
    return in_queue_order(run for run in wanted if is_accepted(run) and run.uid != job.status.current_run_uid)


async def why_it_must_stop(context: Context, run: Run) -> Why | None:
    job = await context.find(ContinuousJob, run.namespace, run.spec.target.name)
    is_named = job is not None and job.status.current_run_uid == run.uid
    if job is None or job.being_deleted or (run.status.definition and not is_named):
        # Even under --cascade=orphan: nothing would be left to keep it from running beside another.
        return OWNER_DELETED if run.status.definition else None
    if maker_uid(run) and not is_named:
        return None if run.name == next_run_name(job) else RESTORED
    newest = next(reversed(requests_for(context, job)), None)
    return why_it_makes_way(job, run, newest if newest and newest.uid != run.uid else None, context.now())


async def start_when_named(context: Context, run: Run, job: ContinuousJob) -> datetime | None:
    """Records its definition. Raises CannotRunError."""
    if job.status.tasks_digest != digest_of_tasks(job.spec):
        return None  # they are being checked, and the verdict brings another pass
    if stalled := job.status.condition("Stalled"):
        raise CannotRunError(Reason(stalled.reason), f"ContinuousJob {job.name}: {stalled.message}")
    if job.status.current_run_uid != run.uid:
        if job.status.current_run and not maker_uid(run):
            why = Why(Reason.QUEUED, f"Waiting for run {job.status.current_run} to stop.")
            await report(context, run, run.status, RunState.WAITING, why)
    elif why_not := _obstacle_in_store(context, run):
        await report(context, run, run.status, RunState.WAITING, why_not)
    else:
        status = with_tasks(run, job, policy_of(job.spec)).replace(start_time=context.now())
        await report(context, run, status, RunState.STARTING, STARTING)
    return None


def _obstacle_in_store(context: Context, run: Run) -> Why | None:
    group = indexes.instances_of(run.spec.target.name)
    fellows = {attempt.batch_job for attempt in run.status.attempts if not attempt.state.ended}
    pods, batch_jobs = (
        context.store.by_index(Pod, run.namespace, group),
        context.store.by_index(BatchJob, run.namespace, group),
    )
    return obstacle(pods, batch_jobs, fellows)


async def obstacle_to(context: Context, run: Run) -> Why | None:
    """Why no attempt may start now. The caller holds the job's lock until its attempts exist."""
    if why := _obstacle_in_store(context, run):
        return why
    # The store has every batch Job, since we made them. It may not have heard of a deleted one's pod.
    await context.list_into_store(
        Pod, run.namespace, f"{Label.CONTINUOUS_JOB}={run.spec.target.name}", _NOT_OVER
    )
    return _obstacle_in_store(context, run)
