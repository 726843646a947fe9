"""Prunes the finished Chains of a trigger, and the finished Runs that are outside chains."""

from datetime import datetime

from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.fields import History
from runcue.api.kinds import Runnable, subject_of
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.rules.continuous.run_replacement import next_run_name
from runcue.rules.origin import maker_uid, slot_of
from runcue.rules.retention import beyond_history
from runcue.rules.schedules.backfill import held_until


async def prune_chains(context: Context, namespace: str, name: str) -> datetime | None:
    trigger = context.store.get(Trigger, namespace, name)
    finished, now = context.store.by_index(Chain, namespace, indexes.finished(name)), context.now()
    held = {chain.name: until for chain in finished if (until := held_until(chain)) and until > now}
    waiting = context.store.by_index(Chain, namespace, indexes.waiting(name))
    to_be_retried = {chain.spec.retry.of for chain in waiting if chain.spec.retry}
    history = trigger.spec.history if trigger else History()
    ripe, next_ripe_at = beyond_history((chain for chain in finished if chain.name not in held), history, now)
    for chain in ripe:
        if chain.name not in to_be_retried and (
            trigger is None or _is_on_record(chain, context.as_stored(trigger))
        ):
            await context.delete(chain)
    return min(filter(None, [next_ripe_at, *held.values()]), default=None)


def _is_on_record(chain: Chain, trigger: Trigger) -> bool:
    """Until the trigger has recorded a slot, its chain is all that keeps it from firing again."""
    slot, last = slot_of(chain), trigger.status.last_slot
    return slot is None or maker_uid(chain) != trigger.uid or (last is not None and slot <= last)


async def prune_runs(context: Context, kind: type[Runnable], namespace: str, name: str) -> datetime | None:
    target: Runnable | None = context.store.get(kind, namespace, name)
    finished = context.store.by_index(Run, namespace, indexes.finished(subject_of(kind, name)))
    ripe, next_ripe_at = beyond_history(finished, target.spec.history if target else History(), context.now())
    for run in ripe:
        if not isinstance(target, ContinuousJob) or run.name not in (
            target.status.current_run,
            next_run_name(target),
        ):
            await context.delete(run)  # its job has counted it
    return next_ripe_at
