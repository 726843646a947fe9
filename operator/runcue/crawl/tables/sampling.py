"""Which of a table's files are read if its target sets `sample`. The choice depends on their paths alone."""

import heapq
import re
import zlib
from collections.abc import Collection

_FROM_EACH_END = 3
_NUMBER = re.compile("[0-9]+")


def _numeric_order(path: str) -> tuple[str, str]:
    """Puts month=9 before month=10."""
    return _NUMBER.sub(lambda number: number[0].zfill(20), path), path


def sample(paths: Collection[str], size: int) -> list[str]:
    """The first and last by path, and others by a hash, so that a new file seldom pushes an old one out."""
    if len(paths) <= size:
        return sorted(paths)
    ordered = sorted(paths, key=_numeric_order)
    first, last = min(_FROM_EACH_END, size // 2), min(_FROM_EACH_END, (size + 1) // 2)
    ends, between = ordered[:first] + ordered[-last:], ordered[first:-last]
    return sorted(ends + heapq.nsmallest(size - len(ends), between, key=lambda p: zlib.crc32(p.encode())))
