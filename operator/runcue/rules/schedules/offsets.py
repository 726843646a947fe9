"""Calendar arithmetic in a time zone. Nothing here assumes that a day has 24 hours."""

import calendar
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from runcue.api.slots import Period
from runcue.api.times import parse_offset


def shifted(instant: datetime, offset: str | None, zone: ZoneInfo) -> datetime:
    """Months and days move the wall clock, and the other units are real time. The result is in UTC."""
    months, days, rest = parse_offset(offset or "0s")
    local = instant.astimezone(zone)
    if months or days:  # setting a wall time forgets which of two repeated hours it was
        day = _months_later(local.date(), months) + timedelta(days=days)
        local = datetime.combine(day, local.time().replace(fold=0), zone)
    return local.astimezone(UTC) + rest


def _months_later(day: date, months: int) -> date:
    """A day that the month lacks becomes its last: a month before 31 March is the end of February."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def period_around(instant: datetime, period: Period, zone: ZoneInfo) -> tuple[datetime, datetime]:
    """The start of the calendar period that holds `instant`, and the start of the next one."""
    local = instant.astimezone(zone)
    if period == Period.HOUR:
        start = local.replace(minute=0, second=0, microsecond=0).astimezone(UTC)
        return start, start + timedelta(hours=1)
    first = local.date()
    if period == Period.MONTH:
        first = first.replace(day=1)
        following = _months_later(first, 1)
    elif period == Period.WEEK:
        first -= timedelta(days=first.weekday())
        following = first + timedelta(days=7)
    else:
        following = first + timedelta(days=1)
    return _midnight(first, zone), _midnight(following, zone)


def _midnight(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(), zone).astimezone(UTC)
