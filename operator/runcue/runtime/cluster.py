"""Reads and writes that keep the store true.

Every reply goes into the store. A write without a reply may have been applied, so its object is read
again before anything else in that namespace is decided.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import datetime, timedelta
from typing import NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from pydantic import ValidationError

from runcue.api.base import Json, OwnerReference, Resource, Status
from runcue.api.builtin import BatchJob, Pod
from runcue.api.names import Label
from runcue.kube.api import Api, Kind, Propagation
from runcue.kube.errors import ApiError
from runcue.runtime.compact import compacted
from runcue.runtime.gather import gather_all
from runcue.runtime.queue import StaleError
from runcue.runtime.store import Key, Store, key_of

R = TypeVar("R", bound=Resource)

_FEW = 20  # past this many changed objects, one list is cheaper than a read of each


def selector_for(kind: Kind) -> str:
    """The server filters, so pods and batch Jobs that are not ours cost nothing."""
    return Label.RUN if kind in (Pod, BatchJob) else ""


class _Draft(NamedTuple):
    drafted: Resource
    stored: Resource


class Cluster:
    def __init__(self, api: Api, store: Store, now: Callable[[], datetime]) -> None:
        self.api, self.store, self.now = api, store, now
        self.on_unreadable: Callable[[Kind, Json, ValidationError], None] = lambda *_: None
        self.on_draft: Callable[[Resource, timedelta], None] = lambda *_: None
        self._drafts: dict[Key, _Draft] = {}
        self._doubts: dict[str, dict[Key, object]] = {}
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._next_resync: dict[tuple[Kind, str | None], asyncio.Task[None]] = {}

    def ingest(self, kind: type[R], raw: Json, *, deleted: bool = False, supersedes: R | None = None) -> None:
        metadata = raw["metadata"]
        key = (kind, metadata["namespace"], metadata["name"])
        if not (
            deleted or supersedes or self.store.is_news(key, metadata["uid"], metadata["resourceVersion"])
        ):
            return  # most events only echo a write of ours, and parsing is the dear part
        try:
            resource = kind.from_wire(raw)
        except ValidationError as error:
            if (known := self.store.get(*key)) and known.uid == metadata["uid"]:
                self.store.set_aside(known)
            if not deleted:
                self.on_unreadable(kind, raw, error)
            return
        is_at_rest = getattr(resource, "ended", True)  # a running chain is large, and soon replaced
        self.store.put(compacted(resource) if is_at_rest else resource, supersedes)
        if deleted:
            self.store.remove(resource)

    async def refresh(self, kind: type[R], namespace: str, name: str) -> R | None:
        """A live read."""
        known = self.store.get(kind, namespace, name)
        if raw := await self.api.get(kind, namespace, name):
            self.ingest(kind, raw, supersedes=known)
        elif known:
            self.store.remove(known)
        return self.store.get(kind, namespace, name)

    async def find(self, kind: type[R], namespace: str, name: str) -> R | None:
        """Nothing is called missing without a live read."""
        return self.store.get(kind, namespace, name) or await self.refresh(kind, namespace, name)

    async def find_owner(self, kind: type[R], namespace: str, reference: OwnerReference) -> R | None:
        """None if it is gone or going, or a namesake has taken its place."""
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
        """Bring the store level with all that was written before this call. Callers share the work."""

        async def once_the_last_is_done() -> None:
            try:
                await lock.acquire()
            finally:
                del self._next_resync[kind, namespace]  # a later caller needs a later list
            try:
                await self._resync(kind, namespace)
            finally:
                lock.release()

        lock = self._locks.setdefault((kind, namespace), asyncio.Lock())
        if (kind, namespace) not in self._next_resync:
            self._next_resync[kind, namespace] = task = asyncio.create_task(once_the_last_is_done())
            task.add_done_callback(lambda done: done.cancelled() or done.exception())  # if no caller is left
        await asyncio.shield(self._next_resync[kind, namespace])  # others may be waiting for it too

    async def _resync(self, kind: Kind, namespace: str | None) -> None:
        unlisted = {key_of(resource): resource for resource in self.store.all(kind, namespace)}
        listed = []
        async for raw in self.api.list(kind, namespace, labels=selector_for(kind), metadata_only=True):
            key = (kind, raw["metadata"]["namespace"], raw["metadata"]["name"])
            listed.append((key, raw["metadata"]["uid"], raw["metadata"]["resourceVersion"]))
            unlisted.pop(key, None)
        changed = [key for key, uid, version in listed if self.store.is_news(key, uid, version)]
        for resource in unlisted.values():
            self.store.remove(resource)
        if len(changed) > _FEW:
            await self.list_into_store(kind, namespace)
        else:
            await gather_all(*(self.refresh(*key) for key in changed))

    async def confirm_writes(self, namespace: str) -> None:
        for key, mark in list(self._doubts.get(namespace, {}).items()):
            await self.refresh(*key)
            if self._doubts[namespace].get(key) is mark:  # and not a newer doubt about the same object
                del self._doubts[namespace][key]

    @contextlib.asynccontextmanager
    async def exclusive(self, namespace: str, group: str) -> AsyncIterator[None]:
        """For counting the free places under a limit and taking one, as a single step."""
        async with self._locks.setdefault((namespace, group), asyncio.Lock()):
            await self.confirm_writes(namespace)
            yield

    async def _write(self, kind: type[R], namespace: str, name: str, request: Awaitable[Json]) -> R:
        try:
            self.ingest(kind, await request)
        except ApiError as error:
            if error.may_have_applied:
                self._doubts.setdefault(namespace, {})[kind, namespace, name] = object()
            raise
        if written := self.store.last_seen(kind, namespace, name):
            return written
        raise StaleError

    async def create(self, kind: type[R], namespace: str, body: Json) -> R:
        """The new object, or the one that already has its name. The caller checks that one's owner."""
        name = body["metadata"]["name"]
        try:
            return await self._write(kind, namespace, name, self.api.create(kind, namespace, body))
        except ApiError as error:
            # Quotas are checked first, so they also refuse what exists already.
            if (error.status == 409 or error.is_denied) and (
                found := await self.refresh(kind, namespace, name)
            ):
                return found
            raise

    async def _update(self, resource: R, request: Awaitable[Json]) -> R:
        kind = type(resource)
        try:
            updated = await self._write(kind, resource.namespace, resource.name, request)
        except ApiError as error:
            if error.status not in (404, 409):
                raise
            await self.refresh(kind, resource.namespace, resource.name)
            raise StaleError from None
        if updated.uid != resource.uid:
            raise StaleError
        return updated

    def as_stored(self, resource: R) -> R:
        """Without a status that has only been drafted."""
        draft = self._drafts.get(key_of(resource))
        return cast(R, draft.stored) if draft and draft.drafted is resource else resource

    def defer_status_write(self, resource: R, status: Status, delay: timedelta) -> R:
        """For a status that only reports. The store has it at once; the API server after `delay`, or when
        there is no work to start, merged with whatever has been drafted since.

        A crash or an edit of the object loses it, so it must hold nothing that a pass can't work out again.
        """
        if status == getattr(resource, "status", None):
            return resource
        if self.store.get(*key_of(resource)) is not resource:
            raise StaleError
        drafted = resource.replace(status=status)
        self._drafts[key_of(resource)] = _Draft(drafted, self.as_stored(resource))
        self.store.amend(drafted)
        self.on_draft(drafted, delay)
        return drafted

    def drafted(self) -> list[Resource]:
        return [draft.drafted for draft in self._drafts.values()]

    async def write_draft(self, kind: Kind, namespace: str, name: str) -> None:
        key = (kind, namespace, name)
        if (draft := self._drafts.get(key)) and self.store.get(*key) is draft.drafted:
            await self.write_status(draft.drafted, getattr(draft.drafted, "status"))  # noqa: B009
        self._drafts.pop(key, None)

    async def write_status(self, resource: R, status: Status) -> R:
        """Only if it differs, and only over the version that it was worked out from."""
        if status == getattr(self.as_stored(resource), "status", None) == getattr(resource, "status", None):
            return resource
        version = {"uid": resource.uid, "resourceVersion": resource.metadata.resource_version}
        body = {
            "apiVersion": resource.api_version,
            "kind": resource.kind,
            "metadata": {"name": resource.name, "namespace": resource.namespace, **version},
            "status": status.to_wire(),
        }
        request = self.api.replace_status(type(resource), resource.namespace, resource.name, body)
        return await self._update(resource, request)

    async def patch(self, resource: R, patch: Json) -> R:
        metadata = {**patch.get("metadata", {}), "resourceVersion": resource.metadata.resource_version}
        request = self.api.patch(
            type(resource), resource.namespace, resource.name, patch | {"metadata": metadata}
        )
        return await self._update(resource, request)

    async def delete(self, resource: Resource, propagation: Propagation = "Background") -> None:
        await self.api.delete(type(resource), resource.namespace, resource.name, resource.uid, propagation)
        await self.refresh(*key_of(resource))  # it may linger, so it can't just be dropped
