"""How large a schema may be. A Table has to fit in one Kubernetes object."""

from functools import lru_cache

from runcue.api.table import MAX_COLUMNS
from runcue.catalog.hive_types import HiveType, parts
from runcue.crawl.formats.file import UnreadableDataError

MAX_NESTING = 20
MAX_FIELDS = 10_000
MAX_NAME_LENGTH = 255
MAX_SCHEMA_LENGTH = 250_000


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise UnreadableDataError(f"it has {columns:,} columns; the limit is {MAX_COLUMNS:,}")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise UnreadableDataError(f"its values are nested deeper than the limit of {MAX_NESTING} levels")


def check_fields(fields: int) -> None:
    if fields > MAX_FIELDS:
        raise UnreadableDataError(f"with the nested ones it has more fields than the limit of {MAX_FIELDS:,}")


@lru_cache(maxsize=64)  # Most files of a table have the same columns.
def check_columns(columns: tuple[tuple[str, HiveType], ...]) -> None:
    check_width(len(columns))
    if (longest := max((len(name) for name, _ in columns), default=0)) > MAX_NAME_LENGTH:
        raise UnreadableDataError(
            f"a column's name has {longest:,} characters; the limit is {MAX_NAME_LENGTH}"
        )
    level = [type for _, type in columns]
    depth = fields = 0
    while level:
        check_nesting(depth)
        check_fields(fields := fields + len(level))
        level = [inner for type in level for inner in parts(type)]
        depth += 1
    if sum(len(f"{name}{type}".encode()) for name, type in columns) > MAX_SCHEMA_LENGTH:
        raise UnreadableDataError(
            f"its names and types take more than the limit of {MAX_SCHEMA_LENGTH:,} bytes"
        )
