"""The triggers and chains in the store that wait for a trigger's slots, in any namespace."""

from collections.abc import Iterator

from runcue.api.chain import Chain
from runcue.api.trigger import Trigger
from runcue.controllers import indexes
from runcue.controllers.context import Context


def _namespaces(upstream: Trigger) -> list[str]:
    return list(dict.fromkeys((upstream.namespace, *upstream.spec.shared_with)))


def triggers_awaiting(context: Context, upstream: Trigger) -> Iterator[Trigger]:
    for namespace in _namespaces(upstream):
        yield from context.store.by_index(
            Trigger, namespace, indexes.awaiting(upstream.namespace, upstream.name)
        )


def chains_awaiting(context: Context, upstream: Trigger) -> Iterator[Chain]:
    for namespace in _namespaces(upstream):
        yield from context.store.by_index(
            Chain, namespace, indexes.awaiting(upstream.namespace, upstream.name)
        )
