"""Where a table of a SQL database is, and how an engine asks for its rows."""

import json
import re
from typing import NamedTuple

from runcue.api.table import Format, TableColumn, TableSpec

SQL_FORMATS = (Format.POSTGRESQL, Format.MYSQL, Format.SQLITE)
TEXT_COLUMNS = "textColumns"
"""The option that lists the columns whose numbers fit no decimal type. Engines would round those."""


class SourceTable(NamedTuple):
    url: str
    schema: str
    table: str
    quoted_name: str
    """The schema and the table, in the database's own SQL."""
    query: str | None
    """The database's own SQL for the rows, if the database must turn some columns into text."""

    @classmethod
    def of(cls, spec: TableSpec) -> "SourceTable":
        if not {"schema", "table"} <= spec.options.keys():
            raise ValueError("its options lack schema or table")
        schema, table = spec.options["schema"], spec.options["table"]
        name = f"{_quoted(schema, spec.format)}.{_quoted(table, spec.format)}"
        as_text = json.loads(spec.options.get(TEXT_COLUMNS, "[]"))
        columns = ", ".join(_selected(c, spec.format, c.source_name in as_text) for c in spec.columns)
        query = f"SELECT {columns} FROM {name}" if as_text else None
        return cls(spec.location.rsplit("#", 1)[0], schema, table, name, query)

    @property
    def file(self) -> str:
        return self.url.removeprefix("sqlite:///")

    @property
    def catalog(self) -> str:
        """A name for the database that no other shares."""
        return re.sub("[^a-z0-9]+", "_", self.url.lower()).strip("_")


def _quoted(name: str, format: Format) -> str:
    mark = "`" if format == Format.MYSQL else '"'
    return mark + name.replace(mark, mark * 2) + mark


def _selected(column: TableColumn, format: Format, as_text: bool) -> str:
    name = _quoted(column.source_name, format)
    text = "CHAR" if format == Format.MYSQL else "text" if column.type == "string" else "text[]"
    return f"CAST({name} AS {text}) AS {name}" if as_text else name
