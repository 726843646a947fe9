"""Times as a person on call reads them."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from runcue.api.times import format_duration, format_instant
from runcue.api.trigger import Trigger
from runcue.rules.schedules.zones import zone_names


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


def slot_time(trigger: Trigger, slot: datetime | None, now: datetime) -> str:
    """In the trigger's zone, where it can be checked against the schedule."""
    if not slot or trigger.spec.time_zone == "UTC" or trigger.spec.time_zone not in zone_names():
        return exact(slot, now)
    return f"{slot.astimezone(ZoneInfo(trigger.spec.time_zone)).isoformat()} ({relative(slot, now)})"
