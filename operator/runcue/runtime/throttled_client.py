"""Every request of the reconcilers passes through here, on its way to the API server.

It limits how many are in flight, waits when the server asks it to, and lets only a leader write.
"""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Callable

from runcue.api.base import Json
from runcue.kube.api import Api, Kind, Propagation
from runcue.kube.errors import ApiError
from runcue.runtime.queue import StaleError

_LONGEST_PAUSE_SECONDS = 30


class NotLeaderError(StaleError):
    pass


class ThrottledClient:
    """Implements Api."""

    def __init__(self, api: Api, most_in_flight: int, may_write: Callable[[], bool]) -> None:
        self._api, self._may_write = api, may_write
        self._slots = asyncio.Semaphore(most_in_flight)
        self._paused_until = 0.0
        self._writes_in_flight = 0
        self._draining = False
        self.requests = Counter[str]()
        """By verb."""
        self.errors = Counter[int]()
        """By HTTP status; 0 stands for no answer."""

    @contextlib.asynccontextmanager
    async def _request(self, verb: str, *, writes: bool = False) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        # A log comes from a node, which may not answer. Its reader has a limit for each node instead.
        async with contextlib.nullcontext() if verb == "log" else self._slots:
            while (pause := self._paused_until - loop.time()) > 0.001:  # noqa: ASYNC110
                await asyncio.sleep(pause)
            if writes and (
                self._draining or not self._may_write()
            ):  # after all waiting, as late as it can be asked
                raise NotLeaderError
            self.requests[verb] += 1
            self._writes_in_flight += writes
            try:
                yield
            except ApiError as error:
                self.errors[error.status] += 1
                if error.status == 429:  # it is meant for the client, not for the one object
                    pause = min(error.retry_after or 1, _LONGEST_PAUSE_SECONDS)
                    self._paused_until = max(self._paused_until, loop.time() + pause)
                raise
            finally:
                self._writes_in_flight -= writes

    async def drain(self, seconds: float) -> None:
        """Refuse new writes, and wait for those in flight."""
        self._draining = True
        for _ in range(int(seconds / 0.02)):
            if self._writes_in_flight:
                await asyncio.sleep(0.02)

    def reopen(self) -> None:
        self._draining = False

    async def get(self, kind: Kind, namespace: str, name: str) -> Json | None:
        async with self._request("get"):
            return await self._api.get(kind, namespace, name)

    async def list(
        self,
        kind: Kind,
        namespace: str | None,
        *,
        labels: str = "",
        fields: str = "",
        metadata_only: bool = False,
    ) -> AsyncIterator[Json]:
        async with self._request("list"):
            async for raw in self._api.list(
                kind, namespace, labels=labels, fields=fields, metadata_only=metadata_only
            ):
                yield raw

    async def create(self, kind: Kind, namespace: str, body: Json, *, dry_run: bool = False) -> Json:
        async with self._request("dry run" if dry_run else "create", writes=not dry_run):
            return await self._api.create(kind, namespace, body, dry_run=dry_run)

    async def replace_status(self, kind: Kind, namespace: str, name: str, body: Json) -> Json:
        async with self._request("status", writes=True):
            return await self._api.replace_status(kind, namespace, name, body)

    async def patch(self, kind: Kind, namespace: str, name: str, patch: Json) -> Json:
        async with self._request("patch", writes=True):
            return await self._api.patch(kind, namespace, name, patch)

    async def delete(self, kind: Kind, namespace: str, name: str, uid: str, propagation: Propagation) -> None:
        async with self._request("delete", writes=True):
            await self._api.delete(kind, namespace, name, uid, propagation)

    async def log_tail(self, namespace: str, pod: str, container: str, lines: int) -> str:
        async with self._request("log"):
            return await self._api.log_tail(namespace, pod, container, lines)

    async def log(self, namespace: str, pod: str, container: str) -> AsyncIterator[bytes]:
        async with self._request("log"):
            async for chunk in self._api.log(namespace, pod, container):
                yield chunk
