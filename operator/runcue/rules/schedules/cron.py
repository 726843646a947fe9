"""Cron expressions, read into the wall-clock times that they name. Zones come later, in schedule.py.

A wall-clock time is a whole number of seconds since 1970-01-01 00:00 on that clock.
"""

import re
from bisect import bisect_left
from calendar import monthrange
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from runcue.rules.schedules import cron_fields as fields
from runcue.rules.schedules.cron_days import DayOfMonth, DayOfWeek, DayRule, days_in_month

DAY_SECONDS = 86_400
SHORTHANDS = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}

_EPOCH_DAY = date(1970, 1, 1).toordinal()
_WHOLE_CALENDAR_CYCLE = range(2001, 2029)
_COMMON_YEAR = 2001


@dataclass(frozen=True)
class Cron:
    times: tuple[int, ...]  # seconds after midnight, in order
    days: frozenset[DayRule]  # empty for every day
    months: frozenset[int]
    years: frozenset[int] | None  # None for every year
    every_hour: bool
    note: str | None

    def matches(self, start: int, end: int) -> Iterator[tuple[int, Sequence[int]]]:
        """The wall-clock times in [start, end), a day at once: its midnight, and the seconds after it."""
        first, last = (date.fromordinal(_EPOCH_DAY + wall // DAY_SECONDS) for wall in (start, end))
        for index in range(first.year * 12 + first.month - 1, last.year * 12 + last.month):
            year, month = index // 12, index % 12 + 1
            if month not in self.months or (self.years is not None and year not in self.years):
                continue
            eve = date(year, month, 1).toordinal() - _EPOCH_DAY - 1
            for day in days_in_month(self.days, year, month):
                midnight = (eve + day) * DAY_SECONDS
                low, high = (bisect_left(self.times, edge - midnight) for edge in (start, end))
                if low < high:
                    yield midnight, self.times[low:high]


def parse_cron(text: str) -> Cron:
    """Reads five fields as a CronJob does, or `cron(...)` as Glue does. Raises ValueError with advice."""
    glue = re.fullmatch(r"CRON\s*\((.*)\)", text.upper(), re.DOTALL)
    if not glue and text.lower().startswith("cron"):
        raise ValueError("Glue's form needs both brackets, as in cron(0 12 ? * MON-FRI *)")
    cron = _parse_glue(glue[1].split()) if glue else _parse_five_fields(text.upper().split())
    years = cron.years or _WHOLE_CALENDAR_CYCLE
    if not any(days_in_month(cron.days, year, month) for year in years for month in cron.months):
        raise ValueError(f"{text!r} never fires: none of its months has such a day; change the day or month")
    return cron


def _parse_five_fields(words: list[str]) -> Cron:
    if len(words) == 6:
        raise ValueError(
            f"six fields are ambiguous: write cron({' '.join(words)}) if this is Glue's form, "
            "or leave out the seconds"
        )
    if len(words) != 5:
        raise ValueError(
            f"a schedule has five fields (minute, hour, day, month, weekday), not {len(words)}: "
            'write it like "0 2 * * *", "@daily", "@every 30s" or "cron(0 2 * * ? *)"'
        )
    minute, hour, day, month, weekday = words
    minutes, hours, months = (
        fields.MINUTE.values(minute),
        fields.HOUR.values(hour),
        fields.MONTH.values(month),
    )
    by_date: set[DayRule] = {DayOfMonth(number) for number in fields.DAY.values(day)}
    by_weekday: set[DayRule] = {DayOfWeek(number) for number in fields.WEEKDAY.values(weekday)}
    # A day field that is open leaves the choice to the other; two that are restricted add up.
    days = (set() if _is_open(day) else by_date) | (set() if _is_open(weekday) else by_weekday)
    note = _step_note(minute, hour) or _short_month_note(day, months)
    if not _is_open(day) and not _is_open(weekday):
        note = note or "Both the day of the month and the day of the week are set, so it fires on either."
    return Cron(_times(hours, minutes), frozenset(days), months, None, len(hours) == 24, note)


def _is_open(field: str) -> bool:
    """To a CronJob `*/1` is still a star, and `*/2` and `1-31` are not."""
    return any(re.fullmatch(r"[*?](/0*1)?", item) for item in field.split(","))


def _parse_glue(words: list[str]) -> Cron:
    if len(words) != 6:
        raise ValueError(
            f"cron(...) has six fields (minute, hour, day, month, weekday, year), not {len(words)}: "
            "write it like cron(0 12 ? * MON-FRI *)"
        )
    # Glue reads `/5` as `*/5`.
    minute, hour, day, month, weekday, year = (f"*{w}" if w.startswith("/") else w for w in words)
    if (day == "?") == (weekday == "?") or "".join(words).count("?") > 1:
        raise ValueError(
            "cron(...) needs exactly one ?, as the day of the month or the day of the week: "
            "write it like cron(0 8 1 * ? *) or cron(0 8 ? * MON *)"
        )
    minutes, hours = fields.GLUE_MINUTE.values(minute), fields.GLUE_HOUR.values(hour)
    field, read = (weekday, fields.glue_days_of_week) if day == "?" else (day, fields.glue_days_of_month)
    days = [] if field == "*" else [rule for item in fields.split_list(field) for rule in read(item)]
    months = fields.GLUE_MONTH.values(month)
    years = None if year == "*" else fields.GLUE_YEAR.values(year)
    note = _step_note(minute, hour) or _short_month_note(day, months) or _rare_day_note(days)
    return Cron(_times(hours, minutes), frozenset(days), months, years, len(hours) == 24, note)


def _times(hours: frozenset[int], minutes: frozenset[int]) -> tuple[int, ...]:
    return tuple(sorted(hour * 3600 + minute * 60 for hour in hours for minute in minutes))


def _step_note(minute: str, hour: str) -> str | None:
    for text, cycle, name, unit in ((minute, 60, "hour", "m"), (hour, 24, "day", "h")):
        step = re.fullmatch(r"[*0]/(\d+)", text)
        if step and cycle % int(step[1]):
            return f"{text} starts again each {name}; for equal gaps write @every {step[1]}{unit}."
    return None


def _short_month_note(day: str, months: frozenset[int]) -> str | None:
    named = [int(number) for number in re.findall(r"(?:^|,)0*(29|30|31)W?(?=,|$)", day)]
    latest = max(named, default=0)
    if all(monthrange(_COMMON_YEAR, month)[1] >= latest for month in months):
        return None
    skipped = {29: "29th skips February outside leap years", 30: "30th skips February"}
    return (
        f"The {skipped.get(latest, '31st skips short months')}; "
        "for the last day of a month use L, as in cron(0 0 L * ? *)."
    )


def _rare_day_note(days: list[DayRule]) -> str | None:
    if any(isinstance(rule, DayOfWeek) and rule.nth == 5 for rule in days):
        return "#5 skips months that have only four such days; for the last one use L, as in 6L."
    if any(isinstance(rule, DayOfMonth) and rule.number <= -28 for rule in days):
        return "Counting back that far from L skips short months."
    return None
