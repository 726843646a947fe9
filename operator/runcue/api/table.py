from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field

from runcue.api.base import AGE_COLUMN, Column, Model, Resource, Spec
from runcue.api.times import Instant

MAX_COLUMNS = 2000
GUESSED_VERSION = {"currentVersion": "guessed"}
"""The option of an Iceberg table whose folder does not say which of its versions is the current one."""


class Format(StrEnum):
    CSV = "csv"
    JSON = "json"
    PARQUET = "parquet"
    ORC = "orc"
    AVRO = "avro"
    DELTA = "delta"
    ICEBERG = "iceberg"
    POSTGRESQL = "postgresql"
    MYSQL = "mysql"
    SQLITE = "sqlite"


class TableColumn(Spec):
    name: str
    """Its name in queries."""
    type: str
    """Its Hive type, such as bigint or array<struct<id:string>>."""
    source: str | None = None
    """Its name in the files, or its key in the folders' names, where that is not its name in queries."""
    depth: int | None = None
    """For a partition key whose folders are bare values, as in 2024/05: which folder below the location
    it is, from 1. Without it, the folders are key=value."""

    @property
    def source_name(self) -> str:
        return self.name if self.source is None else self.source


class OddFile(Spec):
    path: str
    """Its path below the table's location."""
    options: dict[str, str] = {}
    """What a reader needs to know of it, in place of the table's options."""


class TableSpec(Spec):
    database: str
    """The catalogue's name for the group of tables that it is in."""
    name: str
    """Its name in queries."""
    location: str
    """Its folder or file; or its database, without a password, and its name there."""
    format: Format
    """How it is stored."""
    options: dict[str, str] = {}
    """What a reader needs to know of its files, such as delimiter and header."""
    columns: Annotated[tuple[TableColumn, ...], Field(max_length=MAX_COLUMNS)]
    """Its columns, without the partition keys."""
    partition_keys: tuple[TableColumn, ...] = ()
    """The columns whose values are in its folders' names, outermost first."""
    include: tuple[str, ...] = ()
    """Patterns for its files below the location, such as **/*.csv. None where the location is one file."""
    exclude: tuple[str, ...] = ()
    """Patterns for files that match include but are no part of it."""
    odd_files: tuple[OddFile, ...] = ()
    """The files that were saved another way than the rest, as with another delimiter."""


class SchemaChange(Model):
    time: Instant
    """When a crawl found it."""
    message: str
    """What changed."""


class TableStatus(Model):
    files: int | None = None
    """How many files it has."""
    bytes: int | None = None
    """Their size."""
    partitions: int | None = None
    """How many partitions it has."""
    deprecated: bool = False
    """Whether the last crawl no longer found it."""
    not_applied: str = ""
    """How the store differs from the spec, which its crawler's onChange or onMissing lets stand."""
    changes: tuple[SchemaChange, ...] = ()
    """The latest changes of its schema, oldest first."""


class Table(Resource):
    """A table that a crawler found. It outlives its crawler."""

    kind: ClassVar = "Table"
    plural: ClassVar = "tables"
    short_name: ClassVar = "rctable"
    columns: ClassVar = (
        Column("Database", ".spec.database"),
        Column("Table", ".spec.name"),
        Column("Format", ".spec.format"),
        Column("Files", ".status.files", "integer"),
        Column("Deprecated", ".status.deprecated", "boolean"),
        AGE_COLUMN,
        Column("Location", ".spec.location", priority=1),
    )

    spec: TableSpec
    """Where it is, and its schema."""
    status: TableStatus = TableStatus()
    """What the last crawl counted, and what has changed."""
