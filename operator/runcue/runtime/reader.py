"""Live reads. Every reply goes into the store, so the store is never behind what a pass has read.

Reading one object that exists but can't be parsed raises UnreadableError, so no pass takes it for missing.
"""

from datetime import timedelta
from typing import TypeVar

from runcue.api.base import Json, OwnerReference, Resource
from runcue.api.builtin import BatchJob, Pod
from runcue.api.names import Label
from runcue.kube.api import Api, Kind
from runcue.runtime.errors import UnreadableError
from runcue.runtime.gather import gather_all
from runcue.runtime.ingest import ingest
from runcue.runtime.single_flight import SingleFlight
from runcue.runtime.store import Key, Store, key_of

R = TypeVar("R", bound=Resource)

RESYNC_WAIT = timedelta(seconds=1)
"""When a pass looks again, if it needs all objects of a kind that is still `unsynced`."""
_MOST_SINGLE_READS = 20  # for more changed objects than this, one list is cheaper than a read of each


def selector_for(kind: Kind) -> str:
    """The server filters, so pods and batch Jobs that are not ours cost nothing."""
    return Label.RUN if kind in (Pod, BatchJob) else ""


class Reader:
    def __init__(self, api: Api, store: Store) -> None:
        self.api, self.store = api, store
        self._resyncs = SingleFlight()
        self.unsynced: dict[Kind, set[Key]] = {}
        """The kinds that a new leader has yet to resync, each with the objects that it has read since."""

    def ingest(self, kind: Kind, raw: Json, *, deleted: bool = False) -> None:
        ingest(self.store, kind, raw, deleted=deleted)

    def require_readable(self, key: Key) -> None:
        if unreadable := self.store.unreadable(key):
            raise UnreadableError(key, unreadable.problem)

    async def read_into_store(self, key: Key) -> None:
        known, held = self.store.get(*key), self.store.metadata_of(key)
        if raw := await self.api.get(*key):
            ingest(self.store, key[0], raw, supersedes=known)
        elif held:
            self.store.remove_by_uid(key, held.uid)

    async def stored(self, kind: type[R], namespace: str, name: str) -> R | None:
        """Reads the object from the store, once that has what the last leader wrote to it."""
        key = (kind, namespace, name)
        if (read := self.unsynced.get(kind)) is not None and key not in read:
            await self.read_into_store(key)
            read.add(key)
        return self.store.get(kind, namespace, name)

    async def refresh(self, kind: type[R], namespace: str, name: str) -> R | None:
        """Reads the object from the API server."""
        await self.read_into_store((kind, namespace, name))
        self.require_readable((kind, namespace, name))
        return self.store.get(kind, namespace, name)

    async def find(self, kind: type[R], namespace: str, name: str) -> R | None:
        """Reads the object from the store. Only a live read may say that it is missing."""
        found = await self.stored(kind, namespace, name)
        self.require_readable((kind, namespace, name))
        return found or await self.refresh(kind, namespace, name)

    async def owner_exists(self, kind: Kind, namespace: str, reference: OwnerReference) -> bool:
        """False if the owner is deleted, is being deleted, or was replaced by one of the same name."""
        key = (kind, namespace, reference.name)
        if (held := self.store.metadata_of(key)) is None or held.uid != reference.uid:
            await self.read_into_store(key)
            held = self.store.metadata_of(key)
        return held is not None and held.uid == reference.uid and held.deletion_timestamp is None

    async def find_owner(self, kind: type[R], namespace: str, reference: OwnerReference) -> R | None:
        exists = await self.owner_exists(kind, namespace, reference)
        return await self.find(kind, namespace, reference.name) if exists else None

    async def list_into_store(
        self, kind: Kind, namespace: str | None, labels: str = "", fields: str = ""
    ) -> None:
        async for raw in self.api.list(kind, namespace, labels=labels or selector_for(kind), fields=fields):
            self.ingest(kind, raw)

    async def resync(self, kind: Kind, namespace: str | None) -> None:
        """Brings the store up to date with all that was written before this call, deletions included."""
        await self._resyncs.run((kind, namespace), lambda: self._compare_with_a_list(kind, namespace))

    async def _compare_with_a_list(self, kind: Kind, namespace: str | None) -> None:
        unlisted = {key_of(resource): resource.uid for resource in self.store.all(kind, namespace)}
        unreadable = self.store.all_unreadable(namespace)
        unlisted |= {key: found.metadata.uid for key, found in unreadable.items() if key[0] is kind}
        listed = []
        async for raw in self.api.list(kind, namespace, labels=selector_for(kind), metadata_only=True):
            key = (kind, raw["metadata"]["namespace"], raw["metadata"]["name"])
            listed.append((key, raw["metadata"]["uid"], raw["metadata"]["resourceVersion"]))
            unlisted.pop(key, None)
        # An unreadable object is read again in any case: its CRD may have been rolled back.
        changed = [
            key for key, uid, version in listed if self.store.is_newer(key, uid, version) or key in unreadable
        ]
        for key, uid in unlisted.items():
            self.store.remove_by_uid(key, uid)
        if len(changed) > _MOST_SINGLE_READS:
            await self.list_into_store(kind, namespace)
        else:
            await gather_all(*map(self.read_into_store, changed))
