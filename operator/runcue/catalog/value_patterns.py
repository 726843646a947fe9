"""How numbers, dates and missing values are spelt in text files.

A crawl types a column by these patterns and the DDL checks each value against them, so they keep to what
Python, RE2 and Java read alike.
"""

import re
from collections.abc import Iterable

from runcue.catalog.hive_types import exact_digits

MISSING = ("", "NULL", "null", "\\N", "NA", "N/A", "n/a", "NaN", "#N/A", "#DIV/0!", "#VALUE!", "#REF!")
# What Hive and Spark call the folder of rows whose partition key is null.
NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"

BOOLEAN = "(?i:true|false)"
UTC_SUFFIX = "(?:Z| UTC|[+]00(?::?00)?)"
TIME = f"[T ](?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:[.][0-9]{{1,6}})?{UTC_SUFFIX}?)?"
ISO_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

_YEAR_LAST = "([0-9]{1,2})[-./]([0-9]{1,2})[-./]([0-9]{4})"
# By the order of a date's parts: its pattern, and which of the groups are the year, month and day.
DATE_ORDERS = {
    "ymd": ("([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})", (1, 2, 3)),
    "dmy": (_YEAR_LAST, (3, 2, 1)),
    "mdy": (_YEAR_LAST, (3, 1, 2)),
}

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
# 13 Jan 2027, 13-Jan-2027 and January 13, 2027. The groups are as in DATE_ORDERS.
NAMED_DATES = (
    ("([0-9]{1,2})[- ]([A-Za-z]{3,9})[- ]([0-9]{4})", (3, 2, 1)),
    ("([A-Za-z]{3,9}) ([0-9]{1,2}),? ([0-9]{4})", (3, 1, 2)),
)
INTEGER_BITS = {"tinyint": 8, "smallint": 16, "int": 32, "bigint": 64}


def one_of(texts: Iterable[str]) -> str:
    """A pattern for just these texts."""
    return "|".join(re.sub(r"[][\\.^$*+?(){}|]", r"\\\g<0>", text) for text in texts)


def month_name(month: int) -> str:
    name = MONTHS[month - 1]
    return f"(?i:{name[:3]}|{name})"


def fixed_point(type: str, decimal: str) -> str:
    """The numbers that a type such as decimal(9,2) holds without rounding."""
    whole, scale = exact_digits(type) or (0, 0)
    digits = whole_number(most_digits=whole) if whole else "-?0"
    return f"(?:{digits}|(?:{digits}|-?)[{decimal}][0-9]{{1,{scale}}})" if scale else digits


def whole_number(thousands: str = "", most_digits: int = 19) -> str:
    """With a leading zero or plus it is a code, not a number."""
    grouped = f"|[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{3}}){{1,4}}" if thousands else ""
    return f"-?(?:0|[1-9][0-9]{{0,{most_digits - 1}}}{grouped})"


def number(decimal: str = ".", thousands: str = "") -> str:
    """A double keeps 15 digits. 12E3 is more often a code than a number, so it needs a sign or a point."""
    whole = whole_number(thousands, most_digits=15)
    return f"(?:(?:{whole}|-?)[{decimal}][0-9]+(?:[eE][-+]?[0-9]{{1,2}})?|{whole}(?:[eE][-+][0-9]{{1,3}})?)"
