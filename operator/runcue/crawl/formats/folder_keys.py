"""Columns that are named like a key=value folder above their file. Some only repeat the folder's value."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from urllib.parse import unquote

from runcue.catalog.hive_types import HiveType

_LEADING_ZEROS = re.compile("^0+(?=[0-9]+$)")


def folder_values(path: str) -> dict[str, str]:
    """By key, in lower case."""
    return _values_in(path.rpartition("/")[0])


@lru_cache(maxsize=256)
def _values_in(folder: str) -> dict[str, str]:
    pairs = (name.partition("=") for name in folder.split("/"))
    return {key.lower(): unquote(value) for key, equals, value in pairs if equals}


def repeats(folder_value: str, values: Iterable[object]) -> bool:
    """Whether the folder's value says all that the column does. month=05 repeats the number 5."""
    spellings = {"", folder_value, _LEADING_ZEROS.sub("", folder_value), f"{folder_value} 00:00:00"}
    if folder_value.lower() in ("true", "false"):
        spellings |= {folder_value.lower(), folder_value.title(), folder_value.upper()}
    return all(value is None or str(value) in spellings for value in values)


def folder_copies(
    path: str, columns: Iterable[tuple[str, HiveType]], values_of: Callable[[str], Iterable[object]]
) -> tuple[str, ...]:
    """The columns that repeat a folder. `values_of` is called only for a column that is named like one."""
    keys = folder_values(path)
    return tuple(
        name
        for name, type in (columns if keys else ())
        if name.lower() in keys and isinstance(type, str) and repeats(keys[name.lower()], values_of(name))
    )
