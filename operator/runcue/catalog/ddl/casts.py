"""SQL that turns text into a typed value, as strictly as the crawl judged its sample."""

from runcue.catalog import value_patterns
from runcue.catalog.ddl.syntax import Syntax, literally
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import HiveType


def typed(sql: Syntax, cell: str, type: HiveType, options: FileOptions) -> str:
    """A value that does not fit fails the query. A plain cast would round 1.5, or drop the zeros of 007."""
    value = f"trim({cell})"
    if type == "string":
        return f"nullif({value if options.spaced else cell}, '')"
    pattern, standard = _spelling(sql, value, type, options)
    # Not IN: DuckDB makes a join of each list, and runs out of memory on a wide table.
    is_missing = sql.matches(value, "|".join(map(literally, value_patterns.MISSING)))
    outcome = f"ELSE {value}"
    if pattern:
        refusal = sql.text(f"not a {type}: ")
        outcome = f"WHEN {sql.matches(value, pattern)} THEN {standard}\n    ELSE {refusal} || {value}"
    target = sql.microseconds if type == "timestamp" else sql.type(type)
    return f"CAST(CASE WHEN {is_missing} THEN NULL\n    {outcome} END AS {target})"


def _spelling(sql: Syntax, value: str, type: HiveType, options: FileOptions) -> tuple[str, str]:
    """The pattern that a value must have, and SQL that respells it as a cast expects."""
    if type in ("bigint", "double"):
        if options.thousands:
            value = sql.replace(value, options.thousands, "")
        if type == "bigint":
            return value_patterns.whole_number(options.thousands), value
        numbers = (
            f"{value_patterns.number(options.decimal, options.thousands)}|{value_patterns.whole_number()}"
        )
        return numbers, value if options.decimal == "." else sql.replace(value, options.decimal, ".")
    if type not in ("date", "timestamp"):
        return "", value
    day = value_patterns.ISO_DATE
    if options.date_order:
        pattern, groups = value_patterns.DATE_ORDERS[options.date_order]
        day = f"(?:{day}|{pattern})"
        value = sql.substitute(value, f"^{pattern}", "-".join(f"{sql.group_mark}{group}" for group in groups))
    if type == "date":
        return day, value
    without_zone = sql.substitute(value, f"{value_patterns.UTC_SUFFIX}$")
    return f"{day}(?:{value_patterns.TIME})?", sql.replace(without_zone, "T", " ")
