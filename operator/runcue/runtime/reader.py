"""Live reads. Every reply goes into the store, so the store is never behind what a pass has read."""

from collections.abc import Callable
from typing import TypeVar

from pydantic import ValidationError

from runcue.api.base import Json, OwnerReference, Resource
from runcue.api.builtin import BatchJob, Pod
from runcue.api.names import Label
from runcue.kube.api import Api, Kind
from runcue.runtime.gather import gather_all
from runcue.runtime.ingest import ingest
from runcue.runtime.single_flight import SingleFlight
from runcue.runtime.store import Store, key_of

R = TypeVar("R", bound=Resource)

_MOST_SINGLE_READS = 20  # for more changed objects than this, one list is cheaper than a read of each


def selector_for(kind: Kind) -> str:
    """The server filters, so pods and batch Jobs that are not ours cost nothing."""
    return Label.RUN if kind in (Pod, BatchJob) else ""


class Reader:
    def __init__(self, api: Api, store: Store) -> None:
        self.api, self.store = api, store
        self.on_unreadable: Callable[[Kind, Json, ValidationError], None] = lambda *_: None
        self._resyncs = SingleFlight()

    def ingest(self, kind: Kind, raw: Json, *, deleted: bool = False) -> None:
        ingest(self.store, kind, raw, self.on_unreadable, deleted=deleted)

    async def refresh(self, kind: type[R], namespace: str, name: str) -> R | None:
        """Reads the object from the API server."""
        known = self.store.get(kind, namespace, name)
        if raw := await self.api.get(kind, namespace, name):
            ingest(self.store, kind, raw, self.on_unreadable, supersedes=known)
        elif known:
            self.store.remove(known)
        return self.store.get(kind, namespace, name)

    async def find(self, kind: type[R], namespace: str, name: str) -> R | None:
        """Reads the object from the store. Only a live read may say that it is missing."""
        return self.store.get(kind, namespace, name) or await self.refresh(kind, namespace, name)

    async def find_owner(self, kind: type[R], namespace: str, reference: OwnerReference) -> R | None:
        """Returns None if the owner is deleted, is being deleted, or was replaced by one of the same name."""
        owner = self.store.get(kind, namespace, reference.name)
        if owner is None or owner.uid != reference.uid:
            owner = await self.refresh(kind, namespace, reference.name)
        return owner if owner and owner.uid == reference.uid and not owner.being_deleted else None

    async def list_into_store(
        self, kind: Kind, namespace: str | None, labels: str = "", fields: str = ""
    ) -> None:
        async for raw in self.api.list(kind, namespace, labels=labels or selector_for(kind), fields=fields):
            self.ingest(kind, raw)

    async def resync(self, kind: Kind, namespace: str | None) -> None:
        """Brings the store up to date with all that was written before this call, deletions included."""
        await self._resyncs.run((kind, namespace), lambda: self._compare_with_a_list(kind, namespace))

    async def _compare_with_a_list(self, kind: Kind, namespace: str | None) -> None:
        unlisted = {key_of(resource): resource for resource in self.store.all(kind, namespace)}
        listed = []
        async for raw in self.api.list(kind, namespace, labels=selector_for(kind), metadata_only=True):
            key = (kind, raw["metadata"]["namespace"], raw["metadata"]["name"])
            listed.append((key, raw["metadata"]["uid"], raw["metadata"]["resourceVersion"]))
            unlisted.pop(key, None)
        changed = [key for key, uid, version in listed if self.store.is_newer(key, uid, version)]
        for resource in unlisted.values():
            self.store.remove(resource)
        if len(changed) > _MOST_SINGLE_READS:
            await self.list_into_store(kind, namespace)
        else:
            await gather_all(*(self.refresh(*key) for key in changed))
