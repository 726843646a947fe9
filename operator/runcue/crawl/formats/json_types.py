"""The type that holds all the JSON values seen in one place, such as a column or a field of it."""

from collections import defaultdict
from typing import Any

import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute

from runcue.catalog.hive_types import VOID, Array, HiveType, Map, Struct
from runcue.crawl.formats.limits import check_nesting, check_width

# A nested object with more keys than this has data for keys, such as ids.
MAX_STRUCT_FIELDS = 200

_EXACT_IN_A_DOUBLE = 2**53
_ARROW_TYPES = {"bigint": pa.int64(), "double": pa.float64(), "boolean": pa.bool_(), VOID: pa.null()}


class RepeatedKey(list[Any]):
    """All the values that one object gives a key."""


class JsonProfile:
    """What has been seen in one place. Its size does not grow with the file."""

    def __init__(self, is_record: bool = False) -> None:
        self._is_record = is_record
        self._kinds: set[type] = set()
        self._largest_integer = 0
        self.fields: dict[str, JsonProfile] = {}
        self._inner: JsonProfile | None = None
        """An array's elements, or the values of an object that has too many keys for a struct."""

    def add(self, values: list[Any], depth: int = -1) -> None:
        check_nesting(depth)
        kinds = set(map(type, values))
        if RepeatedKey in kinds:
            self.add([v for each in values for v in (each if type(each) is RepeatedKey else [each])], depth)
            return
        self._kinds |= kinds - {type(None)}
        if int in kinds:
            integers = [value for value in values if type(value) is int]
            self._largest_integer = max(self._largest_integer, max(integers), -1 - min(integers))
        if self._kinds == {list}:
            self._inner = self._inner or JsonProfile()
            self._inner.add([element for elements in values if elements for element in elements], depth + 1)
        elif self._kinds == {dict}:
            self._add_objects([value for value in values if value], depth)

    def _add_objects(self, objects: list[dict[str, Any]], depth: int) -> None:
        by_key = defaultdict(list)
        for entries in objects:
            for key, value in entries.items():
                by_key[key].append(value)
        self._make_room(len(self.fields.keys() | by_key.keys()))
        if self._inner:
            self._inner.add([value for values in by_key.values() for value in values], depth + 1)
        else:
            for key, values in by_key.items():
                self.fields.setdefault(key, JsonProfile()).add(values, depth + 1)

    def _make_room(self, keys: int) -> None:
        if self._is_record:
            check_width(keys)
        elif keys > MAX_STRUCT_FIELDS:
            self._become_map()

    def _become_map(self) -> None:
        self._inner = self._inner or JsonProfile()
        for field in self.fields.values():
            self._inner._absorb(field)
        self.fields = {}

    def _absorb(self, other: "JsonProfile") -> None:
        self._kinds |= other._kinds
        self._largest_integer = max(self._largest_integer, other._largest_integer)
        for key, field in other.fields.items():
            self.fields.setdefault(key, JsonProfile())._absorb(field)
        if self._inner or other._inner or len(self.fields) > MAX_STRUCT_FIELDS:
            self._become_map()
        if self._inner and other._inner:
            self._inner._absorb(other._inner)

    def hive_type(self) -> HiveType:
        if self._inner and self._kinds == {list}:
            return Array(self._inner.hive_type())
        if self._kinds == {dict}:
            if self._inner:
                return Map("string", self._inner.hive_type())
            return Struct(tuple((key, field.hive_type()) for key, field in self.fields.items()))
        if self._kinds == {int}:
            return "bigint" if self._largest_integer < 2**63 else "string"
        if float in self._kinds and self._kinds <= {int, float}:
            return "double" if self._largest_integer <= _EXACT_IN_A_DOUBLE else "string"
        return "boolean" if self._kinds == {bool} else "string" if self._kinds else VOID

    def arrow_type(self) -> pa.DataType | None:
        """A type that makes Arrow refuse any new kind of value. Maps and mixed kinds have none."""
        if self._kinds == {dict} and not self._inner:
            fields = {key: field.arrow_type() for key, field in self.fields.items()}
            return None if any(type is None for type in fields.values()) else pa.struct(fields)
        if self._kinds == {list} and self._inner:
            element = self._inner.arrow_type()
            return None if element is None else pa.list_(element)
        return pa.string() if self._kinds == {str} else _ARROW_TYPES.get(str(self.hive_type()))

    def holds(self, values: pa.ChunkedArray) -> bool:
        """For values of `arrow_type`: false if one is the first number here that a double may round."""
        if self.fields:
            return all(map(JsonProfile.holds, self.fields.values(), values.flatten()))
        if self._inner:
            return self._inner.holds(compute.list_flatten(values))
        if self._kinds & {int, float} and self._largest_integer <= _EXACT_IN_A_DOUBLE:
            bounds = compute.min_max(values).as_py().values()
            return all(abs(bound or 0) < _EXACT_IN_A_DOUBLE for bound in bounds)
        return True
