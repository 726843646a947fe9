"""One field of a cron expression, in a CronJob's dialect or in Glue's, read into its values."""

import re
from dataclasses import dataclass, replace

from runcue.rules.schedules.cron_days import DayOfMonth, DayOfWeek, DayRule

_RANGE = re.compile(r"(?:(?P<star>[*?])|(?P<first>\w+)(?:-(?P<last>\w+))?)(?:/(?P<step>\d{1,9}))?", re.ASCII)
_GLUE_DAY_OF_MONTH = re.compile(r"L(?:-(?P<back>\d{1,9}))?W?|(?P<day>\d+)W", re.ASCII)
_GLUE_DAY_OF_WEEK = re.compile(r"(?P<day>\d+|[A-Z]{3})(?:L|#(?P<nth>\d{1,9}))", re.ASCII)


@dataclass(frozen=True)
class CronField:
    title: str
    lowest: int
    highest: int
    names: tuple[str, ...] = ()
    wraps: bool = False

    def values(self, text: str) -> frozenset[int]:
        """Reads a list of `5`, `5-9`, `5-9/2`, `5/2` (to the highest value) and `*/2`."""
        return frozenset(value for item in split_list(text) for value in self._range(item))

    def value(self, word: str) -> int:
        if word in self.names:
            return self.lowest + self.names.index(word)
        if word.isdecimal() and len(word) < 10 and self.lowest <= int(word) <= self.highest:
            return int(word)
        raise self.refusal(word)

    def refusal(self, item: str) -> ValueError:
        advice = f"use {self.lowest}-{self.highest}"
        if self.names:
            advice += f" or {self.names[0]}-{self.names[-1]}"
        if self is WEEKDAY and item == "7":
            advice += "; Sunday is 0"
        elif self is GLUE_WEEKDAY and item == "0":
            advice += "; inside cron(...) Sunday is 1"
        elif (self is DAY and _GLUE_DAY_OF_MONTH.fullmatch(item)) or (
            self is WEEKDAY and (item == "L" or _GLUE_DAY_OF_WEEK.fullmatch(item))
        ):
            advice = "L, W and # need Glue's form, as in cron(0 0 L * ? *), where Sunday is 1"
        elif not _RANGE.fullmatch(item):
            advice += ", as in *, 1,5 or 1-5, with /2 for a step"
        return ValueError(f"{item!r} is not a valid {self.title}: {advice}")

    def _range(self, item: str) -> list[int]:
        match = _RANGE.fullmatch(item)
        if not match:
            raise self.refusal(item)
        step = int(match["step"] or 1)
        if step == 0:
            raise ValueError(f"the {self.title} {item!r} has a step of 0: use 1 or more")
        if match["star"]:
            return list(range(self.lowest, self.highest + 1, step))
        first = self.value(match["first"])
        last = self.value(match["last"]) if match["last"] else self.highest if match["step"] else first
        if first <= last:
            return list(range(first, last + 1, step))
        if not self.wraps:
            raise ValueError(
                f"the {self.title} range {item!r} runs backwards: "
                f"write {last}-{first}, or {first}-{self.highest},{self.lowest}-{last}"
            )
        return [*range(first, self.highest + 1), *range(self.lowest, last + 1)][::step]


_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_WEEKDAYS = ("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT")

MINUTE = CronField("minute", 0, 59)
HOUR = CronField("hour", 0, 23)
DAY = CronField("day of the month", 1, 31)
MONTH = CronField("month", 1, 12, _MONTHS)
WEEKDAY = CronField("day of the week", 0, 6, _WEEKDAYS)

GLUE_MINUTE, GLUE_HOUR, GLUE_DAY, GLUE_MONTH = (replace(f, wraps=True) for f in (MINUTE, HOUR, DAY, MONTH))
GLUE_WEEKDAY = CronField("day of the week", 1, 7, _WEEKDAYS, wraps=True)
GLUE_YEAR = CronField("year", 1970, 2199)


def split_list(text: str) -> list[str]:
    # A CronJob passes over empty items; a field of nothing but commas is left to be refused.
    return [item for item in text.split(",") if item] or [text]


def glue_days_of_month(item: str) -> list[DayRule]:
    """Reads `L`, `L-2`, `LW`, `L-2W` and `15W` as well as plain days."""
    match = _GLUE_DAY_OF_MONTH.fullmatch(item)
    if not match:
        return [DayOfMonth(day) for day in GLUE_DAY.values(item)]
    if match["day"]:
        return [DayOfMonth(GLUE_DAY.value(match["day"]), nearest_weekday=True)]
    back = int(match["back"] or 0)
    if back > 30:
        raise ValueError(f"{item!r} is before the first of every month: use L-30 at most")
    return [DayOfMonth(-back, nearest_weekday=item.endswith("W"))]


def glue_days_of_week(item: str) -> list[DayRule]:
    """Reads `6L`, `3#2` and a lone `L` (the week's last day, Saturday) as well as plain days."""
    match = _GLUE_DAY_OF_WEEK.fullmatch(item)
    if not match:
        return [DayOfWeek(day - 1) for day in GLUE_WEEKDAY.values("SAT" if item == "L" else item)]
    if match["nth"] and not 1 <= int(match["nth"]) <= 5:
        raise ValueError(f"{item!r} names no week of a month: use #1 to #5, or {match['day']}L for the last")
    return [DayOfWeek(GLUE_WEEKDAY.value(match["day"]) - 1, nth=int(match["nth"] or -1))]
