"""A trigger's chains in the store."""

from runcue.api.chain import Chain
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.rules.concurrency import Rank, in_queue_order
from runcue.rules.schedules.backfill import backfill_of


def chains_of(context: Context, namespace: str, trigger: str) -> list[Chain]:
    return context.store.by_index(Chain, namespace, indexes.chains_of(trigger))


def holders_of(context: Context, namespace: str, trigger: str) -> list[Chain]:
    """The chains that hold a place under maxConcurrentChains."""
    return context.store.by_index(Chain, namespace, indexes.holding(trigger))


def queued_chains(context: Context, namespace: str, trigger: str) -> list[Chain]:
    return in_queue_order(context.store.by_index(Chain, namespace, indexes.waiting(trigger)), _rank_of)


def _rank_of(chain: Chain) -> Rank:
    return Rank(backfill_slot=chain.spec.scheduled_time if backfill_of(chain) else None)
