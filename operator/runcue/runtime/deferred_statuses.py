"""Statuses that are in the store already, and will be written to the API server a little later.

Deferring keeps the write off the path between two steps, and merges it with the changes that follow.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple, TypeVar, cast

from runcue.api.base import Resource, Status
from runcue.runtime.queue import StaleError
from runcue.runtime.store import Key, Store, key_of

R = TypeVar("R", bound=Resource)


class _Deferred(NamedTuple):
    in_store: Resource
    on_server: Resource


class DeferredStatuses:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._pending: dict[Key, _Deferred] = {}
        self.on_deferred: Callable[[Resource, timedelta], None] = lambda *_: None
        """Must see to it that the status is written after the delay."""
        store.listeners.append(self._forget_if_replaced)

    def add(self, resource: R, status: Status, delay: timedelta) -> R:
        if status == getattr(resource, "status", None):
            return resource
        if self._store.get(*key_of(resource)) is not resource:
            raise StaleError
        changed = resource.model_copy(update={"status": status})
        self._pending[key_of(resource)] = _Deferred(changed, self.as_stored(resource))
        self._store.amend(changed)
        self.on_deferred(changed, delay)
        return changed

    def as_stored(self, resource: R) -> R:
        deferred = self._pending.get(key_of(resource))
        return cast(R, deferred.on_server) if deferred and deferred.in_store is resource else resource

    def get(self, key: Key) -> Resource | None:
        """The object with its deferred status, if it has one."""
        deferred = self._pending.get(key)
        return deferred.in_store if deferred else None

    def all(self) -> list[Resource]:
        return [deferred.in_store for deferred in self._pending.values()]

    def discard(self, resource: Resource) -> None:
        if self.get(key_of(resource)) is resource:
            del self._pending[key_of(resource)]

    def _forget_if_replaced(self, old: Resource | None, new: Resource | None) -> None:
        if old is not None:
            self.discard(old)
