"""Carries what one crawl has read over to the next, in the crawler's file index."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TypeVar

from runcue.crawl.file_index import StoredFileIndex
from runcue.crawl.tables.reading import KnownFiles
from runcue.kube.errors import ApiError
from runcue.text import count_of

SAVE_EVERY = timedelta(minutes=5)
_MOST_RESERVE = timedelta(minutes=20)

T = TypeVar("T")


def reading_time(timeout: timedelta) -> timedelta:
    """The rest of the timeout is for pulling the image beforehand, and writing the Tables afterwards."""
    return timeout - min(timeout / 2, _MOST_RESERVE)


class CrawlProgress:
    """The index only saves time, so a crawl goes on when it can't be read or written."""

    def __init__(self, index: StoredFileIndex, warn: Callable[[str], None]) -> None:
        self._index, self._warn = index, warn
        self._is_loaded = False
        self.files = KnownFiles()

    async def load(self) -> None:
        try:
            self.files.notes = await self._index.load()
            self._is_loaded = True
        except ApiError as error:
            self._warn(
                "Every crawl will read every file until the FileIndex kind is installed and the role for "
                f"crawlers can get, list, create and delete fileindexes: {error}"
            )

    async def saved_during(self, work: Awaitable[T]) -> T:
        """Saves now and then, so that a pod that is killed has not worked in vain."""
        task = asyncio.ensure_future(work)
        while not (await asyncio.wait([task], timeout=SAVE_EVERY.total_seconds()))[0]:
            await self.save(forget_missing=False)
        return task.result()

    async def save(self, forget_missing: bool) -> None:
        """`forget_missing` drops the files that this crawl has not come across."""
        if not self._is_loaded:
            return
        try:
            left = await self._index.save(
                self.files.current_notes() if forget_missing else self.files.notes.copy()
            )
        except ApiError as error:
            self._warn(
                f"The file index could not be saved, so the next crawl reads these files again: {error}"
            )
            return
        if left:
            self._warn(f"The file index is full, so every crawl reads {count_of(left, 'file')} again.")
