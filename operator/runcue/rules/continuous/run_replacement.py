"""When a ContinuousJob's run must make way, and what may keep the next from starting."""

import hashlib
import json
from collections.abc import Collection, Iterable
from datetime import datetime

from runcue.api.builtin import BatchJob, Pod
from runcue.api.continuous_job import ContinuousJob, ContinuousJobSpec, UpdatePolicy
from runcue.api.names import Annotation, Label
from runcue.api.reasons import Reason
from runcue.api.run import Run, TaskPolicy
from runcue.rules.attempts.pods import is_alive
from runcue.rules.continuous.tasks import about, cannot_start, is_retrying, latest_attempts
from runcue.rules.status_conditions import Why

PAUSED = Why(Reason.PAUSED, "Its continuous job was paused.")
_NEW_TASKS = Why(Reason.NEW_CONFIGURATION, "It made way for a run with the changed tasks.")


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
    """Nothing that runs is stopped for tasks that could not take its place."""
    return job.status.tasks_digest == digest_of_tasks(job.spec) and not job.status.holds("Stalled")


def is_paused_for(job: ContinuousJob, run: Run) -> bool:
    """A paused job runs once when asked. A pause that comes after the asking stops that run too."""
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
            return about(attempt)
        if policy and is_retrying(attempt, policy, now):
            return Why(Reason.RETRYING, f"Task {attempt.task} has failed, and has not yet recovered.")
    return None


def why_it_makes_way(job: ContinuousJob, run: Run, newer_request: Run | None, now: datetime) -> Why | None:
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


def obstacle(pods: Iterable[Pod], batch_jobs: Iterable[BatchJob], fellows: Collection[str]) -> Why | None:
    """What of a job of this name is alive, or may yet be, apart from the batch Jobs of `fellows`."""
    have_a_pod = set()
    for pod in pods:
        have_a_pod.add(batch_job := pod.metadata.labels.get(Label.BATCH_JOB))
        if batch_job not in fellows and is_alive(pod):
            where = f"on node {pod.spec.node_name}" if pod.spec.node_name else "which has no node"
            return Why(Reason.POD_STILL_ALIVE, f"Waiting for pod {pod.name}, {where}, to end.")
    for job in batch_jobs:
        if job.name not in fellows and job.name not in have_a_pod and not job.has_had_its_pod:
            return Why(
                Reason.POD_STILL_ALIVE, f"Waiting for batch Job {job.name}, which may yet start a pod."
            )
    return None
