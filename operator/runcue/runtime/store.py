"""The operator's cache of the cluster's objects.

Watches fill it, and so do the operator's own writes and live reads, so it is never behind what the operator
has done. Listeners are called for every change.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple, TypeVar, cast

from runcue.api.base import Metadata, Resource
from runcue.runtime.compact import kept_after_deletion

R = TypeVar("R", bound=Resource)
Key = tuple[type[Resource], str, str]
Listener = Callable[[Resource | None, Resource | None], None]

# Longer than a watch may lag behind a reply, or a reply behind a watch.
_REMEMBER_DELETED = timedelta(minutes=5)


def key_of(resource: Resource) -> Key:
    return type(resource), resource.namespace, resource.name


class Unreadable(NamedTuple):
    """What is known of an object that the models refuse."""

    metadata: Metadata
    problem: str
    spec_fields: frozenset[str]
    is_partly_parsed: bool
    """If not, the store holds the last version that could be parsed, or nothing."""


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
        self._unreadable: dict[str, dict[Key, Unreadable]] = {}
        self.listeners: list[Listener] = []
        self.on_unreadable: Callable[[Key, Unreadable], None] = lambda *_: None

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

    def unreadable(self, key: Key) -> Unreadable | None:
        return self.all_unreadable(key[1]).get(key)

    def all_unreadable(self, namespace: str | None = None) -> Mapping[Key, Unreadable]:
        if namespace is not None:
            return self._unreadable.get(namespace, {})
        return {key: found for by_key in self._unreadable.values() for key, found in by_key.items()}

    def metadata_of(self, key: Key) -> Metadata | None:
        """The metadata of an object, whether or not the rest of it can be read."""
        held = self.unreadable(key) or self.get(*key)
        return held.metadata if held else None

    def is_newer(self, key: Key, uid: str, version: str) -> bool:
        held = self.metadata_of(key)
        return (held is None or int(version) > int(held.resource_version)) and uid not in self._deleted_uids

    def put(self, resource: Resource, supersedes: Resource | None = None) -> None:
        """Ignores an older version, unless a live read `supersedes` the held one: etcd was rolled back."""
        key = key_of(resource)
        if self._make_way(key, resource.metadata, supersedes, is_readable=True):
            self._forget_unreadable(key)
            self.amend(resource)

    def put_unreadable(
        self, key: Key, unreadable: Unreadable, part: Resource | None, supersedes: Resource | None = None
    ) -> None:
        if self._make_way(key, unreadable.metadata, supersedes, is_readable=False):
            self._unreadable.setdefault(key[1], {})[key] = unreadable
            if held := part or self.get(*key):
                self.amend(held.replace(metadata=unreadable.metadata))
            self.on_unreadable(key, unreadable)

    def _make_way(self, key: Key, new: Metadata, supersedes: Resource | None, is_readable: bool) -> bool:
        """Whether to take this version. An older object of the same name is removed first."""
        held = self.metadata_of(key)
        if held and held.resource_version == new.resource_version:
            # A change of the CRD can add a default or prune a field, and gives the object no new version.
            return is_readable == (self.unreadable(key) is not None)
        is_rolled_back = supersedes is not None and supersedes is self.get(*key)
        if not (is_rolled_back or self.is_newer(key, new.uid, new.resource_version)):
            return False
        if held and held.uid != new.uid:
            self.remove_by_uid(key, held.uid)
        return True

    def amend(self, resource: Resource) -> None:
        """Replaces an object with a changed copy of the same version. A newer version replaces the copy."""
        key = key_of(resource)
        known = self.get(*key)
        self._objects.setdefault(key[:2], {})[resource.name] = resource
        self._changed(key, known, resource)

    def remove(self, resource: Resource) -> None:
        """`resource` is its last version, which `last_seen` goes on giving for a while."""
        self._remove(key_of(resource), resource.uid, resource)

    def remove_by_uid(self, key: Key, uid: str) -> None:
        known = self.get(*key)
        self._remove(key, uid, known if known and known.uid == uid else None)

    def _remove(self, key: Key, uid: str, last_version: Resource | None) -> None:
        now, held, known = self._now(), self.metadata_of(key), self.get(*key)
        self._forget_deleted_before(now - _REMEMBER_DELETED)
        self._deleted_uids.setdefault(uid, (now, key))
        if held and held.uid != uid:
            return
        self._forget_unreadable(key)
        if last_version and (kept := kept_after_deletion(last_version)):
            self._deleted[key] = kept
        if known:
            del self._objects[key[:2]][known.name]
            if not self._objects[key[:2]]:
                del self._objects[key[:2]]
            self._changed(key, known, None)

    def _forget_unreadable(self, key: Key) -> None:
        if self.unreadable(key):
            del self._unreadable[key[1]][key]
            if not self._unreadable[key[1]]:
                del self._unreadable[key[1]]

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
