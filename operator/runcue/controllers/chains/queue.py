"""A trigger's chains in the store."""

from runcue.api.chain import Chain
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.rules.chains.rank import rank_of
from runcue.rules.concurrency import in_queue_order


def chains_of(context: Context, namespace: str, trigger: str) -> list[Chain]:
    return context.store.by_index(Chain, namespace, indexes.chains_of(trigger))


def holders_of(context: Context, namespace: str, trigger: str) -> list[Chain]:
    """The chains that hold a place under maxConcurrentChains."""
    return context.store.by_index(Chain, namespace, indexes.holding(trigger))


def queued_chains(context: Context, namespace: str, trigger: str) -> list[Chain]:
    return in_queue_order(context.store.by_index(Chain, namespace, indexes.waiting(trigger)), rank_of)
