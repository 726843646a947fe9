"""What Trino and Spark share: an external table over the files as they are, and a view that tidies it."""

import re
from collections.abc import Iterator

from runcue.api.table import Format, TableSpec
from runcue.catalog.ddl import paths
from runcue.catalog.ddl.casts import typed
from runcue.catalog.ddl.stored_types import ColumnPlan
from runcue.catalog.ddl.syntax import Syntax, Unsupported, comment, indented, literally
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import HiveType, parse

# A crawl joins the words of a name with single underscores, so this suffix is unlikely to be taken.
FILES_SUFFIX = "__files"


def checked_options(spec: TableSpec) -> FileOptions:
    options = FileOptions.of(spec.options)
    if spec.odd_files:
        raise Unsupported(f"not all its files were saved alike; see {spec.odd_files[0].path}")
    if options.order_varies:
        raise Unsupported("it reads CSV by position, and the files order their columns differently")
    if options.stray_returns or options.irregular:
        raise Unsupported("the files have carriage returns or spaces that it would misread")
    if options.repeated_keys:
        raise Unsupported(
            "an object in the files repeats a key, and it would take the last value, not the first"
        )
    if options.decompress != "auto":
        raise Unsupported("the files' names don't say how they are compressed (.gz, .bz2 or .zst)")
    if spec.format != Format.CSV and len({c.source_name.lower() for c in spec.columns}) < len(spec.columns):
        raise Unsupported("two of its columns differ only in letter case")
    return options


def hadoop_url(location: str) -> str:
    if location.startswith("az://"):
        raise Unsupported("an az:// URL names no account. Crawl it by its abfss:// URL")
    return f"file://{location}" if location.startswith("/") else location


def warnings(spec: TableSpec, options: FileOptions, plan: ColumnPlan) -> Iterator[str]:
    yield from map(comment, plan.left_out)
    if spec.format == Format.CSV and spec.include:
        yield comment("Columns are read by position, so new files must keep their order")
    if options.types_vary:
        yield comment("A column's type differs between files; a query fails if it can't be converted")


def has_hive_partitions(spec: TableSpec) -> bool:
    """Whether the folders are key=value, as a metastore expects. Queries can then skip partitions."""
    keys = spec.partition_keys
    folders = [f"{key.name}=*" for key in keys]
    return (
        bool(keys)
        # The metastore can't have a column and a key of one name.
        and not {key.name for key in keys} & {column.source_name.lower() for column in spec.columns}
        and all(key.name.isidentifier() and key.name.isascii() and key.name.islower() for key in keys)
        and all(glob.split("/")[:-1] == folders for glob in spec.include)
    )


def is_recursive(spec: TableSpec) -> bool:
    return not has_hive_partitions(spec) and any("/" in glob for glob in spec.include)


def needs_view(spec: TableSpec, plan: ColumnPlan) -> bool:
    return (
        spec.format == Format.CSV
        or plan.needs_view
        or is_recursive(spec)
        or bool(spec.exclude)
        or any(column.source is not None for column in spec.columns)
    )


def stored_columns(sql: Syntax, spec: TableSpec, options: FileOptions, plan: ColumnPlan) -> str:
    """The external table's columns, in brackets. A CSV file's are numbered, and all text."""
    types: dict[str, HiveType]
    if spec.format == Format.CSV:
        types = {f"_c{i}": "string" for i in range(len(options.fields))}
    else:
        types = {column.source_name: conversion.stored for column, conversion in plan.conversions.items()}
    if has_hive_partitions(spec):
        is_csv = spec.format == Format.CSV
        types |= {key.name: "string" if is_csv else parse(key.type) for key in spec.partition_keys}
    return f"(\n{indented(f'{sql.name(name)} {sql.type(type)}' for name, type in types.items())}\n)"


def view(sql: Syntax, spec: TableSpec, options: FileOptions, plan: ColumnPlan, full_path: str) -> str:
    folder = re.sub(r"^\w+:/", "", paths.folder_of(spec))
    path = sql.extract(full_path, f"{literally(folder)}(.*)")
    conditions = [paths.matches_any(sql, path, paths.included(spec)), *paths.not_left_out(sql, path, spec)]
    columns = {
        c.name: conversion.expression(sql.name(c.source_name)) for c, conversion in plan.conversions.items()
    }
    if spec.format == Format.CSV:
        cells = {name.lower(): sql.name(f"_c{i}") for i, name in enumerate(options.fields)}
        for column in spec.columns:
            cell = cells.get(column.source_name.lower(), f"CAST(NULL AS {sql.type('string')})")
            columns[column.name] = typed(sql, cell, parse(column.type), options)
        conditions.append(f"trim(concat_ws('', ARRAY{sql.brackets.format(', '.join(cells.values()))})) <> ''")
    for key in spec.partition_keys:
        columns[key.name] = (
            f"CAST({sql.name(key.name)} AS {sql.type(parse(key.type))})"
            if has_hive_partitions(spec)
            else paths.partition_value(sql, path, key)
        )
    return sql.create_view(spec, sql.select(columns, sql.table(spec, FILES_SUFFIX), conditions))
