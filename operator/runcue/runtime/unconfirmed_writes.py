"""Writes that got no clear reply, and so may or may not have been applied.

The store may be wrong about such an object. It is read again before anything in its namespace is decided.
"""

from collections.abc import Awaitable, Callable

from runcue.runtime.gather import gather_all
from runcue.runtime.single_flight import SingleFlight
from runcue.runtime.store import Key


class UnconfirmedWrites:
    def __init__(self, read: Callable[[Key], Awaitable[object]]) -> None:
        self._read = read
        self._by_namespace: dict[str, dict[Key, object]] = {}
        self._confirmations = SingleFlight()

    def add(self, key: Key) -> None:
        self._by_namespace.setdefault(key[1], {})[key] = object()  # tells this write from a later one

    async def confirm(self, namespace: str) -> None:
        """Passes share the reads, so one failed write costs one read however many passes are waiting."""
        if namespace in self._by_namespace:
            await self._confirmations.run(namespace, lambda: self._read_all(namespace))

    async def confirm_all(self) -> None:
        await gather_all(*map(self.confirm, self._by_namespace))

    async def _read_all(self, namespace: str) -> None:
        writes = list(self._by_namespace.get(namespace, {}).items())
        # One read goes first. While the API server is down, trying them all would only add to its load.
        for batch in (writes[:1], writes[1:]):
            await gather_all(*(self._read_one(*write) for write in batch))

    async def _read_one(self, key: Key, write: object) -> None:
        await self._read(key)
        unconfirmed = self._by_namespace[key[1]]
        if unconfirmed[key] is write:
            del unconfirmed[key]
        if not unconfirmed:
            del self._by_namespace[key[1]]
