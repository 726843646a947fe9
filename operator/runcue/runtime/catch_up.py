"""Proves that the store holds all that has been written so far, without listing a large collection.

A list of 10,000 objects would hold up a takeover for many seconds. So a standby remembers, for each
collection, a resourceVersion up to which its store is known to be complete. To catch up, it asks for the
current version, and replays a watch from the one to the other. If the API server gives no such proof, as
when it has forgotten the older version, the collection is listed after all.
"""

import asyncio
import contextlib

from runcue.kube.api import Kind
from runcue.kube.errors import ApiError
from runcue.runtime.reader import Reader, selector_for

LARGE = 500  # a smaller collection is one page of a list, which is quicker than waiting for a bookmark
_REPLAY_SECONDS = 3  # the API server sends a bookmark about two seconds before a watch ends


class CatchUp:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._complete_up_to: dict[tuple[Kind, str | None], int] = {}

    def is_large(self, kind: Kind, namespace: str | None) -> bool:
        return len(self._reader.store.all(kind, namespace)) >= LARGE

    async def run(self, kind: Kind, namespace: str | None) -> None:
        """Afterwards the store holds all that was written before this call, as after a resync."""
        if not self.is_large(kind, namespace):
            await self._reader.resync(kind, namespace)
            return
        current = await self._reader.api.current_version(kind, namespace)
        since = self._complete_up_to.get((kind, namespace))
        # A version that has gone back means that etcd was restored.
        if since is None or since > current or not await self._replay(kind, namespace, since, current):
            await self._reader.resync(kind, namespace)
        self._complete_up_to[kind, namespace] = current

    async def _replay(self, kind: Kind, namespace: str | None, since: int, until: int) -> bool:
        """A watch is in order, so a change or bookmark at `until` proves that none before is missing."""
        if since == until:
            return True
        changes = self._reader.api.changes_since(kind, namespace, since, selector_for(kind), _REPLAY_SECONDS)
        with contextlib.suppress(ApiError, TimeoutError):
            async with asyncio.timeout(_REPLAY_SECONDS), contextlib.aclosing(changes):
                async for change, raw in changes:
                    if change != "BOOKMARK":
                        self._reader.ingest(kind, raw, deleted=change == "DELETED")
                    if int(raw["metadata"]["resourceVersion"]) >= until:
                        return True
        return False
