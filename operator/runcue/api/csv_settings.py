"""What a user can decide about a target's CSV files, in place of the crawl's guess."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, StrictBool, StrictInt

from runcue.api.base import Rule, Spec

Encoding = Literal[
    "utf-8", "utf-16", "utf-16le", "utf-16be", "latin-1",
    "windows-874", "windows-1250", "windows-1251", "windows-1252", "windows-1253",
    "windows-1254", "windows-1255", "windows-1256", "windows-1257", "windows-1258",
    "iso-8859-1", "iso-8859-2", "iso-8859-4", "iso-8859-5", "iso-8859-6", "iso-8859-7", "iso-8859-8",
    "iso-8859-13", "iso-8859-15", "koi8-r", "koi8-u", "ibm437", "ibm850", "ibm866", "macintosh",
    "big5", "euc-jp", "euc-kr", "gbk", "shift_jis",
]  # fmt: skip
_ColumnName = Annotated[str, Field(min_length=1, max_length=255)]
_NullValue = Annotated[str, Field(max_length=64, pattern=r"^[^\x00-\x1f]*$")]


class CsvSettings(Spec):
    rules: ClassVar = (
        Rule(
            "the delimiter and the quote must be different characters",
            "!has(self.delimiter) || !has(self.quote) || self.delimiter != self.quote",
            lambda csv: csv.delimiter is None or csv.delimiter != csv.quote,
            "quote",
        ),
    )

    delimiter: Annotated[str, Field(max_length=1, pattern=r"^[\x01-\x09\x0b\x0c\x0e-\x7e]$")] | None = None
    """The ASCII character between two values, such as a semicolon."""
    quote: Annotated[str, Field(max_length=1, pattern=r"^[!-/:-@^-`{-~]?$")] | None = None
    """The punctuation mark around a value that holds the delimiter or a line break. With the empty string,
    quotes are ordinary text."""
    header: StrictBool | None = None
    """Whether the table's first row names the columns."""
    columns: Annotated[tuple[_ColumnName, ...], Field(max_length=2000)] = ()
    """Names for the columns, in order. They apply to each file whose first row has that many values, and
    replace its header if it has one."""
    skip_rows: Annotated[StrictInt, Field(ge=0, le=1000)] | None = None
    """How many rows lie above the table in each file. Empty rows count; comment lines don't."""
    skip_footer: Annotated[StrictInt, Field(ge=0, le=100)] | None = None
    """How many rows at the end of each file are not data, such as a row of totals. Empty rows don't count.
    With 0, a last row that looks like totals is data."""
    comment: Annotated[str, Field(max_length=8, pattern=r"^[!-~]+$")] | None = None
    """Lines that start with this text, such as #, are left out. Elsewhere in a line it is ordinary text."""
    null_values: Annotated[tuple[_NullValue, ...], Field(max_length=20)] = ()
    """Values that mean null in every column, such as a dash."""
    encoding: Encoding | None = None
    """The files' character encoding. A byte-order mark in a file overrides it."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark. It decides whether 1,234 is about one or over a thousand."""
    date_order: Literal["dmy", "mdy"] | None = None
    """The order of day, month and year. With dmy, 01/02/2024 is the first of February."""
