"""Which days of a month a cron expression names: the part of a schedule that croniter works out.

croniter sees one checked day rule and one month at a time, without a zone. That keeps clear of
where it differs from a CronJob and from Glue (`9-9`, `31W` in February, `L-2`, years past 2099).
"""

from calendar import monthrange
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import takewhile

from croniter import croniter

# The calendar repeats every 28 years, so these hold a month of each first weekday and length.
_SAMPLE_MONTHS = {
    monthrange(year, month): (year, month) for year in range(2001, 2029) for month in range(1, 13)
}


@dataclass(frozen=True)
class DayOfMonth:
    """`15` and `15W`. Zero and below count from the end: `L` is 0 and `L-2` is -2."""

    number: int
    nearest_weekday: bool = False

    def expression(self, month_length: int) -> str | None:
        day = self.number if self.number > 0 else month_length + self.number
        if not 1 <= day <= month_length:
            return None
        return f"0 0 {day}{'W' if self.nearest_weekday else ''} * *"


@dataclass(frozen=True)
class DayOfWeek:
    """Every such weekday (0 is Sunday), or the month's `nth` one, where -1 is the last."""

    number: int
    nth: int | None = None

    def expression(self, month_length: int) -> str | None:
        if self.nth is None:
            return f"0 0 * * {self.number}"
        return f"0 0 * * L{self.number}" if self.nth == -1 else f"0 0 * * {self.number}#{self.nth}"


DayRule = DayOfMonth | DayOfWeek


def days_in_month(rules: frozenset[DayRule], year: int, month: int) -> tuple[int, ...]:
    """The days that meet any of the rules, in order. Without rules, every day."""
    return _days_of_shape(rules, *monthrange(year, month))


@lru_cache(maxsize=8192)
def _days_of_shape(rules: frozenset[DayRule], first_weekday: int, length: int) -> tuple[int, ...]:
    if not rules:
        return tuple(range(1, length + 1))
    expressions = filter(None, (rule.expression(length) for rule in rules))
    return tuple(sorted({day for each in expressions for day in _ask_croniter(each, first_weekday, length)}))


@lru_cache(maxsize=4096)
def _ask_croniter(expression: str, first_weekday: int, length: int) -> tuple[int, ...]:
    first = datetime(*_SAMPLE_MONTHS[first_weekday, length], 1)  # noqa: DTZ001
    end = first + timedelta(days=length)
    midnights = croniter(expression, first - timedelta(hours=1)).all_next(datetime)
    return tuple(midnight.day for midnight in takewhile(end.__gt__, midnights))
