"""DuckDB's SQL, and calls of its functions that read files."""

from collections.abc import Mapping
from typing import ClassVar

from runcue.catalog.ddl.syntax import Syntax, indented
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import HiveType


class _DuckDB(Syntax):
    scalars: ClassVar = {"string": "VARCHAR", "binary": "BLOB"}
    array = "{}[]"
    struct = "STRUCT({})"
    finds = "regexp_matches"
    group_mark = "\\"

    def url_decode(self, value: str) -> str:
        return f"url_decode({value})"


sql = _DuckDB()

FILE = "runcue_file"
# What to select from, and each column's expression.
SourceAndColumns = tuple[str, dict[str, str]]


def call(function: str, files: str, **arguments: str) -> str:
    arguments |= {"filename": sql.text(FILE), "hive_partitioning": "false"}
    return f"{function}(\n{indented([files, *(f'{name} = {value}' for name, value in arguments.items())])}\n)"


def braces(entries: Mapping[str, str]) -> str:
    return "{" + ",".join(f"\n    {sql.text(key)}: {value}" for key, value in entries.items()) + "}"


def by_name(types: Mapping[str, HiveType], default: str) -> str:
    """Unlike union_by_name, this opens no file that the query leaves out."""
    return "MAP " + braces(
        {
            name: f"{{name: {sql.text(name)}, type: {sql.text(sql.type(type))}, default_value: {default}}}"
            for name, type in types.items()
        }
    )


def failure(before: str, after: str, type: HiveType) -> str:
    """Fails the query, naming the file. error() would stop DuckDB from skipping files that it filters out."""
    return f"CAST({sql.text(before)} || {FILE} || {sql.text(after)} AS {sql.type(type)})"


def compression(options: FileOptions) -> dict[str, str]:
    return {} if options.decompress == "auto" else {"compression": sql.text(options.decompress)}
