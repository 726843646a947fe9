"""A Table's `options`, typed. Crawls write them and the DDL reads them; docs/formats.md lists them."""

import json
from collections.abc import Mapping
from typing import Literal, Self

from pydantic import field_validator

from runcue.api.base import Model


class FileOptions(Model):
    encoding: Literal["utf-8", "utf-16", "utf-16be", "latin-1", "windows-1252"] = "utf-8"
    compression: str = ""
    decompress: Literal["auto", "none", "gzip", "bzip2", "zstd"] = "auto"

    types_vary: bool = False
    utc_columns: tuple[str, ...] = ()

    layout: Literal["lines", "array", "documents"] = "lines"

    delimiter: str = ","
    quote: Literal['"', ""] = '"'
    escape: Literal['"', "\\", ""] = '"'
    header: bool = True
    skip_rows: int = 0
    fields: tuple[str, ...] = ()
    by_position: bool = False
    order_varies: bool = False
    spaced: bool = False
    multiline: bool = False
    mixed_line_ends: bool = False
    decimal: Literal[".", ","] = "."
    thousands: Literal["", ".", ",", " ", "\u00a0", "\u202f", "'"] = ""
    date_order: Literal["", "ymd", "dmy", "mdy"] = ""

    @field_validator("fields", "utc_columns", mode="before")
    @classmethod
    def _read_the_list(cls, names: object) -> object:
        return json.loads(names) if isinstance(names, str) else names

    @classmethod
    def of(cls, options: Mapping[str, str]) -> Self:
        return cls.from_wire(dict(options))

    def as_text(self) -> dict[str, str]:
        """What differs from the defaults; for CSV, also the two that every reader asks for."""
        basics = {"delimiter": self.delimiter, "header": self.header} if self.fields else {}
        return {
            key: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            for key, value in (basics | self.to_wire()).items()
        }
