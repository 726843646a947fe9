"""`runcue catalog`: tables in a list, one in detail, or as SQL."""

import sys
from collections.abc import Sequence
from datetime import UTC, datetime

from rich import filesize
from rich.text import Text

from runcue.actions.catalog import full_name, is_named
from runcue.api.table import Table, TableColumn, TableSpec
from runcue.catalog.ddl import Dialect, ddl
from runcue.catalog.table_change import crawler_of, unread_note
from runcue.cli.options import ClusterOptions
from runcue.cli.views.screen import Row, aside, facts, sections, show, suggest, table, text
from runcue.cli.views.times import exact
from runcue.text import listing, printable


def _count(number: int | None) -> str:
    return "" if number is None else f"{number:,}"


def _size(found: Table) -> str:
    return "" if found.status.bytes is None else filesize.decimal(found.status.bytes)


def _note(found: Table) -> str:
    if found.status.deprecated:
        return "Deprecated: its crawler no longer finds it."
    not_applied = found.status.not_applied and f"Not applied: {found.status.not_applied}"
    return " ".join(filter(None, (unread_note(found.status), not_applied)))


def show_tables(tables: Sequence[Table], options: ClusterOptions) -> None:
    def row(found: Table) -> Row:
        spec = found.spec
        keys = ",".join(key.name for key in spec.partition_keys)
        counts = [_count(len(spec.columns)), _count(found.status.files), _size(found)]
        return Row([full_name(found), spec.format, *counts, keys, spec.location], _note(found))

    headings = ("TABLE", "FORMAT", "COLUMNS", "FILES", "SIZE", "PARTITIONED BY", "LOCATION")
    show(table(headings, [row(found) for found in tables]))
    suggest("To see one's columns", options.command("catalog", full_name(tables[0])))


def _columns(heading: str, columns: Sequence[TableColumn]) -> list[Text]:
    rows = [Row([column.name, column.type, column.source or ""]) for column in columns]
    return table((heading, "TYPE", "IN THE SOURCE"), rows)


def show_table(found: Table, options: ClusterOptions) -> None:
    spec, status, now = found.spec, found.status, datetime.now(UTC)
    details = {
        "Note": _note(found),
        "Location": spec.location,
        "Format": spec.format,
        "Options": " ".join(f"{key}={value!r}" for key, value in spec.options.items()),
        "Includes": listing(spec.include),
        "Excludes": listing(spec.exclude),
        "Saved otherwise": listing(file.path for file in spec.odd_files),
        "Files": _count(status.files),
        "Size": _size(found),
        "Partitions": _count(status.partitions or None),
        "Crawler": crawler_of(found) or "none",
        "Object": f"rctable/{found.name}",
    }
    changes = [Row([exact(change.time, now)], change.message) for change in status.changes]
    show(
        sections(
            [text(full_name(found).replace("\n", "\\n"), "bold")],
            facts({name: value.replace("\n", "\\n") for name, value in details.items()}),
            _columns("COLUMN", spec.columns),
            _columns("PARTITION KEY", spec.partition_keys),
            table(("CHANGED",), changes),
        )
    )
    if not status.deprecated:
        suggest("To query it", options.command("catalog", full_name(found), "--ddl", "duckdb"))


def show_ddl(tables: Sequence[Table], dialect: str, names: Sequence[str]) -> None:
    """A deprecated table's statement would fail, so it is printed only for one that is named."""
    for found in tables:
        if found.status.deprecated and not any(is_named(found, name) for name in names):
            aside(f"warning: {full_name(found)} is deprecated, and left out.", "yellow")
        else:
            print_ddl(found.spec, dialect)


def print_ddl(spec: TableSpec, dialect: str) -> None:
    statements = ddl(spec, Dialect(dialect)).rstrip() + "\n\n"
    # An engine needs the very characters, such as a delimiter of \x01. A terminal must not obey them.
    sys.stdout.write(printable(statements) if sys.stdout.isatty() else statements)
