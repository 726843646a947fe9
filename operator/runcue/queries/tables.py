"""Whether a Table still describes its data, and which of its columns a search finds."""

import contextlib
from collections.abc import Iterator
from datetime import datetime, timedelta

from runcue.api.table import Table
from runcue.catalog import hive_types
from runcue.catalog.table_change import is_gone, last_applied_change, unread_note

_IS_NEWS_FOR = timedelta(days=1)


def table_state(table: Table, now: datetime) -> str:
    """ADDED and CHANGED last for a day."""
    status = table.status
    if is_gone(status):
        return "DEPRECATED" if status.deprecated else "MISSING"
    if status.not_applied:
        return "OUT_OF_DATE"
    if (change := last_applied_change(status)) and now - change.time < _IS_NEWS_FOR:
        return "CHANGED"
    created = table.metadata.creation_timestamp
    return "ADDED" if created and now - created < _IS_NEWS_FOR else "CURRENT"


def table_note(table: Table, now: datetime) -> str:
    status = table.status
    if is_gone(status):
        kept = "" if status.deprecated else " The crawler has onMissing: Log, so the table is kept as it was."
        return f"Its crawler no longer finds it.{kept}"
    if status.not_applied:
        return f"Not applied, because of its crawler's onChange: {status.not_applied}."
    change = last_applied_change(status) if table_state(table, now) == "CHANGED" else None
    return " ".join(filter(None, (f"Changed: {change.message}." if change else "", unread_note(status))))


def column_paths(table: Table) -> Iterator[str]:
    """Each column, and each field inside one, as in `customer.address.zip`."""
    for column in (*table.spec.columns, *table.spec.partition_keys):
        yield column.name
        if "struct" in column.type.lower():
            with contextlib.suppress(ValueError):  # a Table that was written by hand may have any type
                yield from _fields(column.name, hive_types.parse(column.type))


def _fields(path: str, type: hive_types.HiveType) -> Iterator[str]:
    if isinstance(type, hive_types.Struct):
        for name, inner in type.fields:
            yield f"{path}.{name}"
            yield from _fields(f"{path}.{name}", inner)
    else:
        for inner in hive_types.parts(type):
            yield from _fields(path, inner)
