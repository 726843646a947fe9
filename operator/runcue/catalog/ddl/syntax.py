"""What differs between the engines' SQL. Every name and value from a Table goes through here."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from runcue.api.table import TableSpec
from runcue.catalog.hive_types import Array, HiveType, Map, Struct
from runcue.catalog.value_patterns import one_of
from runcue.text import printable


class Unsupported(Exception):
    """The engine can't read the table. The text says why, after "can't read it:"."""


def comment(text: str) -> str:
    # It is kept to one line, and ends in a full stop because Spark would continue it after a backslash.
    return f"-- {printable(' '.join(text.split()))}."


def indented(items: Iterable[str]) -> str:
    return ",\n".join("  " + item for item in items)


class Syntax:
    """Standard SQL."""

    scalars: ClassVar[Mapping[str, str]] = {"string": "VARCHAR"}
    array = "ARRAY({})"
    map = "MAP({}, {})"
    struct = "ROW({})"
    field = "{} {}"
    microseconds = "TIMESTAMP"
    brackets = "[{}]"
    finds = "regexp_like"
    group_mark = "$"
    hex = "to_hex"
    format = "format"
    divide = "/"

    def name(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def text(self, text: str) -> str:
        return "'" + text.replace("'", "''") + "'"

    def table(self, spec: TableSpec, suffix: str = "") -> str:
        return f"{self.name(spec.database)}.{self.name(spec.name + suffix)}"

    def create_schema(self, spec: TableSpec) -> str:
        return f"CREATE SCHEMA IF NOT EXISTS {self.name(spec.database)};"

    def create_view(self, spec: TableSpec, query: str) -> str:
        return f"CREATE OR REPLACE VIEW {self.table(spec)} AS\n{query};"

    def select(self, columns: Mapping[str, str], source: str, conditions: Iterable[str] = ()) -> str:
        """`columns` has each name's expression."""
        named = {self.name(name): value for name, value in columns.items()}
        outputs = indented(name if name == value else f"{value} AS {name}" for name, value in named.items())
        where = "\n  AND ".join(conditions)
        return f"SELECT\n{outputs}\nFROM {source}" + (f"\nWHERE {where}" if where else "")

    def type(self, type: HiveType) -> str:
        match type:
            case Array(element):
                return self.array.format(self.type(element))
            case Map(key, value):
                return self.map.format(self.type(key), self.type(value))
            case Struct(fields):
                inside = (self.field.format(self.name(name), self.type(inner)) for name, inner in fields)
                return self.struct.format(", ".join(inside))
        return self.scalars.get(type, type.upper())

    def matches(self, value: str, pattern: str) -> str:
        return f"{self.finds}({value}, {self.text(f'^(?:{pattern})$')})"

    def extract(self, value: str, pattern: str) -> str:
        return f"regexp_extract({value}, {self.text(pattern)}, 1)"

    def replace(self, value: str, old: str, new: str) -> str:
        return f"replace({value}, {self.text(old)}, {self.text(new)})"

    def substitute(self, value: str, pattern: str, new: str = "") -> str:
        return f"regexp_replace({value}, {self.text(pattern)}, {self.text(new)})"

    def url_decode(self, value: str) -> str:
        # Folders' names keep a plus as it is, and people write a bare percent sign.
        return f"url_decode({self.replace(self.substitute(value, '%(?![0-9A-Fa-f]{2})', '%25'), '+', '%2B')})"


def literally(text: str) -> str:
    """A regular expression for just this text, in RE2 and in Java."""
    return one_of([text])
