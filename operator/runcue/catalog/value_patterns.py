"""How numbers, dates and missing values are spelt in text files.

A crawl types a column by these patterns and the DDL checks each value against them, so they keep to what
Python, RE2 and Java read alike.
"""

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


def whole_number(thousands: str = "", most_digits: int = 19) -> str:
    """With a leading zero or plus it is a code, not a number."""
    grouped = f"|[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{3}}){{1,4}}" if thousands else ""
    return f"-?(?:0|[1-9][0-9]{{0,{most_digits - 1}}}{grouped})"


def number(decimal: str = ".", thousands: str = "") -> str:
    """A double keeps 15 digits. 12E3 is more often a code than a number, so it needs a sign or a point."""
    whole = whole_number(thousands, most_digits=15)
    return f"(?:(?:{whole}|-?)[{decimal}][0-9]+(?:[eE][-+]?[0-9]{{1,2}})?|{whole}(?:[eE][-+][0-9]{{1,3}})?)"
