"""When the store is compared with the API server: after a watch's new list, and every five minutes.

A standby does it too, so that it lacks no more than its watches' lag when it comes to lead.
"""

import asyncio
import logging
from collections.abc import Sequence

from runcue.kube.api import Kind
from runcue.kube.errors import ApiError
from runcue.runtime.gather import gather_all
from runcue.runtime.reader import Reader

log = logging.getLogger(__name__)

Collection = tuple[Kind, str | None]
"""A kind in one namespace, or in all."""

_EVERY_SECONDS = 300
_ELECTION_SECONDS = 2


class Resyncs:
    def __init__(self, reader: Reader, collections: Sequence[Collection]) -> None:
        self._reader, self.collections = reader, collections
        # Counted in lists of each watch: how many there were, and after which the last resync began or ended.
        self._lists = dict.fromkeys(collections, 0)
        self._begun, self._ended = dict(self._lists), dict(self._lists)
        self._has_relisted = asyncio.Event()
        self._has_resynced = False

    def on_relist(self, kind: Kind, scope: str | None, is_first: bool) -> None:
        """A watch that starts with a new list says nothing of what was deleted while it was down."""
        self._lists[kind, scope] += 1
        if is_first and not self._has_resynced:  # the store holds nothing older that could have been deleted
            self._begun[kind, scope] = self._ended[kind, scope] = self._lists[kind, scope]
        self._has_relisted.set()

    def has_no_gap(self, collection: Collection) -> bool:
        return self._ended[collection] == self._lists[collection] > 0

    async def now(self, *collections: Collection) -> None:
        self._has_resynced |= bool(collections)
        await gather_all(*map(self._until_it_works, collections))

    async def _until_it_works(self, collection: Collection) -> None:
        self._begun[collection] = lists = self._lists[collection]
        while True:
            try:
                await self._reader.resync(*collection)
                self._ended[collection] = lists
                return
            except ApiError as error:
                log.warning("Can't list %s; trying again: %s", collection[0].plural, error)
                await asyncio.sleep(1)

    async def run(self) -> None:
        await asyncio.sleep(_ELECTION_SECONDS)  # a process that leads at once begins with its own resync
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._regularly())
            while True:
                await self._has_relisted.wait()
                self._has_relisted.clear()
                await self.now(*(each for each in self.collections if self._begun[each] < self._lists[each]))

    async def _regularly(self) -> None:
        """In case a watch has lost something unnoticed."""
        while True:
            await asyncio.sleep(_EVERY_SECONDS)
            for collection in self.collections:  # one at a time, to leave the requests to real work
                await self.now(collection)
