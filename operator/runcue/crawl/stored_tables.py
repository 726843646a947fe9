"""Reads and writes one crawler's Tables. A write fails if the Table has changed since it was read."""

from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from runcue.api.base import Json
from runcue.api.names import Label
from runcue.api.table import Table, TableStatus
from runcue.catalog.table_change import Change, ChangeType
from runcue.catalog.table_object import table_manifest
from runcue.crawl.retries import with_retries
from runcue.kube.api import Api
from runcue.kube.errors import ApiError
from runcue.kube.status_writes import parse_for_writing, status_body


class StoredTables(NamedTuple):
    api: Api
    namespace: str
    crawler: str

    async def ours(self) -> dict[str, Table]:
        async def listed(_: bool) -> dict[str, Table]:
            tables = {}
            async for body in self.api.list(Table, self.namespace, labels=f"{Label.CRAWLER}={self.crawler}"):
                with suppress(ValidationError):  # reported if it is in the way of a table that is found
                    tables[body["metadata"]["name"]] = parse_for_writing(Table, body)
            return tables

        return await with_retries(listed)

    async def get(self, name: str) -> Table | None:
        body = await self.api.get(Table, self.namespace, name)
        return parse_for_writing(Table, body) if body else None

    async def write(self, stored: Table | None, change: Change) -> None:
        if stored is None:
            manifest = table_manifest(change.spec, crawler=self.crawler)
            stored = parse_for_writing(Table, await self.api.create(Table, self.namespace, manifest))
        if change.outcome == ChangeType.DELETED:
            await self._delete(stored)
            return
        # The status comes first: once the spec is written, no later crawl could tell what had changed.
        if change.status != stored.status:
            stored = await self._write_status(stored, change.status)
        if change.spec != stored.spec:
            spec = _merge_patch(stored.spec.to_wire(), change.spec.to_wire())
            await self.api.patch(
                Table, self.namespace, stored.name, {"metadata": _version(stored), "spec": spec}
            )

    async def _write_status(self, stored: Table, status: TableStatus) -> Table:
        written = self.api.replace_status(Table, self.namespace, stored.name, status_body(stored, status))
        return parse_for_writing(Table, await written)

    async def _delete(self, stored: Table) -> None:
        # A deletion is guarded only by the UID, and the Table may have been handed over since it was listed.
        if (current := await self.get(stored.name)) and _version(current) != _version(stored):
            raise ApiError(409, "it has been changed meanwhile")
        await self.api.delete(Table, self.namespace, stored.name, stored.uid, "Background")


def _version(table: Table) -> Json:
    return {"uid": table.uid, "resourceVersion": table.metadata.resource_version}


def _merge_patch(before: Json, after: Json) -> Json:
    """What a merge patch leaves out, it keeps; so each key that has gone is set to null."""
    patch: Json = dict.fromkeys(before) | after
    for key, value in after.items():
        if isinstance(value, dict):
            patch[key] = _merge_patch(before.get(key, {}), value)
    return patch
