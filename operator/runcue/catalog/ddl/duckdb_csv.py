"""How DuckDB reads a CSV table: every cell as text, by the name in its own file's header."""

from collections.abc import Sequence

from runcue.api.table import TableColumn
from runcue.catalog.ddl.casts import typed
from runcue.catalog.ddl.duckdb_calls import FILE, Reading, braces, by_name, call, compression, failure, sql
from runcue.catalog.ddl.syntax import Unsupported
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import parse

# What a file gives for a column that its header lacks. An empty cell gives NULL.
_ABSENT = "''"
_C1_CONTROLS = bytes(byte for byte in range(0x80, 0xA0) if byte not in b"\x81\x8d\x8f\x90\x9d")


def read_csv(columns: Sequence[TableColumn], options: FileOptions, files: str) -> Reading:
    names = options.fields if options.by_position else [column.source_name for column in columns]
    in_files = {name.lower() for name in names}
    read = _cells_of_windows_text if options.encoding == "windows-1252" else _cells
    return read(names, options, files), {
        c.name: typed(sql, sql.name(c.source_name), parse(c.type), options)
        if c.source_name.lower() in in_files
        else f"CAST(NULL AS {sql.type(parse(c.type))})"
        for c in columns
    }


def row_has_values() -> str:
    """False for an empty row; a failure for a row of a file that is not laid out as the crawl found."""
    cells = f"*COLUMNS(* EXCLUDE {FILE})"
    refusal = failure("the file ", " has none of the table's columns; crawl it again", "boolean")
    return (
        f"CASE WHEN concat({cells}) = {_ABSENT} AND list_count([{cells}]) = len([{cells}])\n"
        f"    THEN {refusal}\n    ELSE trim(concat({cells})) <> '' END"
    )


def _cells(names: Sequence[str], options: FileOptions, files: str) -> str:
    if options.by_position:
        layout = {"auto_detect": "false", "columns": braces(dict.fromkeys(names, "'VARCHAR'"))}
    else:
        layout = {"all_varchar": "true", "schema": by_name(dict.fromkeys(names, "string"), _ABSENT)}
    return call(
        "read_csv",
        files,
        delim=sql.text(options.delimiter),
        quote=sql.text(options.quote),
        escape=sql.text(options.escape),
        comment="''",
        header=str(options.header).lower(),
        skip=str(options.skip_rows),
        encoding=sql.text(options.encoding),
        strict_mode=str(not options.mixed_line_ends).lower(),
        null_padding="true",
        # The parallel reader fails on a quoted line break when it pads short rows.
        parallel="false",
        **compression(options),
        **layout,
    )


def _cells_of_windows_text(names: Sequence[str], options: FileOptions, files: str) -> str:
    """Without an extension read_csv refuses Windows-1252's euro sign and curly quotes, so SQL splits it."""
    if options.compression or options.escape == "\\":
        raise Unsupported("it can't read these files in windows-1252. Save them as UTF-8")
    # A blob's text has \xE9 for each special byte, which is one step from JSON's \u00E9.
    as_latin_1 = r"""('"' || replace(content::VARCHAR, '\x', '\u00') || '"')::JSON ->> '$'"""
    controls = "e'" + "".join(f"\\xC2\\x{byte:X}" for byte in _C1_CONTROLS) + "'"
    text = f"translate({as_latin_1},\n      {controls}, {sql.text(_C1_CONTROLS.decode('cp1252'))})"
    mark = rf"\x{ord(options.delimiter):02X}"
    quoted = ' ?"(?:[^"]|"")*" *|' if options.quote else ""
    cell = rf"(?:{quoted}[^{mark}\r\n]*)"
    record = sql.text(rf"({cell}(?:{mark}{cell})*)(?:\r\n|\r|\n|$)")
    unquoted = (
        """CASE WHEN ltrim(cell) LIKE '"%' THEN replace(trim(cell)[2:-2], '""', '"') ELSE cell END"""
        if options.quote
        else "cell"
    )
    cells = f"regexp_extract_all(line || {sql.text(options.delimiter)}, {sql.text(f'({cell}){mark}')}, 1)"
    records = (
        f"(SELECT filename AS {FILE}, list_transform(regexp_extract_all({text},\n      {record}, 1),\n"
        f"    lambda line: list_transform({cells},\n      lambda cell: {unquoted})) AS records\n"
        f"  FROM read_blob({files}))"
    )
    rows = (
        f"(SELECT {FILE}, list_transform(records[{options.skip_rows + 1}], lambda cell: lower(trim(cell)))"
        f" AS header,\n  unnest(records[{options.skip_rows + options.header + 1}:]) AS cells\nFROM {records})"
    )
    values = {FILE: FILE}
    for i, name in enumerate(names, 1):
        place = str(i) if options.by_position else f"list_position(header, lower({sql.text(name)}))"
        values[name] = f"CASE WHEN {place} IS NULL THEN {_ABSENT} ELSE nullif(cells[{place}], '') END"
    return f"({sql.select(values, rows)})"
