"""The types of values that are written as text: the cells of a CSV file, and the names of folders."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from runcue.catalog import value_patterns
from runcue.catalog.hive_types import VOID


class Marks(NamedTuple):
    decimal: str
    thousands: str


# For each decimal mark, the simplest reading comes first.
_MARKS = [
    Marks(decimal, thousands)
    for thousands in ("", ",", ".", " ", "\u00a0", "\u202f", "'")
    for decimal in ".,"
    if decimal != thousands
]
_NUMERAL = re.compile("[-+]?[.,]?[0-9][-+0-9.,:/' \u00a0\u202feETZ]*")
_pattern = cache(re.compile)


def _all_match(pattern: str, values: Iterable[str]) -> bool:
    return all(map(_pattern(pattern).fullmatch, values))


def is_value(cell: str) -> bool:
    """Whether it looks like a number, a date or a truth value, which a column's name seldom does."""
    return bool(_NUMERAL.fullmatch(cell)) or cell.lower() in ("true", "false")


def partition_type(values: Iterable[str]) -> str:
    present = set(values) - {value_patterns.NULL_PARTITION, ""}
    if present and _are_integers(present):
        return "bigint"
    return "date" if present and _are_iso_dates(present, "") else "string"


def column_types(columns: Sequence[set[str]], delimiter: str) -> tuple[list[str], dict[str, str]]:
    """Each column's type, and the options that say how the file spells numbers and dates."""
    values = [{cell.strip(" ") for cell in cells}.difference(value_patterns.MISSING) for cells in columns]
    types = [_plain_type(column) for column in values]
    untyped = {i: values[i] for i, type in enumerate(types) if type == "string"}
    numbers, marks = _numbers(untyped, delimiter)
    dates, order = _dates({i: column for i, column in untyped.items() if i not in numbers})
    return [numbers.get(i) or dates.get(i) or type for i, type in enumerate(types)], marks | order


def _plain_type(values: set[str]) -> str:
    if not values:
        return VOID
    if _are_integers(values):
        return "bigint"
    if _all_match(value_patterns.BOOLEAN, values):
        return "boolean"
    if _are_iso_dates(values, ""):
        return "date"
    return "timestamp" if _are_iso_dates(values, f"(?:{value_patterns.TIME})?") else "string"


def _are_integers(values: set[str]) -> bool:
    return _all_match(value_patterns.whole_number(), values) and all(
        abs(int(value)) < 2**63 for value in values if len(value) > 18
    )


def _are_iso_dates(values: set[str], then: str) -> bool:
    return _all_match(value_patterns.ISO_DATE + then, values) and _are_days({v[:10] for v in values}, "ymd")


def _are_days(values: set[str], order: str) -> bool:
    pattern, groups = value_patterns.DATE_ORDERS[order]
    try:
        return all(
            (found := _pattern(pattern).match(value)) and date(*(int(found[group]) for group in groups))
            for value in values
        )
    except ValueError:
        return False


def _numbers(columns: dict[int, set[str]], delimiter: str) -> tuple[dict[int, str], dict[str, str]]:
    """1,234 can be read in two ways. It is a number only if something else in the file shows which."""
    readings = {
        i: [marks for marks in _MARKS if _all_match(value_patterns.number(*marks), values)]
        for i, values in columns.items()
    }
    shown = [
        fits[0].decimal
        for i, fits in readings.items()
        if len({marks.decimal for marks in fits}) == 1 and not _may_be_addresses(columns[i])
    ]
    # Where commas part the fields, a bare point is the decimal mark.
    if not shown and delimiter == "," and any(Marks(".", "") in fits for fits in readings.values()):
        shown = ["."]
    if not shown:
        return {}, {}
    decimal = max(".,", key=shown.count)
    if len(set(shown)) > 1:
        readings = {i: fits for i, fits in readings.items() if len({marks.decimal for marks in fits}) == 1}
    marks = max(
        (marks for marks in _MARKS if marks.decimal == decimal),
        key=lambda marks: sum(marks in fits for fits in readings.values()),
    )
    whole = value_patterns.whole_number(marks.thousands)
    types = {
        i: "bigint" if _all_match(whole, columns[i]) else "double"
        for i, fits in readings.items()
        if marks in fits and not _may_be_addresses(columns[i])
    }
    return types, {"decimal": decimal} | ({"thousands": marks.thousands} if marks.thousands else {})


def _may_be_addresses(values: set[str]) -> bool:
    return _all_match(r"[0-9]{1,3}(?:\.[0-9]{3}){3}", values)


def _dates(columns: dict[int, set[str]]) -> tuple[dict[int, str], dict[str, str]]:
    """01/02/2024 is a date only if another date in the file shows which part is the day."""
    readings = {i: _date_orders(values) for i, values in columns.items()}
    shown = {orders[0] for orders in readings.values() if len(orders) == 1}
    if len(shown) != 1:
        return {}, {}
    (order,) = shown
    pattern = value_patterns.DATE_ORDERS[order][0]
    types = {
        i: "date" if _all_match(pattern, columns[i]) else "timestamp"
        for i, orders in readings.items()
        if order in orders
    }
    return types, {"date_order": order}


def _date_orders(values: set[str]) -> list[str]:
    orders = [
        order
        for order, (pattern, _) in value_patterns.DATE_ORDERS.items()
        if _all_match(f"{pattern}(?:{value_patterns.TIME})?", values) and _are_days(values, order)
    ]
    # With dots, the day always comes first.
    return [order for order in orders if order != "mdy" or not any("." in value[:3] for value in values)]
