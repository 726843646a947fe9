"""Time zones: their names, and the stretches of time over which a zone's clock runs evenly.

An instant is a whole number of seconds since the Unix epoch.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
SECOND = timedelta(seconds=1)

# No zone has changed its clock twice within a day, so looking once a day finds every change.
_PROBE = 86_400
_BLOCK = 256 * _PROBE


class Stretch(NamedTuple):
    """The instants [start, end), over which the clock is `offset` seconds ahead of UTC."""

    start: int
    end: int
    offset: int
    offset_before: int


@cache
def zone_names() -> frozenset[str]:
    # tzdata's list, because a host's folder also has names such as `localtime` that differ by machine.
    return frozenset(files("tzdata").joinpath("zones").read_text(encoding="ascii").split()) - {"Factory"}


def nearest_zone_name(name: str) -> str | None:
    """The zone that was probably meant by `europe/berlin`, `New York`, `Europe/Berln` or `UTC+2`."""
    wanted = name[:100].strip().lower().replace(" ", "_")
    if offset := re.fullmatch(r"(?:utc|gmt)?([+-])0?(\d\d?)(?::?00)?", wanted):
        # The Etc zones have POSIX's sign, which is the opposite of everyone else's.
        fixed = f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}"
        return fixed if fixed in zone_names() else None
    spellings = {zone.rpartition("/")[2].lower(): zone for zone in sorted(zone_names(), key=len)}
    spellings |= {zone.lower(): zone for zone in zone_names()}
    city = wanted.rpartition("/")[2]
    near = [word for word in (wanted, city) if word in spellings]
    near = near or get_close_matches(wanted, spellings, n=1, cutoff=0.8)
    return spellings[near[0]] if near else None


def stretches(zone: ZoneInfo, start: int, end: int) -> Iterator[Stretch]:
    """Stretches that together cover [start, end), in order. Each holds at most one jump, at its start."""
    # A jump shortly before `start` still matters: it says which times are being repeated.
    begin = start - 2 * _PROBE
    changes = (
        change
        for block in range(begin // _BLOCK, end // _BLOCK + 1)
        for change in _clock_changes(zone, block)
        if begin < change < end
    )
    for first, last in pairwise([begin, *changes, end]):
        yield Stretch(first, last, _offset(zone, first), _offset(zone, first - 1))


@lru_cache(maxsize=8192)
def _clock_changes(zone: ZoneInfo, block: int) -> tuple[int, ...]:
    probes = range(block * _BLOCK - 1, (block + 1) * _BLOCK, _PROBE)
    offsets = [(probe, _offset(zone, probe)) for probe in probes]
    return tuple(_next_change(zone, probe) for (probe, old), (_, new) in pairwise(offsets) if old != new)


def _next_change(zone: ZoneInfo, instant: int) -> int:
    old = _offset(zone, instant)
    day = range(instant, instant + _PROBE + 1)
    return day[bisect_left(day, True, key=lambda later: _offset(zone, later) != old)]


def _offset(zone: ZoneInfo, instant: int) -> int:
    offset = datetime.fromtimestamp(instant, zone).utcoffset()
    assert offset is not None
    return offset // SECOND
