"""The operator's cache of the cluster's objects.

Watches fill it, and so do the operator's own writes and live reads, so it is never behind what the operator
has done. Listeners are called for every change.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import TypeVar, cast

from runcue.api.base import Resource

R = TypeVar("R", bound=Resource)
Key = tuple[type[Resource], str, str]
Listener = Callable[[Resource | None, Resource | None], None]

# Longer than a watch may lag behind a reply, or a reply behind a watch.
_REMEMBER_DELETED = timedelta(minutes=5)


def key_of(resource: Resource) -> Key:
    return type(resource), resource.namespace, resource.name


class Store:
    def __init__(
        self, index_keys_of: Callable[[Resource], Iterable[str]], now: Callable[[], datetime]
    ) -> None:
        self._index_keys_of = index_keys_of
        self._now = now
        self._objects: dict[tuple[type[Resource], str], dict[str, Resource]] = {}
        self._indexes: dict[Key, dict[str, None]] = {}
        self._deleted_uids: OrderedDict[str, tuple[datetime, Key]] = OrderedDict()
        self._deleted: dict[Key, Resource] = {}
        self.listeners: list[Listener] = []

    def get(self, kind: type[R], namespace: str, name: str) -> R | None:
        return cast(R | None, self._objects.get((kind, namespace), {}).get(name))

    def last_seen(self, kind: type[R], namespace: str, name: str) -> R | None:
        """The object, even if it was deleted a moment ago."""
        return self.get(kind, namespace, name) or cast(R | None, self._deleted.get((kind, namespace, name)))

    def all(self, kind: type[R], namespace: str | None = None) -> list[R]:
        if namespace is not None:
            return cast(list[R], list(self._objects.get((kind, namespace), {}).values()))
        return [r for other, where in self._objects if other is kind for r in self.all(kind, where)]

    def by_index(self, kind: type[R], namespace: str, index_key: str) -> list[R]:
        """The objects with this index key, in the order in which they got it."""
        names = self._indexes.get((kind, namespace, index_key), ())
        return cast(list[R], [self._objects[kind, namespace][name] for name in names])

    def count(self, kind: type[Resource], namespace: str, index_key: str) -> int:
        return len(self._indexes.get((kind, namespace, index_key), ()))

    def is_newer(self, key: Key, uid: str, version: str) -> bool:
        known = self.get(*key)
        is_newer = known is None or int(version) > int(known.metadata.resource_version)
        return is_newer and uid not in self._deleted_uids

    def put(self, resource: Resource, supersedes: Resource | None = None) -> None:
        """Ignores an older version, unless a live read `supersedes` the held one: etcd was rolled back."""
        key = key_of(resource)
        known, version = self.get(*key), resource.metadata.resource_version
        rolled_back = known is not None and known is supersedes and known.metadata.resource_version != version
        if not rolled_back and not self.is_newer(key, resource.uid, version):
            return
        if known and known.uid != resource.uid:
            self.remove(known)
            known = None
        self._objects.setdefault(key[:2], {})[resource.name] = resource
        self._changed(key, known, resource)

    def amend(self, resource: Resource) -> None:
        """Replaces an object with a changed copy of the same version. A newer version replaces the copy."""
        key = key_of(resource)
        known = self.get(*key)
        self._objects[key[:2]][resource.name] = resource
        self._changed(key, known, resource)

    def remove(self, resource: Resource) -> None:
        key, now = key_of(resource), self._now()
        self._forget_deleted_before(now - _REMEMBER_DELETED)
        self._deleted_uids.setdefault(resource.uid, (now, key))
        known = self.get(*key)
        if known is None or known.uid == resource.uid:
            self._deleted[key] = resource
        if known and known.uid == resource.uid:
            self.evict(known)

    def evict(self, known: Resource) -> None:
        """Drop an object that still exists, such as one that can no longer be read."""
        key = key_of(known)
        del self._objects[key[:2]][known.name]
        if not self._objects[key[:2]]:
            del self._objects[key[:2]]
        self._changed(key, known, None)

    def _forget_deleted_before(self, cutoff: datetime) -> None:
        while self._deleted_uids and next(iter(self._deleted_uids.values()))[0] < cutoff:
            uid, (_, key) = self._deleted_uids.popitem(last=False)
            if key in self._deleted and self._deleted[key].uid == uid:
                del self._deleted[key]

    def _changed(self, key: Key, old: Resource | None, new: Resource | None) -> None:
        kind, namespace, name = key
        before, after = (set(self._index_keys_of(version)) if version else set() for version in (old, new))
        for index_key in before - after:
            del self._indexes[kind, namespace, index_key][name]
            if not self._indexes[kind, namespace, index_key]:
                del self._indexes[kind, namespace, index_key]
        for index_key in after - before:
            self._indexes.setdefault((kind, namespace, index_key), {})[name] = None
        for listener in self.listeners:
            listener(old, new)
