"""Starting, watching and ending the attempts of a Run."""

import asyncio
import contextlib
from dataclasses import replace

from runcue.api.base import Json
from runcue.api.builtin import BatchJob, Pod
from runcue.api.names import Annotation, Label
from runcue.api.reasons import Reason
from runcue.api.run import Attempt, Run, TaskDefinition
from runcue.api.states import RunState
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.kube.errors import ApiError
from runcue.rules.attempts import pods
from runcue.rules.attempts.attempt_state import Evidence, Observed, needs_events_of, observe, seems_lost
from runcue.rules.attempts.batch_job import in_template_terms
from runcue.rules.attempts.exits import deciding_container
from runcue.rules.status_conditions import CannotRunError
from runcue.text import printable

_LOG_LINES, _LOG_CHARACTERS, _LOG_SECONDS = 10, 1500, 15


async def create_batch_job(context: Context, run: Run, body: Json) -> BatchJob:
    """Raises CannotRunError, or an ApiError that `is_denied` if it is worth trying again later."""
    name = body["metadata"]["name"]
    try:
        batch_job = context.store.last_seen(BatchJob, run.namespace, name)
        batch_job = batch_job or await context.create(BatchJob, run.namespace, body)
    except ApiError as error:
        if error.is_invalid:
            raise CannotRunError(Reason.INVALID_TEMPLATE, in_template_terms(error.message)) from None
        raise
    if not batch_job.is_owned_by(run):
        raise CannotRunError(Reason.REFUSED, f"Batch Job {name} exists already, and is not this run's.")
    return batch_job


def evidence_of(context: Context, namespace: str, attempt: Attempt) -> Evidence:
    def is_the_one(pod: Pod | None) -> bool:
        return pod is not None and attempt.pod in ("", pod.name)

    candidates = context.store.by_index(Pod, namespace, indexes.pods_of(attempt.batch_job))
    pod, exited = next(filter(is_the_one, candidates), None), context.first_exit(namespace, attempt.batch_job)
    if not is_the_one(exited):
        exited = pod if pod and pods.has_exited(pod) else None
    if exited and pod and pod.uid != exited.uid:  # a suspended batch Job makes a second pod when resumed
        pod = context.store.get(Pod, namespace, exited.name)
    return Evidence(context.store.get(BatchJob, namespace, attempt.batch_job), pod, exited)


async def look_at(
    context: Context, run: Run, attempt: Attempt, task: TaskDefinition
) -> tuple[Observed, Evidence]:
    evidence = evidence_of(context, run.namespace, attempt)
    if seems_lost(attempt, evidence):
        await context.refresh(BatchJob, run.namespace, attempt.batch_job)
        await context.list_into_store(Pod, run.namespace, f"{Label.BATCH_JOB}={attempt.batch_job}")
        evidence = evidence_of(context, run.namespace, attempt)
    now = context.now()  # before the Events are read: it says how complete they are
    if subject := needs_events_of(attempt, evidence, now):
        evidence = replace(evidence, events=await context.events.about(subject))
    observed = observe(attempt, task, evidence, now)
    if observed.attempt.state.failed and evidence.pod:
        message = observed.attempt.message + await _end_of_log(context, evidence.pod)
        observed = Observed(observed.attempt.replace(message=message))
    return observed, evidence


async def _end_of_log(context: Context, pod: Pod) -> str:
    container, log = deciding_container(pod), ""
    with contextlib.suppress(ApiError, TimeoutError):  # the outcome must not wait for a node that is gone
        if container.state.terminated:
            async with asyncio.timeout(_LOG_SECONDS):
                log = await context.api.log_tail(pod.namespace, pod.name, container.name, _LOG_LINES)
    tail = printable(log.rstrip())[-_LOG_CHARACTERS:]
    return f"\nEnd of the log:\n{tail}" if tail else ""


async def enforce(context: Context, run: Run) -> None:
    """Make pods follow what the Run's stored status says. The cause is always recorded first."""
    for attempt in run.status.attempts:
        if attempt.state == RunState.STOPPING:
            await _end_pod(context, attempt, evidence_of(context, run.namespace, attempt))
        elif attempt.state.ended:
            context.forget_exit(run.namespace, attempt.batch_job)
            await _remove_if_it_could_run(context, run.namespace, attempt)
    recorded = {attempt.batch_job for attempt in run.status.attempts}
    for batch_job in context.store.by_index(BatchJob, run.namespace, indexes.batch_jobs_of(run.uid)):
        # An attempt that the status no longer keeps, or one whose creation went through too late.
        if batch_job.name not in recorded and not batch_job.being_deleted:
            await context.delete(batch_job)


async def _end_pod(context: Context, attempt: Attempt, evidence: Evidence) -> None:
    pod = evidence.pod
    if pod and (pod.being_deleted or not pods.is_alive(pod)):
        return
    if pod is None or pod.status.start_time is None:  # a deadline would not reach it, and it has no log
        if evidence.batch_job and not evidence.batch_job.being_deleted:
            await context.delete(evidence.batch_job, "Foreground")
        if pod:
            await context.delete(pod)
    elif pod.spec.active_deadline_seconds != 1:
        # The kubelet ends a pod that is past its deadline as it would a deleted one, but keeps its log.
        because = {Annotation.ENDED_BECAUSE: attempt.reason}
        try:
            await context.patch(
                pod, {"metadata": {"annotations": because}, "spec": {"activeDeadlineSeconds": 1}}
            )
        except ApiError as error:
            if not (error.is_denied or error.is_invalid):
                raise
            await context.delete(pod)  # a quota may refuse a deadline on a pod that had none


async def _remove_if_it_could_run(context: Context, namespace: str, attempt: Attempt) -> None:
    """An attempt that is over must stay over, though its node was lost or a queue would resume it."""
    batch_job = context.store.get(BatchJob, namespace, attempt.batch_job)
    if batch_job is None or batch_job.being_deleted:
        return
    alive = any(map(pods.is_alive, context.store.by_index(Pod, namespace, indexes.pods_of(batch_job.name))))
    if alive or batch_job.spec.suspend:
        await context.delete(batch_job)
