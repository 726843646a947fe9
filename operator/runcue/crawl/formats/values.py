"""The types of values that are written as text: the cells of a CSV file, and the names of folders."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache

import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from runcue.api.csv_settings import CsvSettings
from runcue.catalog import value_patterns
from runcue.catalog.hive_types import VOID
from runcue.crawl.formats import value_forms as forms
from runcue.crawl.formats.file import UnreadableDataError
from runcue.crawl.formats.folder_keys import repeats
from runcue.crawl.formats.value_forms import NumberMarks

_NUMERAL = re.compile("[-+]?[.,]?[0-9][-+0-9.,:/' \u00a0\u202feETZ]*")
_NO_VALUE = {*map(str.lower, value_patterns.MISSING), "none", "nil", "unknown", "n.a.", "missing"}
_TRIAL_VALUES = 16
# Arrow compiles a pattern anew for each call, which only a long column repays.
_CELLS_WORTH_ARROW = 500
_compiled = cache(re.compile)


def all_match(form: str, values: Iterable[str]) -> bool:
    return all(map(_compiled(form).fullmatch, values))


def is_value(cell: str) -> bool:
    """Whether the cell looks like a number, a date or a truth value. A column's name seldom does."""
    if _NUMERAL.fullmatch(cell) or cell.lower() in ("true", "false"):
        return True
    return cell[-1:].isdigit() and all_match(forms.with_time(forms.NAMED_DATE), [cell])


def is_date(cell: str) -> bool:
    return len(cell) > 7 and any(
        all_match(date, [cell]) for date in (*forms.DATES.values(), forms.NAMED_DATE)
    )


def is_missing(cell: str) -> bool:
    """Whether the cell looks like a stand-in for a value, such as a dash or N/A."""
    return cell.lower() in _NO_VALUE or not any(map(str.isalnum, cell))


def is_label(cell: str) -> bool:
    return cell in ("#", "%") or not (is_missing(cell) or is_value(cell))


def partition_type(values: Iterable[str], chosen: str | None = None) -> str:
    """Raises UnreadableDataError if a value does not fit the type that the user has chosen."""
    present = set(values) - {value_patterns.NULL_PARTITION, ""}
    if chosen:
        plain = {"boolean": forms.BOOLEAN, "date": forms.ISO_DATE, "timestamp": forms.ISO_DATE}
        form = plain.get(chosen) or forms.of_type(chosen, ".")
        # The DDL casts a folder's value, so month=05 can be a number.
        if form and (unfit := [value for value in present if not all_match(f"0*(?:{form})", [value])]):
            raise UnreadableDataError(f"its partition {min(unfit)!r} does not fit {chosen} in columnTypes")
        return chosen
    if present and all_match(forms.INTEGER, present):
        return "bigint"
    return "date" if present and all_match(forms.ISO_DATE, present) else "string"


@cache
def _or_null(form: str, null_values: tuple[str, ...]) -> str:
    nulls = value_patterns.one_of((*value_patterns.MISSING, *null_values))
    return form if form == forms.BLANK else f" *(?:{form}|{nulls}) *"


class ColumnProfile:
    """The forms that all of a column's values have so far. Its size does not grow with the file."""

    def __init__(self, csv: CsvSettings, chosen_type: str = "", folder_value: str | None = None) -> None:
        self.chosen_type = chosen_type
        self.repeats_folder = folder_value is not None
        self._folder_value = folder_value or ""
        self._null_values = csv.null_values
        chosen = filter(None, (forms.of_type(chosen_type, mark) for mark in ".,"))
        self._forms = dict.fromkeys((forms.BLANK, forms.NULLS, *forms.IMPLIED_BY, *chosen))

    def has(self, form: str | None) -> bool:
        return form in self._forms

    @property
    def is_typed(self) -> bool:
        return bool(self._forms) and not self.has(forms.NULLS)

    def add(self, cells: Collection[str]) -> None:
        self._narrow(lambda pattern: all_match(pattern, cells))
        self.repeats_folder = self.repeats_folder and repeats(self._folder_value, map(str.strip, cells))

    def add_array(self, cells: pa.ChunkedArray) -> None:
        """As `add`, for many cells. A few of them rule out most forms, and Arrow checks the rest."""
        if len(cells) < _CELLS_WORTH_ARROW:
            self.add(cells.unique().to_pylist())
            return
        self.add(cells[:_TRIAL_VALUES].to_pylist())

        def matches(pattern: str) -> bool:
            return bool(compute.all(compute.match_substring_regex(cells, f"^(?:{pattern})$"), min_count=0))

        self._narrow(matches)
        if self.repeats_folder:
            self.add(cells.unique()[:_TRIAL_VALUES].to_pylist())

    def _narrow(self, matches: Callable[[str], bool]) -> None:
        kept: dict[str, None] = {}
        for form in self._forms:
            if forms.IMPLIED_BY.get(form) in kept or matches(_or_null(form, self._null_values)):
                kept[form] = None
        self._forms = kept


def column_types(
    columns: Sequence[ColumnProfile], delimiter: str, csv: CsvSettings
) -> tuple[list[str], dict[str, object]]:
    """Each column's type, and the options that say how the file spells numbers and dates."""
    types = [_plain_type(column) for column in columns]
    untyped = {i: columns[i] for i, type in enumerate(types) if type == "string"}
    numbers, marks = _numbers(untyped, delimiter, csv.decimal)
    dates, order = _dates({i: column for i, column in untyped.items() if i not in numbers}, csv.date_order)
    types = [numbers.get(i) or dates.get(i) or type for i, type in enumerate(types)]
    decimal = marks.get("decimal") or csv.decimal or "."
    for i, column in enumerate(columns):
        if types[i] != VOID and column.has(forms.of_type(column.chosen_type, decimal)):
            types[i] = column.chosen_type
            marks |= {} if column.has(forms.INTEGER) else {"decimal": decimal}
    named = any(c.is_typed and c.has(forms.with_time(forms.NAMED_DATE)) for c in columns)
    return types, {**marks, **order, "month_names": named}


def _plain_type(column: ColumnProfile) -> str:
    """The type of a column that can be read in only one way."""
    types = {
        forms.NULLS: VOID,
        forms.INTEGER: "bigint",
        forms.BOOLEAN: "boolean",
        **dict.fromkeys((forms.ISO_DATE, forms.NAMED_DATE), "date"),
        **dict.fromkeys(map(forms.with_time, (forms.ISO_DATE, forms.NAMED_DATE)), "timestamp"),
    }
    return next((type for form, type in types.items() if column.has(form)), "string")


def _numbers(
    columns: dict[int, ColumnProfile], delimiter: str, chosen: str | None
) -> tuple[dict[int, str], dict[str, str]]:
    """1,234 can be read in two ways. It is a number only if the user or another value shows which."""
    readings = {
        i: [m for m, form in forms.NUMBERS.items() if column.has(form) and chosen in (None, m.decimal)]
        for i, column in columns.items()
        if not column.has(forms.IP_ADDRESS)
    }
    clear = {i: fits for i, fits in readings.items() if len({marks.decimal for marks in fits}) == 1}
    shown = [fits[0].decimal for fits in clear.values()]
    # Where commas separate the fields, a bare point is the decimal mark.
    if not shown and delimiter == "," and any(NumberMarks(".", "") in fits for fits in readings.values()):
        shown = ["."]
    if not shown:
        return {}, {}
    decimal = max(".,", key=shown.count)
    if len(set(shown)) > 1:
        readings = clear
    marks = max(
        (marks for marks in forms.NUMBERS if marks.decimal == decimal),
        key=lambda marks: sum(marks in fits for fits in readings.values()),
    )
    types = {
        i: "bigint" if columns[i].has(forms.GROUPED_INTEGERS[marks.thousands]) else "double"
        for i, fits in readings.items()
        if marks in fits
    }
    return types, {"decimal": decimal} | ({"thousands": marks.thousands} if marks.thousands else {})


def _dates(columns: dict[int, ColumnProfile], chosen: str | None) -> tuple[dict[int, str], dict[str, str]]:
    """01/02/2024 is a date only if the user or another date shows which part is the day."""
    readings = {
        i: [order for order, date in forms.DATES.items() if column.has(forms.with_time(date))]
        for i, column in columns.items()
    }
    shown = {orders[0] for orders in readings.values() if len(orders) == 1}
    if chosen and any(chosen in orders for orders in readings.values()):
        shown = {chosen}
    if len(shown) != 1:
        return {}, {}
    (order,) = shown
    types = {
        i: "date" if columns[i].has(forms.DATES[order]) else "timestamp"
        for i, orders in readings.items()
        if order in orders
    }
    return types, {"date_order": order}
