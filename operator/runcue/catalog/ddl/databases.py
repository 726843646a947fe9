"""Where a table of a SQL database is."""

import re
from typing import NamedTuple

from runcue.api.table import Format, TableSpec

SQL_FORMATS = (Format.POSTGRESQL, Format.MYSQL, Format.SQLITE)


class SourceTable(NamedTuple):
    url: str
    schema: str
    table: str

    @classmethod
    def of(cls, spec: TableSpec) -> "SourceTable":
        if not {"schema", "table"} <= spec.options.keys():
            raise ValueError("its options lack schema or table")
        return cls(spec.location.rsplit("#", 1)[0], spec.options["schema"], spec.options["table"])

    @property
    def file(self) -> str:
        return self.url.removeprefix("sqlite:///")

    @property
    def catalog(self) -> str:
        """A name for the database that no other shares."""
        return re.sub("[^a-z0-9]+", "_", self.url.lower()).strip("_")
