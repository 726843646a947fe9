"""A trigger's chains in the store: those that hold a place under maxConcurrentChains, and those that wait."""

from runcue.api.chain import Cause, Chain
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.rules.concurrency import ConcurrencyLimit, Rank, in_queue_order
from runcue.rules.schedules.backfill import backfill_of
from runcue.rules.triggers.slot_turns import cause_of_last_start


def chains_of(context: Context, namespace: str, trigger: str) -> list[Chain]:
    """All but the requests that wait."""
    keys = (indexes.finished(trigger), indexes.holding(trigger))
    return [chain for key in keys for chain in context.store.by_index(Chain, namespace, key)]


def queued_chains(context: Context, namespace: str, trigger: str) -> list[Chain]:
    return in_queue_order(context.store.by_index(Chain, namespace, indexes.waiting(trigger)), _rank_of)


def _rank_of(chain: Chain) -> Rank:
    return Rank(backfill_slot=chain.spec.scheduled_time if backfill_of(chain) else None)


def chain_limit(context: Context, namespace: str, trigger: str, size: int) -> ConcurrencyLimit:
    return ConcurrencyLimit(
        f"trigger {trigger}",
        size,
        holders=context.store.count(Chain, namespace, indexes.holding(trigger)),
        waiting=context.store.count(Chain, namespace, indexes.waiting(trigger)),
    )


def last_cause(context: Context, namespace: str, trigger: str) -> Cause | None:
    return cause_of_last_start(chains_of(context, namespace, trigger))
