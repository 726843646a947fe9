"""Which Run is a ContinuousJob's current one, and when the next is due."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from runcue.api.base import Metadata
from runcue.api.continuous_job import NO_BACKOFF, ContinuousJob, ContinuousJobStatus
from runcue.api.names import Annotation, Label
from runcue.api.run import Run, RunSpec
from runcue.rules.continuous import backoff
from runcue.rules.continuous.run_replacement import digest_of_tasks, next_run_name
from runcue.rules.continuous.status import with_failure_of


@dataclass(frozen=True)
class ContinuousFacts:
    can_work: bool
    current: Run | None
    """The Run that the status names, even if it was deleted a moment ago."""
    current_goes_on: bool
    """Whether that Run still exists and has not ended."""
    unrecorded: Run | None
    """A Run with the next run's name. The operator may have died between creating it and recording it."""
    requests: Sequence[Run]
    """The Runs that users have created and that wait to become current, oldest first."""


class CurrentRun(NamedTuple):
    status: ContinuousJobStatus
    run: Run | None = None
    to_create: Run | None = None
    """The next run, if it is due. Create it, and pass the result to `adopt_next_run`."""


def decide_current_run(job: ContinuousJob, facts: ContinuousFacts, now: datetime) -> CurrentRun:
    status = _with_edits(job, _with_result_of(facts.current, job))
    if facts.current_goes_on:
        return CurrentRun(status, facts.current)
    status = status.replace(current_run="", current_run_uid="")
    if facts.unrecorded:
        return adopt_next_run(job, status, facts.unrecorded, now)
    if not facts.can_work or len(facts.requests) > 1:  # the older requests are about to end themselves
        return CurrentRun(status)
    if facts.requests:
        return _made_current(facts.requests[0], status.replace(backoff=NO_BACKOFF), now)
    is_due = not job.spec.paused and backoff.next_run_time(job.spec, status, now) <= now
    return CurrentRun(status, to_create=_next_run(job) if is_due else None)


def adopt_next_run(job: ContinuousJob, status: ContinuousJobStatus, run: Run, now: datetime) -> CurrentRun:
    status = status.replace(run_number=status.run_number + 1)
    if not run.is_owned_by(job) or run.spec.continuous_job != job.name:
        return CurrentRun(status)  # another Run has taken the name, so the next pass tries the next number
    waits = (status.backoff or NO_BACKOFF).replace(next_run_time=None)
    return _made_current(run, status.replace(backoff=waits), now)


def _with_result_of(run: Run | None, job: ContinuousJob) -> ContinuousJobStatus:
    if run is None:
        return job.status
    return with_failure_of(run, job.status).replace(
        backoff=backoff.after_run(job.status.backoff or NO_BACKOFF, run, job.spec.backoff),
        last_start_time=run.status.start_time or job.status.last_start_time,
    )


def _with_edits(job: ContinuousJob, status: ContinuousJobStatus) -> ContinuousJobStatus:
    """Changed tasks reset the backoff, so that a rollback takes effect at once.

    A pause ends the current wait, but keeps the count of failures.
    """
    digest = digest_of_tasks(job.spec)
    waits = (
        backoff.with_settings(job.spec.backoff, status.backoff)
        if status.backoff and digest == status.tasks_digest
        else NO_BACKOFF
    )
    if not job.spec.paused:
        return status.replace(tasks_digest=digest, backoff=waits, paused_at_generation=0)
    paused_at = status.paused_at_generation or job.metadata.generation
    return status.replace(
        tasks_digest=digest, backoff=waits.replace(next_run_time=None), paused_at_generation=paused_at
    )


def _made_current(run: Run, status: ContinuousJobStatus, now: datetime) -> CurrentRun:
    return CurrentRun(status.replace(current_run=run.name, current_run_uid=run.uid, last_start_time=now), run)


def _next_run(job: ContinuousJob) -> Run:
    metadata = Metadata(
        name=next_run_name(job),
        labels={Label.CONTINUOUS_JOB: job.name},
        annotations={Annotation.MADE_BY: job.uid},
        owner_references=(job.as_owner(),),
    )
    return Run(metadata=metadata, spec=RunSpec(continuous_job=job.name))
