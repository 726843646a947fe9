"""Prunes the finished Chains of a trigger, and the finished Runs that are outside chains."""

from datetime import datetime

from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.fields import History
from runcue.api.kinds import Runnable, subject_of
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.controllers import indexes
from runcue.controllers.chains.queue import chains_of
from runcue.controllers.context import Context
from runcue.controllers.pass_errors import reporting_errors
from runcue.rules.chains.history import chains_to_prune
from runcue.rules.continuous.run_replacement import next_run_name
from runcue.rules.retention import beyond_history
from runcue.runtime.store import key_of


async def prune_chains(context: Context, namespace: str, name: str) -> datetime | None:
    if context.store.unreadable((Trigger, namespace, name)):  # its history may be longer than it seems
        return None
    trigger = context.store.get(Trigger, namespace, name)
    stored = context.as_stored(trigger) if trigger else None
    ripe, look_again_at = chains_to_prune(stored, chains_of(context, namespace, name), context.now())
    for chain in ripe:
        if retry_at := await _prune(context, chain):
            return retry_at
    return look_again_at


async def _prune(context: Context, request: Chain | Run) -> datetime | None:
    """Returns when to try again, if the API server refuses."""
    if context.store.unreadable(key := key_of(request)):
        return None
    return await reporting_errors(context, key, context.delete(request))


async def prune_runs(context: Context, kind: type[Runnable], namespace: str, name: str) -> datetime | None:
    if context.store.unreadable((kind, namespace, name)):
        return None
    target: Runnable | None = context.store.get(kind, namespace, name)
    finished = context.store.by_index(Run, namespace, indexes.finished(subject_of(kind, name)))
    ripe, next_ripe_at = beyond_history(finished, target.spec.history if target else History(), context.now())
    for run in ripe:
        if isinstance(target, ContinuousJob) and run.name in (
            target.status.current_run,
            next_run_name(target),
        ):
            continue  # its job has yet to count it
        if retry_at := await _prune(context, run):
            return retry_at
    return next_ripe_at
