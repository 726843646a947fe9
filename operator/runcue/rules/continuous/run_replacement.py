"""When a ContinuousJob's run must stop, to make way for a pause, a request or changed tasks."""

import hashlib
import json
from collections.abc import Sequence
from datetime import datetime

from runcue.api.continuous_job import ContinuousJob, ContinuousJobSpec, UpdatePolicy
from runcue.api.names import Annotation, continuous_run_name
from runcue.api.reasons import Reason
from runcue.api.run import Run, TaskPolicy
from runcue.rules.continuous.tasks import cannot_start, is_retrying, latest_attempts, why_of_task
from runcue.rules.origin import RESTORED, maker_uid
from runcue.rules.status_conditions import OWNER_DELETED, Why

PAUSED = Why(Reason.PAUSED, "Its continuous job was paused.")
_NEW_TASKS = Why(Reason.NEW_CONFIGURATION, "It made way for a run with the changed tasks.")


def next_run_name(job: ContinuousJob) -> str:
    return continuous_run_name(job.name, job.uid, job.status.run_number + 1)


def digest_of_tasks(spec: ContinuousJobSpec) -> str:
    tasks = sorted((task.to_wire() for task in spec.tasks), key=lambda task: task["name"])
    return hashlib.sha256(json.dumps(tasks, sort_keys=True).encode()).hexdigest()[:12]


def policy_of(spec: ContinuousJobSpec) -> TaskPolicy:
    return TaskPolicy(
        tasks_digest=digest_of_tasks(spec),
        retry_mode=spec.task_retry_mode,
        task_delay=spec.backoff.task_delay,
        max_delay=spec.backoff.max_delay,
        healthy_after=spec.backoff.healthy_after,
    )


def is_known_to_work(job: ContinuousJob) -> bool:
    """A run is never stopped for new tasks that could not start."""
    return job.status.tasks_digest == digest_of_tasks(job.spec) and not job.status.holds("Stalled")


def is_paused_for(job: ContinuousJob, run: Run) -> bool:
    """A paused job runs once when asked. A pause that comes after the request stops that run too."""
    asked_at = run.metadata.annotations.get(Annotation.ASKED_AT_GENERATION, "")
    paused_at = job.status.paused_at_generation or job.metadata.generation
    return job.spec.paused and not (asked_at.isdecimal() and int(asked_at[:19]) >= paused_at)


def trouble_of(run: Run, now: datetime) -> Why | None:
    """Why a run counts as failing, or as unable to start."""
    policy = run.status.definition.continuous if run.status.definition else None
    if run.status.reason == Reason.REFUSED:
        return Why(run.status.reason, run.status.message)
    for attempt in latest_attempts(run.status.attempts):
        if cannot_start(attempt):
            return why_of_task(attempt)
        if policy and is_retrying(attempt, policy, now):
            return Why(Reason.RETRYING, f"Task {attempt.task} has failed, and has not yet recovered.")
    return None


def why_job_stops_run(
    job: ContinuousJob | None, run: Run, requests: Sequence[Run], now: datetime
) -> Why | None:
    """`requests` are the Runs that users have created and that wait to become current, oldest first."""
    is_current = job is not None and job.status.current_run_uid == run.uid
    if job is None or job.being_deleted or (run.status.definition and not is_current):
        # Even under --cascade=orphan: nothing would be left to keep it from running beside another.
        return OWNER_DELETED if run.status.definition else None
    if maker_uid(run) and not is_current:
        return None if run.name == next_run_name(job) else RESTORED
    newer_request = requests[-1] if requests and requests[-1].uid != run.uid else None
    return _why_replaced(job, run, newer_request, now)


def _why_replaced(job: ContinuousJob, run: Run, newer_request: Run | None, now: datetime) -> Why | None:
    if is_paused_for(job, run):
        return PAUSED
    if not is_known_to_work(job):
        return None
    if newer_request:
        return Why(Reason.REPLACED, f"It made way for run {newer_request.name}, which was asked for later.")
    policy = run.status.definition.continuous if run.status.definition else None
    if job.spec.paused or policy is None or policy.tasks_digest == job.status.tasks_digest:
        return None
    return _NEW_TASKS if job.spec.update_policy == UpdatePolicy.RESTART or trouble_of(run, now) else None
