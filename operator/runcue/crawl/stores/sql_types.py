"""The Hive type that holds every value of a SQL type."""

from typing import Any

from sqlalchemy import types
from sqlalchemy.dialects import mysql, postgresql

from runcue.api.table import Format
from runcue.catalog.hive_types import decimal

# The first row that matches counts. It gives the Hive type if signed, and if unsigned, as MySQL allows.
_INTEGERS = (
    (mysql.TINYINT, "tinyint", "smallint"),
    (types.SmallInteger, "smallint", "int"),
    (types.BigInteger, "bigint", "decimal(20,0)"),
    (types.Integer, "int", "bigint"),
)
_PLAIN: tuple[tuple[Any, str], ...] = (
    (types.Boolean, "boolean"),
    (types.DateTime, "timestamp"),
    (types.Date, "date"),
    (mysql.YEAR, "smallint"),
    ((types.LargeBinary, types.BINARY, types.VARBINARY), "binary"),
    ((mysql.TINYBLOB, mysql.MEDIUMBLOB, mysql.LONGBLOB, mysql.BIT), "binary"),
    (postgresql.HSTORE, "map<string,string>"),
)


def hive_type(sql_type: types.TypeEngine[Any], format: Format) -> str:
    if isinstance(sql_type, postgresql.DOMAIN):
        return hive_type(sql_type.data_type, format)
    if isinstance(sql_type, types.ARRAY):
        return f"array<{hive_type(sql_type.item_type, format)}>"
    if isinstance(sql_type, types.Float):
        is_single = isinstance(sql_type, (types.REAL, mysql.FLOAT)) and format is not Format.SQLITE
        return "float" if is_single else "double"
    if isinstance(sql_type, types.Numeric):
        return _numeric(sql_type.precision, sql_type.scale or 0, format)
    for kind, signed, unsigned in _INTEGERS:
        if isinstance(sql_type, kind):
            if format is Format.SQLITE:  # whatever it is declared as, it holds 64 bits
                return "bigint"
            return unsigned if getattr(sql_type, "unsigned", False) else signed
    return next((name for kinds, name in _PLAIN if isinstance(sql_type, kinds)), "string")


def _numeric(precision: int | None, scale: int, format: Format) -> str:
    """Only text holds every number of any length. SQLite itself keeps a fraction as a double."""
    exact = "string" if precision is None else decimal(precision, scale)
    return "double" if exact == "string" and format is Format.SQLITE else exact


def is_number_as_text(sql_type: types.TypeEngine[Any], format: Format) -> bool:
    if isinstance(sql_type, postgresql.DOMAIN):
        return is_number_as_text(sql_type.data_type, format)
    if isinstance(sql_type, types.ARRAY):
        return is_number_as_text(sql_type.item_type, format)
    return isinstance(sql_type, types.Numeric) and hive_type(sql_type, format) == "string"
