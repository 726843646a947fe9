"""Times as a person on call reads them."""

import re
from datetime import datetime, timedelta

from runcue.api.times import format_duration, format_instant
from runcue.queries.wording import format_slot


def roughly(duration: timedelta) -> str:
    """Its two largest units: `45s`, `3m20s`, `2d4h`."""
    return "".join(re.findall(r"\d+\D", format_duration(max(duration, timedelta())))[:2])


def relative(instant: datetime | None, now: datetime) -> str:
    if not instant:
        return ""
    return f"in {roughly(instant - now)}" if instant > now else f"{roughly(now - instant)} ago"


def exact(instant: datetime | None, now: datetime) -> str:
    return f"{format_instant(instant)} ({relative(instant, now)})" if instant else ""


def elapsed(start: datetime | None, end: datetime | None, now: datetime) -> str:
    return roughly((end or now) - start) if start else ""


def slot_time(slot: datetime, zone: str, now: datetime) -> str:
    return f"{format_slot(slot, zone)} ({relative(slot, now)})"
