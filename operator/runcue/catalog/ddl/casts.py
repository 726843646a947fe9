"""SQL that turns text into a typed value, as strictly as the crawl judged the files."""

from runcue.catalog import value_patterns
from runcue.catalog.ddl.syntax import Syntax
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import HiveType, exact_digits


def typed(sql: Syntax, cell: str, type: HiveType, options: FileOptions) -> str:
    """A value that does not fit fails the query. A plain cast would round 1.5, or drop the zeros of 007."""
    value = f"trim({cell})"
    if type == "string":
        text = f"nullif({value if options.spaced else cell}, '')"
        is_null = sql.matches(value, value_patterns.one_of(options.null_values))
        return f"CASE WHEN {is_null} THEN NULL ELSE {text} END" if options.null_values else text
    pattern, standard = _spelling(sql, value, type, options)
    # Not IN: DuckDB makes a join of each list, and runs out of memory on a wide table.
    is_missing = sql.matches(value, value_patterns.one_of((*value_patterns.MISSING, *options.null_values)))
    outcome = f"ELSE {value}"
    if pattern:
        refusal = sql.text(f"not a {type}: ")
        outcome = f"WHEN {sql.matches(value, pattern)} THEN {standard}\n    ELSE {refusal} || {value}"
    target = sql.microseconds if type == "timestamp" else sql.type(type)
    return f"CAST(CASE WHEN {is_missing} THEN NULL\n    {outcome} END AS {target})"


def _spelling(sql: Syntax, value: str, type: HiveType, options: FileOptions) -> tuple[str, str]:
    """The pattern that a value must have, and SQL that respells it as a cast expects."""
    if type == "double" or exact_digits(str(type)):
        if options.thousands:
            value = sql.replace(value, options.thousands, "")
        whole = value_patterns.whole_number(options.thousands)
        if type in value_patterns.INTEGER_BITS:
            return whole, value
        fraction = (
            value_patterns.number(options.decimal, options.thousands)
            if type == "double"
            else value_patterns.fixed_point(str(type), options.decimal)
        )
        return f"{fraction}|{whole}", value if options.decimal == "." else sql.replace(
            value, options.decimal, "."
        )
    if type not in ("date", "timestamp"):
        return "", value
    layouts = [value_patterns.DATE_ORDERS[options.date_order]] if options.date_order else []
    layouts += value_patterns.NAMED_DATES if options.month_names else ()
    day = f"(?:{'|'.join([value_patterns.ISO_DATE, *(pattern for pattern, _ in layouts)])})"
    for pattern, groups in layouts:
        value = sql.substitute(value, f"^{pattern}", "-".join(f"{sql.group_mark}{group}" for group in groups))
    for month in range(1, 13) if options.month_names else ():
        value = sql.substitute(value, f"-{value_patterns.month_name(month)}-", f"-{month}-")
    if type == "date":
        return day, value
    without_zone = sql.substitute(value, f"{value_patterns.UTC_SUFFIX}$")
    return f"{day}(?:{value_patterns.TIME})?", sql.replace(without_zone, "T", " ")
