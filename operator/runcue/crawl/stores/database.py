"""The tables and views of a SQL database, from its own catalogue. No row is read."""

import json
import sqlite3
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import quote

from sqlalchemy import Connection, Engine, Inspector, NullPool, create_engine, inspect
from sqlalchemy.dialects.postgresql.base import PGInspector
from sqlalchemy.exc import DBAPIError, SAWarning, SQLAlchemyError

from runcue.api.table import MAX_COLUMNS, Format, TableColumn, TableSpec
from runcue.catalog.ddl.databases import TEXT_COLUMNS
from runcue.crawl.formats.file import UnreadableDataError
from runcue.crawl.formats.names import distinct_names
from runcue.crawl.result import TargetFailed
from runcue.crawl.stores.exclusions import without_braces
from runcue.crawl.stores.sql_types import hive_type, is_number_as_text
from runcue.crawl.stores.sql_url import SqlUrl

_DRIVERS = {Format.POSTGRESQL: "postgresql+psycopg", Format.MYSQL: "mysql+pymysql"}
_SYSTEM_SCHEMAS = {
    Format.POSTGRESQL: {"information_schema"},
    Format.MYSQL: {"information_schema", "mysql", "performance_schema", "sys"},
    Format.SQLITE: {"temp"},
}
_PARTITIONS = """
    SELECT nspname, relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relispartition
"""


class Database:
    def __init__(self, url: SqlUrl, connection: Connection) -> None:
        self._url, self._connection = url, connection
        self._inspector: Inspector = inspect(connection)

    def tables(self, include: Sequence[str], exclude: Sequence[str]) -> list[tuple[str, str]]:
        """The schema and the name of each table or view. A partitioned table counts once."""
        is_included, is_excluded = _matcher(include or ["*"]), _matcher(exclude)
        found = {(schema, name) for schema in self._schemas(bool(include)) for name in self._names(schema)}
        if self._url.format is Format.POSTGRESQL:
            found -= {(schema, name) for schema, name in self._connection.exec_driver_sql(_PARTITIONS)}
        return sorted(t for t in found if is_included(".".join(t)) and not is_excluded(".".join(t)))

    def location(self, schema: str, name: str) -> str:
        return f"{self._url.location}#{'.'.join(quote(part).replace('.', '%2E') for part in (schema, name))}"

    def describe(self, schema: str, name: str) -> TableSpec:
        """The spec has the name as the database spells it, and no `database` yet.

        Raises UnreadableDataError.
        """
        try:
            columns = self._inspector.get_columns(name, schema)
        except SQLAlchemyError as error:
            if self._connection.invalidated:
                raise
            self._connection.rollback()
            raise UnreadableDataError(_cause(error, self._url)) from None
        if not 0 < len(columns) <= MAX_COLUMNS:
            raise UnreadableDataError(
                f"it has {len(columns):,} columns, and a table has 1 to {MAX_COLUMNS:,}"
            )
        format = self._url.format
        is_in_default_schema = format is Format.SQLITE or schema == self._inspector.default_schema_name
        options = {"schema": schema, "table": name}
        if as_text := [c["name"] for c in columns if is_number_as_text(c["type"], format)]:
            options[TEXT_COLUMNS] = json.dumps(as_text, ensure_ascii=False)
        return TableSpec(
            database="",
            name=name if is_in_default_schema else f"{schema}/{name}",
            location=self.location(schema, name),
            format=format,
            options=options,
            columns=tuple(
                TableColumn(
                    name=own,
                    type=hive_type(c["type"], format),
                    source=None if own == c["name"] else str(c["name"]),
                )
                for own, c in zip(distinct_names(c["name"] for c in columns), columns, strict=True)
            ),
        )

    def _schemas(self, has_include: bool) -> set[str]:
        # In MySQL, the other schemas are the server's other databases, which only `include` asks for.
        if self._url.format is Format.MYSQL and self._url.url.database and not has_include:
            return {self._url.url.database}
        return set(self._inspector.get_schema_names()) - _SYSTEM_SCHEMAS[self._url.format]

    def _names(self, schema: str) -> list[str]:
        names = self._inspector.get_table_names(schema) + self._inspector.get_view_names(schema)
        if isinstance(self._inspector, PGInspector):
            names += self._inspector.get_materialized_view_names(schema)
            names += self._inspector.get_foreign_table_names(schema)
        return names


@contextmanager
def open_database(url: SqlUrl) -> Iterator[Database]:
    # A driver refuses an option that it doesn't know with a TypeError or a ValueError.
    try:
        with (
            warnings.catch_warnings(action="ignore", category=SAWarning),
            _engine(url).connect() as connection,
        ):
            yield Database(url, connection)
    except (SQLAlchemyError, OSError, TypeError, ValueError) as error:
        raise TargetFailed(f"it can't be listed: {_cause(error, url)}") from None


def _engine(url: SqlUrl) -> Engine:
    options: dict[str, Any] = {"poolclass": NullPool}
    if url.format is Format.SQLITE:
        read_only = f"file:{quote(url.url.database or '')}?mode=ro"  # or a missing file would be created
        return create_engine("sqlite://", creator=lambda: sqlite3.connect(read_only, uri=True), **options)
    query = {"connect_timeout": "15", **url.url.query}
    return create_engine(url.url.set(drivername=_DRIVERS[url.format], query=query), **options)


def _matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    plain = without_braces(patterns)
    return lambda name: any(fnmatchcase(name, pattern) for pattern in plain)


def _cause(error: Exception, url: SqlUrl) -> str:
    said = str(error.orig if isinstance(error, DBAPIError) else error)
    return url.without_passwords(said).strip().partition("\n")[0]
