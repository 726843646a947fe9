"""What a crawl does to one Table: the one that it found, or the one that it no longer finds."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from runcue.api.crawler import OnChange, OnMissing
from runcue.api.names import Label
from runcue.api.table import SchemaChange, Table, TableSpec, TableStatus
from runcue.catalog.schema_change import difference, spec_after
from runcue.text import count_of

MAX_CHANGES = 20
_GONE, _BACK = "no longer found", "found again"


class ChangeType(StrEnum):
    """Each is an output of the Run, which counts the tables that had it."""

    CREATED = "created"
    CHANGED = "changed"
    DEPRECATED = "deprecated"
    DELETED = "deleted"
    LOGGED = "logged"
    UNCHANGED = "unchanged"


class Change(NamedTuple):
    """The Table as it should be. What equals the stored one is not written."""

    outcome: ChangeType
    spec: TableSpec
    status: TableStatus
    message: str = ""


def crawler_of(table: Table) -> str | None:
    return table.metadata.labels.get(Label.CRAWLER)


def why_not_ours(table: Table, crawler: str) -> str | None:
    """A Table that no crawler keeps is someone's own work, so it is not taken unasked either."""
    keeper = crawler_of(table)
    if keeper == crawler:
        return None
    whose = f"is kept by crawler {keeper}" if keeper else "exists, and no crawler keeps it"
    first = f"take it out of {keeper}'s targets and " if keeper else ""
    return (
        f"Table {table.spec.database}.{table.spec.name} {whose}. Give crawler {crawler} another database "
        f"or tablePrefix; or to hand the table over, {first}run: kubectl label rctable {table.name} "
        f"-n {table.namespace} --overwrite {Label.CRAWLER}={crawler}"
    )


def unread_note(status: TableStatus) -> str:
    """Says that the schema does not cover all of a table's files. Empty if it does."""
    if not status.unread_files:
        return ""
    read = f"{(status.files or 0) - status.unread_files:,} of {count_of(status.files or 0, 'file')}"
    if status.sampled:
        return f"Sampled: the schema comes from {read}."
    return f"The crawl ran out of time after {read}. The next crawl goes on with the rest."


def when_found(
    stored: Table | None,
    found: TableSpec,
    counts: TableStatus,
    on_change: OnChange,
    now: datetime,
    is_partial: bool = False,
) -> Change:
    if stored is None:
        return Change(ChangeType.CREATED, found, counts)
    before, spec = stored.status, spec_after(stored.spec, found, on_change, is_partial)
    applied, not_applied = difference(stored.spec, spec), difference(spec, found)
    back = _BACK if before.deprecated or before.not_applied == _GONE else ""
    news = [back, _newly_left(before, not_applied), applied]
    status = counts.replace(not_applied=not_applied, changes=_history(before, news, now))
    if spec != stored.spec or before.deprecated:
        message = "; ".join(filter(None, [back, applied, _left(not_applied)]))
        return Change(ChangeType.CHANGED, spec, status, message or "its list of files, or its order")
    return Change(
        ChangeType.LOGGED if not_applied else ChangeType.UNCHANGED, spec, status, _left(not_applied)
    )


def when_missing(stored: Table, on_missing: OnMissing, now: datetime) -> Change | None:
    """None for one that an earlier crawl has deprecated."""
    before = stored.status
    if on_missing == OnMissing.DELETE:
        return Change(ChangeType.DELETED, stored.spec, before)
    if before.deprecated:
        return None
    if on_missing == OnMissing.LOG:
        status = before.replace(
            not_applied=_GONE, changes=_history(before, [_newly_left(before, _GONE)], now)
        )
        return Change(ChangeType.LOGGED, stored.spec, status, _left(_GONE))
    status = before.replace(deprecated=True, not_applied="", changes=_history(before, [_GONE], now))
    return Change(ChangeType.DEPRECATED, stored.spec, status)


def _left(not_applied: str) -> str:
    return not_applied and f"not applied: {not_applied}"


def _newly_left(before: TableStatus, not_applied: str) -> str:
    return "" if not_applied == before.not_applied else _left(not_applied)


def _history(before: TableStatus, news: list[str], now: datetime) -> tuple[SchemaChange, ...]:
    changes = list(before.changes)
    for message in filter(None, news):
        # The status is written before the spec, so a crawl that died between the two has said this already.
        if not changes or changes[-1].message != message:
            changes.append(SchemaChange(time=now, message=message))
    return tuple(changes[-MAX_CHANGES:])
