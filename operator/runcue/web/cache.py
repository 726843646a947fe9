"""Objects kept in memory by watches, so that open pages add no load to the API server."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from runcue.actions.error_messages import describe_error, is_forbidden
from runcue.actions.lookup import if_permitted
from runcue.actions.namespace import InvalidObjectError, Namespace, parse
from runcue.actions.operator_liveness import operator_state
from runcue.api.base import Json, Resource
from runcue.api.kinds import ALL_KINDS
from runcue.api.trigger import Trigger
from runcue.kube.api import Kind
from runcue.kube.client import Client
from runcue.kube.errors import ApiError
from runcue.queries.history import Definition
from runcue.queries.operator_liveness import OperatorState
from runcue.web.snapshot import Snapshot

RETRY_SECONDS = 2.0
PROBE_SECONDS = 5.0

_Entry = Resource | InvalidObjectError
_ByNamespace = dict[str, dict[str, _Entry]]


class NamespaceView(NamedTuple):
    """What one viewer may see of a namespace, and how far it can be trusted."""

    name: str
    snapshot: Snapshot
    operator: OperatorState
    is_loaded: bool
    lost: str
    """Why the snapshot may be out of date."""


class ObjectCache:
    """Of one namespace, or of all. It has one watch for each kind."""

    def __init__(self, client: Client, namespace: str | None) -> None:
        self._client, self._namespace = client, namespace
        self._lost = ""
        self._forbidden: set[Kind] = set()
        self._entries: dict[Kind, _ByNamespace] = {}
        self._unlisted = set(ALL_KINDS)
        self._snapshots: dict[str, dict[frozenset[Kind], Snapshot]] = defaultdict(dict)
        self._operators: dict[str, OperatorState] = {}  # by the name of the Lease

    def view(self, namespace: str, hidden: Collection[Kind] = ()) -> NamespaceView:
        """`hidden` are the kinds that the viewer may not list."""
        named_by = self._naming_the_lease(namespace)
        operator = self._operators.get(named_by.status.operator_lease if named_by else "", OperatorState())
        is_loaded = len(self._entries) == len(ALL_KINDS)
        return NamespaceView(namespace, self._snapshot(namespace, hidden), operator, is_loaded, self._lost)

    def namespaces(self) -> set[str]:
        """Those that have an object."""
        return {name for of_kind in self._entries.values() for name, entries in of_kind.items() if entries}

    def _snapshot(self, namespace: str, hidden: Collection[Kind] = ()) -> Snapshot:
        left_out = frozenset({*hidden, *self._forbidden})
        if known := self._snapshots.get(namespace, {}).get(left_out):
            return known
        entries = [*self._all(namespace, left_out)]
        resources = (entry for entry in entries if isinstance(entry, Resource))
        unreadable = [str(entry) for entry in entries if isinstance(entry, InvalidObjectError)]
        snapshot = Snapshot(resources, left_out, unreadable)
        if entries:  # or every name that was ever asked for would be kept
            self._snapshots[namespace][left_out] = snapshot
        return snapshot

    def get(self, kind: Kind, namespace: str, name: str) -> Resource | None:
        entry = self._entries.get(kind, {}).get(namespace, {}).get(name)
        return entry if isinstance(entry, Resource) else None

    def _naming_the_lease(self, namespace: str) -> Definition | None:
        return next(
            (each for each in self._snapshot(namespace).definitions if each.status.operator_lease), None
        )

    def _all(self, namespace: str, left_out: Collection[Kind]) -> Iterator[_Entry]:
        for kind, of_kind in self._entries.items():
            if kind not in left_out:
                yield from of_kind.get(namespace, {}).values()

    async def keep_running(self) -> None:
        """Until it is cancelled. After any failure, every kind is read afresh."""
        while True:
            self._unlisted = set(ALL_KINDS)
            try:
                await self._until_a_failure()
            except Exception as error:  # a proxy's page in place of JSON must not freeze the cache
                self._lost = (
                    describe_error(error) if isinstance(error, ApiError) else f"Odd answer: {error!r}"
                )
            await asyncio.sleep(RETRY_SECONDS)

    async def _until_a_failure(self) -> None:
        # Not a TaskGroup: that loses a cancellation which comes together with a failure.
        loops = (self._probe_connection(), self._follow_operators(), *map(self._follow, ALL_KINDS))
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
                await Namespace.of(self._client, self._namespace).get(Trigger, "runcue-ui-probe")

    async def _follow_operators(self) -> None:
        while True:
            definitions = filter(None, map(self._naming_the_lease, self.namespaces()))
            named_by = {each.status.operator_lease: each for each in definitions}
            checks = (operator_state(Namespace(self._client, d.namespace), [d]) for d in named_by.values())
            self._operators = dict(zip(named_by, await asyncio.gather(*checks), strict=True))
            # Until a status names a Lease, this makes no request.
            await asyncio.sleep(PROBE_SECONDS if named_by else PROBE_SECONDS / 10)

    async def _follow(self, kind: Kind) -> None:
        while True:
            if version := await self._list(kind):
                with if_permitted():  # without the right to watch, the list comes round again
                    await self._watch(kind, since=version)
            await asyncio.sleep(RETRY_SECONDS)

    async def _list(self, kind: Kind) -> str:
        """Returns the version to watch from, or "" if the kind may not be listed."""
        entries: _ByNamespace = {}
        version = ""
        try:
            async for page in self._client.pages(kind, self._namespace):
                version = page["metadata"]["resourceVersion"]
                for body in page["items"] or ():
                    metadata = body["metadata"]
                    entries.setdefault(metadata["namespace"], {})[metadata["name"]] = self._read(kind, body)
            self._forbidden.discard(kind)
        except ApiError as error:
            if not is_forbidden(error):
                raise
            self._forbidden.add(kind)
        if entries != self._entries.get(kind):
            self._entries[kind] = entries
            self._snapshots.clear()
        self._unlisted.discard(kind)
        if not self._unlisted:
            self._lost = ""
        return version

    async def _watch(self, kind: Kind, since: str) -> None:
        async for event, body in self._client.changes(kind, self._namespace, since):
            namespace, name = body["metadata"]["namespace"], body["metadata"]["name"]
            entries = self._entries[kind].setdefault(namespace, {})
            if event == "DELETED":
                entries.pop(name, None)
            else:
                entries[name] = self._read(kind, body)
            self._snapshots.pop(namespace, None)

    def _read(self, kind: Kind, body: Json) -> _Entry:
        """Each list repeats every object, and parsing takes most of the time."""
        metadata = body["metadata"]
        known = self.get(kind, metadata["namespace"], metadata["name"])
        if known and known.metadata.resource_version == metadata.get("resourceVersion"):
            return known
        try:
            return parse(kind, body)
        except InvalidObjectError as error:
            return error
