"""Brings a crawler's Tables in line with what it found, as catalog/table_change.py decides."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime
from functools import partial

from pydantic import ValidationError

from runcue.api.crawler import CrawlerSpec
from runcue.api.table import Table
from runcue.catalog.table_change import Change, crawler_of, when_found, when_missing, why_not_ours
from runcue.catalog.table_object import object_name
from runcue.crawl.result import CrawlResult, FoundTable
from runcue.crawl.retries import with_retries
from runcue.crawl.stored_tables import StoredTables
from runcue.kube.errors import ApiError

WRITES_IN_FLIGHT = 4

_Decide = Callable[[Table | None], Change | None]
_Task = Callable[[], Awaitable[None]]


class CatalogueUpdate:
    def __init__(self, tables: StoredTables, spec: CrawlerSpec, result: CrawlResult, now: datetime) -> None:
        self._tables, self._spec, self._result, self._now = tables, spec, result, now
        self._refused = False
        self.changes: list[Change] = []
        self.failures: list[str] = []

    async def run(self) -> None:
        ours = await self._tables.ours()
        found = {object_name(each.spec.database, each.spec.name): each for each in self._result.tables}
        await self._run_all(
            partial(self._update, name, ours.get(name), partial(self._when_found, table))
            for name, table in found.items()
        )
        if not self.failures and not self._result.failures:
            await self._run_all(
                partial(self._update, name, table, self._when_missing)
                for name, table in ours.items()
                if name not in found
            )

    def _when_found(self, found: FoundTable, stored: Table | None) -> Change | None:
        if stored and (why := why_not_ours(stored, self._tables.crawler)):
            self.failures.append(why)
            return None
        moved_from = stored.spec.location if stored and stored.spec.location != found.spec.location else None
        if moved_from and self._result.leaves_in_doubt(moved_from):
            return None  # The old table may still be there, and this may be another of the same name.
        return when_found(stored, found.spec, found.counts, self._spec.on_change, self._now, found.is_partial)

    def _when_missing(self, stored: Table | None) -> Change | None:
        if not stored or crawler_of(stored) != self._tables.crawler:
            return None
        if self._result.leaves_in_doubt(stored.spec.location):
            return None
        return when_missing(stored, self._spec.on_missing, self._now)

    async def _run_all(self, tasks: Iterable[_Task]) -> None:
        waiting = iter(tasks)

        async def worker() -> None:
            while not self._refused and (task := next(waiting, None)):
                await task()

        await asyncio.gather(*(worker() for _ in range(WRITES_IN_FLIGHT)))

    async def _update(self, name: str, listed: Table | None, decide: _Decide) -> None:
        """`listed` is None for another crawler's Table. Creating that one fails, and the retry reads it."""
        done: Change | None = None

        async def attempt(is_first: bool) -> None:
            nonlocal done
            stored = listed if is_first else await self._tables.get(name)
            change = decide(stored)
            if change:
                # After a write whose answer was lost, the second look finds nothing left to do.
                done = done or change
                await self._tables.write(stored, change)
            elif stored and crawler_of(stored) != self._tables.crawler:
                done = None

        try:
            await with_retries(attempt)
        except ValidationError:
            self.failures.append(f"rctable/{name} can't be read. Delete it, and crawl again.")
        except ApiError as error:
            if not self._refused:
                self.failures.append(f"rctable/{name} could not be written: {error}")
            self._refused |= not error.is_invalid  # Every other Table would be refused too.
        else:
            self.changes += [done] if done else []
