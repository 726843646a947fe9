"""Prunes the finished Chains of a trigger, and the finished Runs that are outside chains."""

from datetime import datetime

from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.fields import History
from runcue.api.kinds import Runnable, subject_of
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.controllers import indexes
from runcue.controllers.archive_wait import clear_loss, once_archived, report_loss
from runcue.controllers.chains.queue import chains_of
from runcue.controllers.context import Context
from runcue.controllers.pass_errors import reporting_errors
from runcue.rules.archive import end_of_wait, is_archived
from runcue.rules.chains.history import chains_to_prune, chains_with_items_to_prune, items_to_prune
from runcue.rules.continuous.run_replacement import next_run_name
from runcue.rules.origin import is_item
from runcue.rules.retention import beyond_history
from runcue.runtime.store import key_of

_ITEMS_PER_PASS = 100


async def prune_chains(context: Context, namespace: str, name: str) -> datetime | None:
    if context.store.unreadable((Trigger, namespace, name)):  # its history may be longer than it seems
        return None
    trigger = context.store.get(Trigger, namespace, name)
    stored = context.as_stored(trigger) if trigger else None
    ripe, look_again_at = chains_to_prune(stored, chains_of(context, namespace, name), context.now())
    key, history = (Trigger, namespace, name), stored.spec.history if stored else History()
    ripe, wait_ends_at = await once_archived(context, key, ripe, history)
    for chain in ripe:
        if retry_at := await _prune(context, chain):
            return retry_at
    items_at = await _prune_items(context, namespace, name)
    clear_at = await clear_loss(context, key, chains_of(context, namespace, name))
    return min(filter(None, [look_again_at, wait_ends_at, items_at, clear_at]), default=None)


async def _prune_items(context: Context, namespace: str, trigger: str) -> datetime | None:
    times: list[datetime | None] = []
    for chain in chains_with_items_to_prune(chains_of(context, namespace, trigger)):
        items = [*filter(is_item, context.store.by_index(Run, namespace, indexes.runs_of(chain.uid)))]
        ripe, next_at = items_to_prune(items, context.job_lookup(namespace), context.now())
        if ripe and context.archive_url and not is_archived(chain):
            if (wait_ends_at := end_of_wait(chain, context.now())) > context.now():
                times.append(wait_ends_at)
                continue
            await report_loss(context, (Trigger, namespace, trigger), ripe[:_ITEMS_PER_PASS])
        for run in ripe[:_ITEMS_PER_PASS]:
            if retry_at := await _prune(context, run):
                return retry_at
        if len(ripe) > _ITEMS_PER_PASS:  # a long pass would keep other triggers' history waiting
            return context.now()
        times.append(next_at)
    return min(filter(None, times), default=None)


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
    key, history = (kind, namespace, name), target.spec.history if target else History()
    ripe, next_ripe_at = beyond_history(finished, history, context.now())
    if isinstance(target, ContinuousJob):  # it has yet to count these
        ripe = [run for run in ripe if run.name not in (target.status.current_run, next_run_name(target))]
    ripe, wait_ends_at = await once_archived(context, key, ripe, history)
    for run in ripe:
        if retry_at := await _prune(context, run):
            return retry_at
    clear_at = await clear_loss(context, key, finished)
    return min(filter(None, [next_ripe_at, wait_ends_at, clear_at]), default=None)
