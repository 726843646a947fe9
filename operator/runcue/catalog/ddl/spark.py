"""Spark: a data source table."""

import re
from collections.abc import Iterator, Mapping
from typing import ClassVar

from runcue.api.table import Format, TableSpec
from runcue.catalog.ddl import external, paths
from runcue.catalog.ddl.databases import SQL_FORMATS, SourceTable
from runcue.catalog.ddl.stored_types import ColumnPlan, Conversion, plan_columns, shared_conversions
from runcue.catalog.ddl.syntax import Syntax, Unsupported, comment, indented
from runcue.catalog.file_options import FileOptions


class _Spark(Syntax):
    scalars: ClassVar = {}
    array = "ARRAY<{}>"
    map = "MAP<{}, {}>"
    struct = "STRUCT<{}>"
    field = "{}: {}"
    brackets = "({})"
    microseconds = "TIMESTAMP_NTZ"
    hex = "hex"
    format = "format_string"
    divide = "DIV"

    # Spark fills in ${env:NAME} before it parses a statement, even between quotes.
    def name(self, name: str) -> str:
        if "${" in name:
            raise Unsupported("it would take part of a name for a variable")
        return "`" + name.replace("`", "``") + "`"

    def text(self, text: str) -> str:
        escaped = text.replace("\\", "\\\\").replace("'", "\\'").replace("\t", "\\t")
        return "'" + escaped.replace("${", "\\u0024{") + "'"


sql = _Spark()

_MICROSECONDS = "(({0} - pmod({0}, 1000)) DIV 1000)"
_NANOSECOND_INSTANT = Conversion("bigint", f"timestamp_micros{_MICROSECONDS}".format)
_NANOSECOND_LOCAL = Conversion(
    "bigint", f"TIMESTAMP_NTZ '1970-01-01' + INTERVAL '0.000001' SECOND * {_MICROSECONDS}".format
)
_CHARSETS = {"latin-1": "ISO-8859-1", "utf-16be": "UTF-16"}


def statements(spec: TableSpec) -> Iterator[str]:
    if spec.format in SQL_FORMATS:
        yield from _over_jdbc(spec)
        return
    if spec.format == Format.ICEBERG:
        raise Unsupported(
            "it reads an Iceberg table only through a catalog. Add the one that writes the table"
        )
    if spec.format == Format.DELTA:
        yield comment("Needs the delta-spark package")
        yield sql.create_schema(spec)
        yield f"CREATE TABLE IF NOT EXISTS {sql.table(spec)}\nUSING delta\n{_location_clause(spec)};"
        return
    options = external.checked_options(spec)
    _check(spec, options)
    plan = _column_plan(spec, options)
    yield from external.warnings(spec, options, plan)
    if spec.format == Format.AVRO:
        yield comment("Needs the spark-avro package")
    if options.encoding != "latin-1" and not options.encoding.startswith("utf-"):
        yield comment("Spark 4 needs spark.sql.legacy.javaCharsets=true for this encoding")
    has_view = external.needs_view(spec, plan)
    table = sql.table(spec, external.FILES_SUFFIX if has_view else "")
    is_partitioned = external.has_hive_partitions(spec)
    keys = ", ".join(sql.name(key.name) for key in spec.partition_keys)
    clauses = [
        f"CREATE TABLE IF NOT EXISTS {table} {external.stored_columns(sql, spec, options, plan)}",
        f"USING {spec.format}",
        _options_clause(_reader_options(spec, options)),
        f"PARTITIONED BY ({keys})" if is_partitioned else "",
        _location_clause(spec),
    ]
    yield sql.create_schema(spec)
    yield "\n".join(filter(None, clauses)) + ";"
    if is_partitioned:
        yield f"MSCK REPAIR TABLE {table};"
    if has_view:
        yield external.view(sql, spec, options, plan, sql.url_decode("_metadata.file_path"))


def _column_plan(spec: TableSpec, options: FileOptions) -> ColumnPlan:
    conversions = shared_conversions(sql) | {"timestamp[ns]": _NANOSECOND_INSTANT}
    native = ("uint32", "uint64", "timestamp-micros", "local-timestamp-millis", "local-timestamp-micros")
    plan = plan_columns(spec, options, conversions, native)
    for column, conversion in plan.conversions.items():
        # As a TIMESTAMP, a time without a zone would follow the time zone of whoever asks.
        is_local = column.type == "timestamp" and column.source_name not in options.utc_columns
        if is_local and spec.format == Format.PARQUET:
            is_precise = conversion == _NANOSECOND_INSTANT
            plan.conversions[column] = _NANOSECOND_LOCAL if is_precise else Conversion("timestamp_ntz")
    return plan


def _location_clause(spec: TableSpec) -> str:
    return f"LOCATION {sql.text(re.sub('^s3:', 's3a:', external.hadoop_url(spec.location)))}"


def _over_jdbc(spec: TableSpec) -> Iterator[str]:
    source = SourceTable.of(spec)
    is_file = spec.format == Format.SQLITE
    table = f"({source.query}) AS exact" if source.query else source.quoted_name
    url = f"jdbc:sqlite:{source.file}" if is_file else f"jdbc:{source.url}"
    yield comment(f"Needs the JDBC driver for {spec.format}" + ("" if is_file else "; add user and password"))
    yield sql.create_schema(spec)
    options = _options_clause({"url": url, "dbtable": table})
    yield f"CREATE TABLE IF NOT EXISTS {sql.table(spec)}\nUSING jdbc\n{options};"


def _check(spec: TableSpec, options: FileOptions) -> None:
    if options.skip_rows:
        raise Unsupported("it can't skip the rows above the header")
    if options.skip_footer:
        raise Unsupported("it can't skip the rows at the end of a file")
    if options.comment:
        raise Unsupported("it does not reliably skip comment lines that hold quotes")
    if options.layout == "documents":
        raise Unsupported("it reads JSON only as one object on each line, or as one array")
    if spec.format == Format.JSON and options.encoding != "utf-8":
        raise Unsupported(f"the files are in {options.encoding}. Save them as UTF-8")
    if re.search(r"[][*?{}\\]", spec.location):
        raise Unsupported("it would take its location for a pattern")


def _options_clause(options: Mapping[str, str]) -> str:
    entries = indented(f"{name} {sql.text(value)}" for name, value in options.items())
    return f"OPTIONS (\n{entries}\n)" if options else ""


def _reader_options(spec: TableSpec, options: FileOptions) -> dict[str, str]:
    chosen = {}
    if spec.include:
        names = dict.fromkeys(glob.rpartition("/")[2] for glob in paths.included(spec))
        escaped = (re.sub(r"[{},\\]", r"\\\g<0>", name) for name in names)
        chosen["pathGlobFilter"] = "{" + ",".join(escaped) + "}"
    if external.is_recursive(spec):
        chosen["recursiveFileLookup"] = "true"
    if spec.format == Format.JSON:
        # By default a value of another type silently becomes null.
        chosen |= {"mode": "FAILFAST", "multiLine": str(options.layout == "array").lower()}
    if spec.format == Format.CSV:
        chosen |= {
            "sep": options.delimiter,
            "header": str(options.header).lower(),
            "quote": options.quote,
            "escape": options.escape or '"',
            "multiLine": "true",
            "ignoreLeadingWhiteSpace": str(options.spaced).lower(),
            "encoding": _CHARSETS.get(options.encoding, options.encoding.upper()),
        }
    return chosen
