"""Lets many passes share one slow read."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable

from runcue.runtime.locks import KeyedLocks


class SingleFlight:
    """At most one call runs for each key. All who ask while it runs share the next call and its outcome.

    Nobody joins a call that has already begun, because its answer may be older than their question.
    """

    def __init__(self) -> None:
        self._locks = KeyedLocks()
        self._next: dict[Hashable, asyncio.Task[None]] = {}

    async def run(self, key: Hashable, call: Callable[[], Awaitable[None]]) -> None:
        if key not in self._next:
            self._next[key] = task = asyncio.create_task(self._after_the_last(key, call))
            # Fetch the error, or asyncio logs it when every caller has been cancelled.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        await asyncio.shield(self._next[key])  # cancelling one caller must not cancel the others

    async def _after_the_last(self, key: Hashable, call: Callable[[], Awaitable[None]]) -> None:
        async with self._locks[key]:
            del self._next[key]
            await call()
