"""The forms that a column of text may have, each as a pattern that every one of its values must match.

They are stricter than the patterns of the DDL: only real days and integers of 64 bits match.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from runcue.catalog import value_patterns
from runcue.catalog.value_patterns import TIME


class NumberMarks(NamedTuple):
    decimal: str
    thousands: str


def integer(type: str) -> str:
    """The whole numbers that the type holds, without its lowest."""
    limit = str(2 ** (value_patterns.INTEGER_BITS[type] - 1) - 1)
    # As long as the limit: the same up to some place, lower there, and anything afterwards.
    below = [
        f"{limit[:i]}[{0 if i else 1}-{int(digit) - 1}][0-9]{{{len(limit) - i - 1}}}"
        for i, digit in enumerate(limit)
        if int(digit) > (0 if i else 1)
    ]
    return f"{value_patterns.whole_number(most_digits=len(limit) - 1)}|-?(?:{'|'.join([*below, limit])})"


_YEAR = "(?:[1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])"
_BY_FOUR = "(?:0[48]|[2468][048]|[13579][26])"
_LEAP_YEAR = f"(?:[0-9]{{2}}{_BY_FOUR}|{_BY_FOUR}00)"


def _real_days(layout: str, zero: str = "0?", month: Callable[[int], str] | None = None) -> str:
    """`layout` has {y}, {m} and {d}. `zero` is the pattern for the leading zero of a number below 10."""

    def days(years: str, months: Iterable[int], day: str) -> str:
        names = (month(n) if month else f"{zero}{n}" if n < 10 else str(n) for n in months)
        return layout.format(y=years, m=f"(?:{'|'.join(names)})", d=f"(?:{day})")

    cases = (
        days(_YEAR, range(1, 13), f"{zero}[1-9]|1[0-9]|2[0-8]"),
        days(_YEAR, (1, *range(3, 13)), "29|30"),
        days(_YEAR, (1, 3, 5, 7, 8, 10, 12), "31"),
        days(_LEAP_YEAR, (2,), "29"),
    )
    return f"(?:{'|'.join(cases)})"


def with_time(date: str) -> str:
    return f"{date}(?:{TIME})?"


BLANK = r"[ \t]*"
NULLS = ""
"""Matches no value, so only a column of nulls has this form."""
SHORT_INTEGER = value_patterns.whole_number(most_digits=15)
INTEGER = integer("bigint")
BOOLEAN = value_patterns.BOOLEAN
IP_ADDRESS = r"[0-9]{1,3}(?:\.[0-9]{3}){3}"
ISO_DATE = _real_days("{y}-{m}-{d}", zero="0")
NAMED_DATE = "(?:{}|{})".format(
    *(
        _real_days(layout, month=value_patterns.month_name)
        for layout in ("{d}[- ]{m}[- ]{y}", "{m} {d},? {y}")
    )
)
DATES = {
    "ymd": _real_days("{y}[-/]{m}[-/]{d}"),
    "dmy": _real_days("{d}[-./]{m}[-./]{y}"),
    "mdy": _real_days("{m}[-/]{d}[-./]{y}"),  # With dots, the day always comes first.
}
_THOUSANDS = ("", ",", ".", " ", "\u00a0", "\u202f", "'")
# For each decimal mark, the simplest form comes first.
NUMBERS = {
    NumberMarks(decimal, thousands): value_patterns.number(decimal, thousands)
    for thousands in _THOUSANDS
    for decimal in ".,"
    if decimal != thousands
}
GROUPED_INTEGERS = {thousands: value_patterns.whole_number(thousands) for thousands in _THOUSANDS}

# Each form, and the earlier form that implies it. A column that has the earlier one is not checked again.
IMPLIED_BY: dict[str, str] = {
    **dict.fromkeys((SHORT_INTEGER, BOOLEAN, IP_ADDRESS, ISO_DATE, NAMED_DATE, *DATES.values()), NULLS),
    **dict.fromkeys((INTEGER, *GROUPED_INTEGERS.values()), SHORT_INTEGER),
    **{
        form: NUMBERS[marks._replace(thousands="")] if marks.thousands else SHORT_INTEGER
        for marks, form in NUMBERS.items()
    },
    DATES["ymd"]: ISO_DATE,
    **{with_time(date): date for date in (ISO_DATE, NAMED_DATE, DATES["dmy"], DATES["mdy"])},
    with_time(DATES["ymd"]): with_time(ISO_DATE),
}


def of_type(type: str, decimal: str) -> str | None:
    """The form that a column must have to be read as a type that the user has chosen for it."""
    if type in value_patterns.INTEGER_BITS:
        return integer(type)
    if type.startswith("decimal"):
        return value_patterns.fixed_point(type, decimal)
    return NUMBERS[NumberMarks(decimal, "")] if type == "double" else None
