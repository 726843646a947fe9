"""Which folders are partitions, and the keys that they give."""

import glob
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import unquote

_KEY_AND_VALUE = re.compile("([^=]+)=(.*)", re.DOTALL)
_NUMBERS = re.compile(r"[0-9]+([-_.: T][QWH]?[0-9]+|%3A[0-9]+)*Z?")
_YEAR = re.compile("(19|20)[0-9]{2}")
_DATE = re.compile(r"(19|20)[0-9]{2}[-_.]?(0[1-9]|1[0-2])[-_.]?[0-3][0-9]")
_MONTH = re.compile(r"(19|20)[0-9]{2}[-_.]?(0[1-9]|1[0-2])")
_FINER = {"year": "month", "month": "day", "day": "hour", "dt": "hour"}


class Level(NamedTuple):
    """One of the folders between a table's location and its files."""

    pattern: str
    """Matches this folder in every partition."""
    key: str | None = None
    """None for a folder whose name is the same throughout the table."""
    is_bare: bool = True
    """Whether the folder's name is only a value, and not key=value."""

    def value(self, name: str) -> str:
        return name if self.is_bare else unquote(name.partition("=")[2])


ANY_NAME = "*"


def is_partition(name: str) -> bool:
    return bool(_KEY_AND_VALUE.fullmatch(name) or _NUMBERS.fullmatch(name))


def layouts_of(folders: Iterable[str], *, names_are_values: bool) -> dict[str, tuple[Level, ...]]:
    """For the folders of one table. With `names_are_values`, named folders are partitions too."""
    layouts = {folder: _layout(folder.split("/")[:-1], names_are_values) for folder in folders}
    bare: dict[int, set[Level]] = defaultdict(set)
    for layout in set(layouts.values()):
        for depth, level in enumerate(layout, start=1):
            if level.key and level.is_bare:
                bare[depth].add(level)
    # Folders of mixed forms share a plain key. Among the customers 1500 to 2500, the folder 2024 is no year.
    common = {
        (depth, level): Level(min((other.pattern for other in levels), key=len), f"partition_{depth}")
        for depth, levels in bare.items()
        if len(levels) > 1
        for level in levels
    }
    return {
        folder: tuple(common.get(place, place[1]) for place in enumerate(layout, start=1))
        for folder, layout in layouts.items()
    }


def _layout(names: Sequence[str], names_are_values: bool) -> tuple[Level, ...]:
    levels: list[Level] = []
    for depth, name in enumerate(names, start=1):
        if pair := _KEY_AND_VALUE.fullmatch(name):
            levels.append(Level(f"{glob.escape(pair[1])}=*", pair[1], is_bare=False))
        elif _NUMBERS.fullmatch(name):
            key = _calendar_key(name, levels[-1].key if levels else None)
            is_free = key and all(level.key != key for level in levels)
            levels.append(Level("[0-9]*", key if is_free else f"partition_{depth}"))
        else:
            levels.append(
                Level(ANY_NAME, f"partition_{depth}") if names_are_values else Level(glob.escape(name))
            )
    return tuple(levels)


def _calendar_key(name: str, outer_key: str | None) -> str | None:
    if len(name) <= 2:
        return _FINER.get(outer_key or "")
    return next(
        (key for key, form in (("year", _YEAR), ("month", _MONTH), ("dt", _DATE)) if form.fullmatch(name)),
        None,
    )
