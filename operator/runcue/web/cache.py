"""A namespace kept in memory by watches, so that open pages add no load to the API server."""

import asyncio

from runcue.actions.error_messages import describe_error, is_forbidden
from runcue.actions.lookup import if_permitted
from runcue.actions.namespace import Namespace, UnreadableError, parse
from runcue.actions.operator_liveness import operator_state
from runcue.api.base import Json, Resource
from runcue.api.kinds import ALL_KINDS
from runcue.api.trigger import Trigger
from runcue.kube.api import Kind
from runcue.kube.errors import ApiError
from runcue.queries.operator_liveness import OperatorState
from runcue.text import listing
from runcue.web.snapshot import Snapshot

RETRY_SECONDS = 2.0
PROBE_SECONDS = 5.0
_MAX_UNREADABLE = 3

_Entry = Resource | UnreadableError


class NamespaceCache:
    def __init__(self, namespace: Namespace) -> None:
        self.namespace = namespace
        self.lost = ""
        """Why what it holds may be out of date."""
        self.operator = OperatorState()
        self.forbidden: set[Kind] = set()
        self._entries: dict[Kind, dict[str, _Entry]] = {}
        self._unlisted = set(ALL_KINDS)
        self._snapshot: Snapshot | None = None

    @property
    def is_loaded(self) -> bool:
        return len(self._entries) == len(ALL_KINDS)

    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            self._snapshot = Snapshot(
                (each for each in self._all() if isinstance(each, Resource)), self.forbidden
            )
        return self._snapshot

    def left_out(self) -> list[str]:
        notes = [str(entry) for entry in self._all() if isinstance(entry, UnreadableError)][:_MAX_UNREADABLE]
        if kinds := [f"{kind.short_name}s" for kind in ALL_KINDS if kind in self.forbidden]:
            notes.append(
                f"You may not list {listing(kinds, 'or', most=len(kinds))} in namespace"
                f" {self.namespace.name}, so they are left out. The role runcue-view allows it."
            )
        return notes

    def _all(self) -> list[_Entry]:
        return [entry for entries in self._entries.values() for entry in entries.values()]

    async def keep_running(self) -> None:
        """Until it is cancelled. After any failure, every kind is read afresh."""
        while True:
            self._unlisted = set(ALL_KINDS)
            try:
                await self._until_a_failure()
            except Exception as error:  # a proxy's page in place of JSON must not freeze the cache
                self.lost = describe_error(error) if isinstance(error, ApiError) else f"Odd answer: {error!r}"
            await asyncio.sleep(RETRY_SECONDS)

    async def _until_a_failure(self) -> None:
        # Not a TaskGroup: that loses a cancellation which comes together with a failure.
        loops = (self._probe_connection(), self._follow_operator(), *map(self._follow, ALL_KINDS))
        tasks = [asyncio.create_task(loop) for loop in loops]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _probe_connection(self) -> None:
        """A watch whose network has gone looks like one with nothing to report."""
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            with if_permitted():
                await self.namespace.get(Trigger, "runcue-ui-probe")

    async def _follow_operator(self) -> None:
        while True:
            # Only once a status names the Lease, or each check would search the whole namespace for it.
            named_by = [each for each in self.snapshot().definitions if each.status.operator_lease]
            self.operator = await operator_state(self.namespace, named_by) if named_by else OperatorState()
            await asyncio.sleep(PROBE_SECONDS)

    async def _follow(self, kind: Kind) -> None:
        while True:
            await self._list(kind)
            with if_permitted():  # without the right to watch, the list comes round again
                await self._watch(kind)
            await asyncio.sleep(RETRY_SECONDS)

    async def _list(self, kind: Kind) -> None:
        """A watch says nothing of what was deleted before it began."""
        entries: dict[str, _Entry] = {}
        try:
            async for body in self.namespace.client.list(kind, self.namespace.name):
                entries[body["metadata"]["name"]] = self._read(kind, body)
            self.forbidden.discard(kind)
        except ApiError as error:
            if not is_forbidden(error):
                raise
            self.forbidden.add(kind)
        if entries != self._entries.get(kind):
            self._entries[kind], self._snapshot = entries, None
        self._unlisted.discard(kind)
        if not self._unlisted:
            self.lost = ""

    async def _watch(self, kind: Kind) -> None:
        if kind in self.forbidden:
            return
        async for event, body in self.namespace.client.watch(kind, self.namespace.name):
            name = body["metadata"]["name"]
            if event == "DELETED":
                self._entries[kind].pop(name, None)
            else:
                self._entries[kind][name] = self._read(kind, body)
            self._snapshot = None

    def _read(self, kind: Kind, body: Json) -> _Entry:
        """Each list and watch repeats every object, and parsing takes most of the time."""
        known = self._entries.get(kind, {}).get(body["metadata"]["name"])
        version = body["metadata"].get("resourceVersion")
        if isinstance(known, Resource) and known.metadata.resource_version == version:
            return known
        try:
            return parse(kind, body)
        except UnreadableError as error:
            return error
