"""Requests to the Glue Data Catalog, with its paging, its batch limits and its partial failures."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import sleep
from typing import Any

from botocore.config import Config  # type: ignore[import-untyped]
from botocore.exceptions import BotoCoreError, ClientError  # type: ignore[import-untyped]

from runcue.api.base import Json
from runcue.api.crawler import GlueCatalog
from runcue.storage import aws_session
from runcue.text import count_of

RETRY_DELAYS = (1, 2, 4, 8, 15)  # seconds, for the items of a batch; botocore retries whole requests
_MAX_WRITTEN, _MAX_DELETED = 100, 25
_MISSING, _EXISTS = "EntityNotFoundException", "AlreadyExistsException"
_PASSING = {
    "ConcurrentModificationException",
    "InternalServiceException",
    "OperationTimeoutException",
    "ThrottlingException",
}


class GlueError(Exception):
    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


@contextmanager
def _errors(unless: str | None = None) -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        if (code := error.response["Error"].get("Code")) != unless:
            raise GlueError(str(error), code) from None
    except (BotoCoreError, ValueError) as error:
        raise GlueError(str(error)) from None


class GlueClient:
    """Every method raises GlueError."""

    def __init__(self, catalog: GlueCatalog) -> None:
        self._catalog_id = {"CatalogId": catalog.catalog_id} if catalog.catalog_id else {}
        with _errors():
            self._client = aws_session().create_client(
                "glue",
                region_name=catalog.region,
                endpoint_url=catalog.endpoint,
                config=Config(retries={"mode": "standard", "max_attempts": 6}, connect_timeout=10),
            )

    def tables(self, database: str) -> dict[str, Json] | None:
        """By name. None if there is no such database."""
        with _errors(unless=_MISSING):
            return {t["Name"]: t for t in self._all("get_tables", "TableList", DatabaseName=database)}
        return None

    def partitions(self, database: str, table: str) -> dict[tuple[str, ...], Json]:
        with _errors():
            found = self._all("get_partitions", "Partitions", DatabaseName=database, TableName=table)
            return {tuple(partition["Values"]): partition for partition in found}

    def create_database(self, name: str) -> None:
        with _errors(unless=_EXISTS):
            self._client.create_database(**self._catalog_id, DatabaseInput={"Name": name})

    def create_table(self, database: str, table: Json) -> None:
        with _errors():
            self._client.create_table(**self._catalog_id, DatabaseName=database, TableInput=table)

    def update_table(self, database: str, existing: Json, table: Json) -> None:
        """Only over the version that was read. Glue caps a table's versions, so this archives none."""
        version = {"VersionId": existing["VersionId"]} if "VersionId" in existing else {}
        with _errors():
            self._client.update_table(
                **self._catalog_id, DatabaseName=database, TableInput=table, SkipArchive=True, **version
            )

    def delete_table(self, database: str, name: str) -> None:
        with _errors(unless=_MISSING):
            self._client.delete_table(**self._catalog_id, DatabaseName=database, Name=name)

    def create_partitions(self, database: str, table: str, partitions: Sequence[Json]) -> None:
        send = self._sender("batch_create_partition", database, table, "PartitionInputList")
        _in_batches(send, {tuple(p["Values"]): p for p in partitions}, _MAX_WRITTEN, harmless=_EXISTS)

    def update_partitions(self, database: str, table: str, partitions: Sequence[Json]) -> None:
        send = self._sender("batch_update_partition", database, table, "Entries")
        entries = {
            tuple(p["Values"]): {"PartitionValueList": p["Values"], "PartitionInput": p} for p in partitions
        }
        _in_batches(send, entries, _MAX_WRITTEN)

    def delete_partitions(self, database: str, table: str, values: Sequence[tuple[str, ...]]) -> None:
        send = self._sender("batch_delete_partition", database, table, "PartitionsToDelete")
        _in_batches(send, {each: {"Values": list(each)} for each in values}, _MAX_DELETED, harmless=_MISSING)

    def _all(self, operation: str, key: str, **arguments: str) -> Iterator[Json]:
        for page in self._client.get_paginator(operation).paginate(**self._catalog_id, **arguments):
            yield from page[key]

    def _sender(self, operation: str, database: str, table: str, key: str) -> Callable[[list[Json]], Any]:
        arguments = {**self._catalog_id, "DatabaseName": database, "TableName": table}
        return lambda batch: getattr(self._client, operation)(**arguments, **{key: batch})


def _in_batches(
    send: Callable[[list[Json]], Any], items: dict[tuple[str, ...], Json], size: int, harmless: str = ""
) -> None:
    """Glue answers a batch with success even if items of it failed, and lists those in `Errors`."""
    failed: dict[tuple[str, ...], Json] = {}
    waiting = list(items)
    for delay in (0, *RETRY_DELAYS):
        if not waiting:
            break
        sleep(delay)
        for start in range(0, len(waiting), size):
            batch = waiting[start : start + size]
            with _errors():
                reply = send([items[values] for values in batch])
            for values in batch:
                failed.pop(values, None)
            for error in reply.get("Errors", ()):
                if error["ErrorDetail"].get("ErrorCode") != harmless:
                    failed[tuple(error.get("PartitionValues") or error["PartitionValueList"])] = error[
                        "ErrorDetail"
                    ]
        waiting = [values for values, detail in failed.items() if detail.get("ErrorCode") in _PASSING]
    for values, detail in failed.items():
        raise GlueError(
            f"{count_of(len(failed), 'partition')} could not be written, such as {'/'.join(values)}: "
            f"{detail.get('ErrorCode')}: {detail.get('ErrorMessage')}"
        )
