"""Rows at the end of a CSV file that may not be data: totals, and notes such as "3 rows"."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from runcue.crawl.formats.header import Row
from runcue.crawl.formats.values import ColumnProfile, is_label, is_value

MAX_GUESSED_ROWS = 5
_TOTAL = re.compile(
    r"(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|gesamtsumme|gesamtergebnis|totale|totaal|total général"
    r"|suma|somme|summa|razem|celkem|итого|всего|合計|合计|总计):?",
    re.IGNORECASE,
)
_GROUPING = " '\u00a0\u202f"


def looks_like_footer(
    row: Row, columns: Sequence[ColumnProfile], rows_above: Callable[[], Iterable[Row]]
) -> bool:
    """`columns` describes the rows above this one. A product called Total is data, unless its sums add up."""
    filled = [(i, cell.strip()) for i, cell in enumerate(row) if cell.strip()]
    position, first = filled[0]
    is_total = bool(_TOTAL.fullmatch(first))
    is_note = len(filled) == 1 and len(columns) > 1 and is_label(first)
    if (is_total or is_note) and position < len(columns) and columns[position].is_typed:
        return True
    lacks_label = position > 0 and all(is_value(cell) for _, cell in filled)
    return (is_total or lacks_label) and _adds_up(dict(filled), rows_above(), lacks_label)


def _adds_up(totals: dict[int, str], rows: Iterable[Row], lacks_label: bool) -> bool:
    sums: dict[tuple[int, str], float] = defaultdict(float)
    terms: dict[tuple[int, str], int] = defaultdict(int)
    wanted = {
        (i, mark): total for i, cell in totals.items() for mark in ".," if (total := _number(cell, mark))
    }
    for row in rows if wanted else ():
        if lacks_label and not row[0].strip():
            return False  # Other rows start with an empty cell too.
        for i, mark in wanted:
            if i < len(row) and (number := _number(row[i], mark)):
                sums[i, mark] += number
                terms[i, mark] += 1
    return any(terms[key] > 1 and math.isclose(sums[key], wanted[key], abs_tol=0.005) for key in wanted)


def _number(cell: str, decimal: str) -> float:
    digits = cell.translate(dict.fromkeys(map(ord, _GROUPING + ".,".replace(decimal, ""))))
    with suppress(ValueError):
        return float(digits.replace(",", "."))
    return 0
