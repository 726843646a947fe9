"""Pausing and resuming a ContinuousJob."""

from runcue.actions.namespace import Namespace
from runcue.actions.operator_liveness import once_observed
from runcue.api.continuous_job import ContinuousJob
from runcue.api.run import Run


async def pause(namespace: Namespace, job: ContinuousJob) -> ContinuousJob:
    """Returns the job once an operator has seen the change, or as it is if none does."""
    if job.spec.paused and job.status.current_run:  # a run that was asked for during the pause
        run = await namespace.get(Run, job.status.current_run)
        if run and not run.ended:
            await namespace.set_spec(run, stop=True)
    return await once_observed(namespace, await namespace.set_spec(job, paused=True))


async def resume(namespace: Namespace, job: ContinuousJob) -> ContinuousJob:
    return await once_observed(namespace, await namespace.set_spec(job, paused=None))
