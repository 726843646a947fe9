"""How DuckDB reads a JSON table."""

from collections.abc import Sequence

from runcue.api.table import TableColumn
from runcue.catalog.ddl.duckdb_calls import SourceAndColumns, braces, call, compression, failure, sql
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import HiveType, parse, with_scalars


def read_json(columns: Sequence[TableColumn], options: FileOptions, files: str) -> SourceAndColumns:
    layout = sql.text("array" if options.layout == "array" else "unstructured")
    as_read = {c.source_name: sql.text(sql.type(_integers_as("string", parse(c.type)))) for c in columns}
    if all(column.source is None for column in columns) and not options.repeated_keys:
        arguments = {"auto_detect": "false", "records": "'true'", "columns": braces(as_read)}
        source = call("read_json", files, format=layout, **arguments, **compression(options))
        return source, {column.name: _exactly(sql.name(column.name), column) for column in columns}
    # read_json takes no keys that are blank, repeated, or alike but for their case.
    values = {}
    for column in columns:
        pointer = sql.text("/" + column.source_name.replace("~", "~0").replace("/", "~1"))
        structure = f"to_json({as_read[column.source_name]})"
        values[column.name] = _exactly(f"json_transform(json -> {pointer}, {structure})", column)
    return call("read_json_objects", files, format=layout, **compression(options)), values


def _exactly(value: str, column: TableColumn) -> str:
    """Integers are read as text, since the reader would round a 1.5 in a file that came after the crawl."""
    type = parse(column.type)
    if (loose := _integers_as("double", type)) == type:
        return value
    cast = f"CAST({value} AS {sql.type(type)})"
    refusal = failure(f"{column.name} has a fraction in ", "; crawl it again", type)
    return (
        f"CASE WHEN {cast} IS NOT DISTINCT FROM CAST({value} AS {sql.type(loose)})\n"
        f"    THEN {cast} ELSE {refusal} END"
    )


def _integers_as(scalar: str, type: HiveType) -> HiveType:
    return with_scalars(type, {"bigint": scalar})
