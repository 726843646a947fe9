"""Parquet and Avro types that Trino or Spark would misread. A view converts them from their raw values."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from runcue.api.table import TableColumn, TableSpec
from runcue.catalog.ddl.syntax import Syntax, Unsupported
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import HiveType, parse


class Conversion(NamedTuple):
    stored: HiveType
    """The type that the engine can read the column as."""
    expression: Callable[[str], str] = str
    """From that column to the Table's type."""


class ColumnPlan(NamedTuple):
    """How an engine reads a table's columns."""

    conversions: dict[TableColumn, Conversion]
    """For each column that it can read, in order."""
    left_out: list[str]
    """A sentence for each of the others."""

    @property
    def needs_view(self) -> bool:
        return any(conversion.expression is not str for conversion in self.conversions.values())


def plan_columns(
    spec: TableSpec, options: FileOptions, conversions: Mapping[str, Conversion], native: Collection[str]
) -> ColumnPlan:
    """`conversions` and `native`, which needs none, are by the names in the option `storedTypes`."""
    plan, stored_types = ColumnPlan({}, []), dict(options.stored_types)
    for column in spec.columns:
        stored = stored_types.get(column.source_name, "other")
        if all(each.removeprefix("nested ") in (*native, "other") for each in stored.split(",")):
            plan.conversions[column] = Conversion(parse(column.type))
        elif stored in conversions:
            plan.conversions[column] = conversions[stored]
        else:
            types = stored.replace(",", " and ").replace("other", "another type")
            plan.left_out.append(f"The column {column.name} is left out: the engine can't read it as {types}")
    if not plan.conversions:
        raise Unsupported("it has a reader for none of the columns' types")
    return plan


def shared_conversions(sql: Syntax) -> dict[str, Conversion]:
    """They give the same text as DuckDB does."""

    def uuid(value: str) -> str:
        groups = "(.{8})(.{4})(.{4})(.{4})(.{12})"
        return sql.substitute(f"lower({sql.hex}({value}))", groups, "$1-$2-$3-$4-$5")

    def time(digits: int) -> Callable[[str], str]:
        def text(value: str) -> str:
            second = 10**digits
            parts = [f"{value} {sql.divide} {second * n} % 60" for n in (3600, 60, 1)] + [
                f"{value} % {second}"
            ]
            written = f"{sql.format}('%02d:%02d:%02d.%0{digits}d', {', '.join(parts)})"
            return f"CASE WHEN {value} IS NOT NULL THEN {sql.substitute(written, '[.]?0*$')} END"

        return text

    return {
        "uuid": Conversion("binary", uuid),
        "time[ms]": Conversion("int", time(3)),
        "time[us]": Conversion("bigint", time(6)),
        "time[ns]": Conversion("bigint", time(9)),
        "null": Conversion("int", lambda value: f"CAST({value} AS {sql.type('string')})"),
    }
