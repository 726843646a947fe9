"""How DuckDB reads a CSV table: every cell as text, by the name in its own file's header."""

from collections.abc import Sequence

from runcue.api.table import TableColumn
from runcue.catalog.ddl.casts import typed
from runcue.catalog.ddl.duckdb_calls import (
    FILE,
    SourceAndColumns,
    braces,
    by_name,
    call,
    compression,
    failure,
    sql,
)
from runcue.catalog.ddl.syntax import Unsupported, literally
from runcue.catalog.file_options import FileOptions, codec_of
from runcue.catalog.hive_types import parse

# What a file gives for a column that its header lacks. An empty cell gives NULL.
_ABSENT = "''"
# A row's place in its file. WITH ORDINALITY gives it this name.
_PLACE = "ordinality"
_BUILT_IN_ENCODINGS = ("utf-8", "utf-16", "latin-1")
_MULTIBYTE_ENCODINGS = ("utf-16", "utf-16le", "utf-16be", "big5", "euc-jp", "euc-kr", "gbk", "shift_jis")


def read_csv(columns: Sequence[TableColumn], options: FileOptions, files: str) -> SourceAndColumns:
    if options.extra_cells and not options.order_varies:
        # To read by name, DuckDB inspects each file, and gives up on rows that are longer than the header.
        options = options.replace(by_position=True)
    names = options.fields if options.by_position else [column.source_name for column in columns]
    in_files = {name.lower() for name in names}
    read = _cells_split_in_sql if _obstacle(options) else _cells
    return read(names, options, files), {
        c.name: typed(sql, sql.name(c.source_name), parse(c.type), options)
        if c.source_name.lower() in in_files
        else f"CAST(NULL AS {sql.type(parse(c.type))})"
        for c in columns
    }


def row_has_values(options: FileOptions) -> str:
    """False for an empty row; a failure for a row of a file that is not laid out as the crawl found."""
    cells = f"*COLUMNS(* EXCLUDE {f'({FILE}, {_PLACE})' if options.skip_footer else FILE})"
    refusal = failure("the file ", " has none of the table's columns; crawl it again", "boolean")
    return (
        f"CASE WHEN concat({cells}) = {_ABSENT} AND list_count([{cells}]) = len([{cells}])\n"
        f"    THEN {refusal}\n    ELSE trim(concat({cells})) <> '' END"
    )


def without_footer(options: FileOptions) -> str:
    """The clause that ends the query."""
    from_the_end = f"row_number() OVER (PARTITION BY {FILE} ORDER BY {_PLACE} DESC)"
    return f"\nQUALIFY {from_the_end} > {options.skip_footer}" if options.skip_footer else ""


def _cells(names: Sequence[str], options: FileOptions, files: str) -> str:
    if options.by_position:
        layout = {"auto_detect": "false", "columns": braces(dict.fromkeys(names, "'VARCHAR'"))}
    else:
        layout = {"all_varchar": "true", "schema": by_name(dict.fromkeys(names, "string"), _ABSENT)}
    source = call(
        "read_csv",
        files,
        delim=sql.text(options.delimiter),
        quote=sql.text(options.quote),
        escape=sql.text(options.escape),
        comment="''",
        header=str(options.header).lower(),
        skip=str(options.skip_rows),
        encoding=sql.text(options.encoding),
        strict_mode=str(not (options.mixed_line_ends or options.extra_cells)).lower(),
        null_padding="true",
        # The parallel reader fails on a quoted line break when it pads short rows.
        parallel="false",
        **compression(options),
        **layout,
    )
    return f"{source} WITH ORDINALITY" if options.skip_footer else source


def _obstacle(options: FileOptions) -> str:
    """What read_csv would refuse or misread, if anything."""
    obstacles = {
        f"are in {options.encoding}": options.encoding not in _BUILT_IN_ENCODINGS,
        "have comment lines": bool(options.comment),  # It would also cut values off at the mark.
        "have rows longer than their header": options.extra_cells and options.order_varies,
        "have stray carriage returns": options.stray_returns,
        "have irregular line ends or spaces": options.irregular,
    }
    return next((obstacle for obstacle, is_there in obstacles.items() if is_there), "")


def _decoded(options: FileOptions) -> str:
    """SQL for the text of a whole file."""
    if options.encoding == "utf-8":
        return "ltrim(decode(content), chr(65279))"
    if options.encoding in _MULTIBYTE_ENCODINGS:
        raise Unsupported(f"its files {_obstacle(options)}. Save them as UTF-8")
    high = bytes(range(0x80, 0x100))
    characters = high.decode(codec_of(options.encoding), "replace")
    # A blob's text has \xE9 for each special byte, which is one step from JSON's \u00E9.
    as_latin_1 = r"""('"' || replace(content::VARCHAR, '\x', '\u00') || '"')::JSON ->> '$'"""
    changed = {
        a: b for a, b in zip(high.decode("latin-1"), characters, strict=True) if b not in (a, "\ufffd")
    }
    old, new = (
        "e'" + "".join(f"\\x{byte:X}" for byte in "".join(each).encode()) + "'"
        for each in (changed, changed.values())
    )
    return f"translate({as_latin_1},\n      {old},\n      {new})"


def _cells_split_in_sql(names: Sequence[str], options: FileOptions, files: str) -> str:
    """Splits each file with regular expressions, whole and in memory."""
    if options.compression or options.escape == "\\":
        how = "are compressed" if options.compression else "escape quotes with a backslash"
        raise Unsupported(f"its files {_obstacle(options)}, and also {how}")
    mark, quote = rf"\x{ord(options.delimiter):02X}", literally(options.quote)
    quoted = f" *{quote}(?:[^{quote}]|{quote}{quote})*{quote} *|" if quote else ""
    plain, line_end = (
        (rf"(?:\r*[^{mark}\r\n])*\r*?", r"\r*\n|\r*$")
        if options.stray_returns
        else (rf"[^{mark}\r\n]*", r"\r\n|\r|\n|$")
    )
    cell = f"(?:{quoted}{plain})"
    comment = rf"{literally(options.comment)}[^\r\n]*|" if options.comment else ""
    record = sql.text(rf"({comment}{cell}(?:{mark}{cell})*)(?:{line_end})")
    lines = f"regexp_extract_all({_decoded(options)},\n      {record}, 1)"
    if options.comment:
        lines = (
            f"list_filter({lines},\n      lambda line: NOT starts_with(line, {sql.text(options.comment)}))"
        )
    one, two = sql.text(options.quote), sql.text(options.quote * 2)
    unquoted = (
        f"if(starts_with(ltrim(cell), {one}), replace(trim(cell)[2:-2], {two}, {one}), cell)"
        if quote
        else "cell"
    )
    cells = f"regexp_extract_all(line || {sql.text(options.delimiter)}, {sql.text(f'({cell}){mark}')}, 1)"
    records = (
        f"(SELECT filename AS {FILE}, list_transform({lines},\n"
        f"    lambda line: list_transform({cells},\n      lambda cell: {unquoted})) AS records\n"
        f"  FROM read_blob({files}))"
    )
    body = f"records[{options.skip_rows + options.header + 1}:]"
    rows = (
        f"(SELECT {FILE}, list_transform(records[{options.skip_rows + 1}], lambda cell: lower(trim(cell)))"
        f" AS header,\n  unnest({body}) AS cells, unnest(range(len({body}))) AS {_PLACE}\nFROM {records})"
    )
    values = {FILE: FILE} | ({_PLACE: _PLACE} if options.skip_footer else {})
    for i, name in enumerate(names, 1):
        place = str(i) if options.by_position else f"list_position(header, lower({sql.text(name)}))"
        values[name] = f"CASE WHEN {place} IS NULL THEN {_ABSENT} ELSE nullif(cells[{place}], '') END"
    return f"({sql.select(values, rows)})"
