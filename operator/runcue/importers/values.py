"""A part of a definition that knows where it was written, and whether anything has used it.

Every scalar is text, as it is to CloudFormation, so `1.10` stays `1.10` until a number is asked for.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from typing import Any, TypeVar

from runcue.api.times import format_duration
from runcue.errors import UserError
from runcue.manifests.gaps import GAP, gaps_of
from runcue.rules.validation import Path, spelt
from runcue.text import listing, shorten

T = TypeVar("T")

_LONGEST = timedelta(days=9999)


@dataclass(eq=False, slots=True)
class Value:
    data: "str | list[Value] | dict[str, Value] | None"
    file: str
    line: int
    path: Path = ()
    used: bool = False
    unknown: bool = False  # a gap stands where a list or a mapping was asked for
    replaces: int = 0  # the line of an earlier entry with the same key
    unquoted: float | None = None  # the number or boolean that it was written as

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def gaps(self) -> str:
        return gaps_of(self.data) if isinstance(self.data, str) else ""

    def error(self, reason: str) -> UserError:
        return UserError(": ".join(filter(None, (self.place, shorten(spelt(self.path), 200), reason))))

    def with_data(self, data: Any, *further: str | int) -> "Value":
        """A Value with other data at the same place in the file. Nested data is wrapped in Values too."""
        if isinstance(data, Value):
            return data
        if isinstance(data, dict):
            data = {key: self.with_data(part, *further, key) for key, part in data.items()}
        elif isinstance(data, list):
            data = [self.with_data(part, *further, index) for index, part in enumerate(data)]
        return Value(data, self.file, self.line, (*self.path, *further), replaces=self.replaces)

    def plain(self) -> Any:
        if isinstance(self.data, dict):
            return {key: part.plain() for key, part in self.data.items()}
        return [part.plain() for part in self.data] if isinstance(self.data, list) else self.data

    def __bool__(self) -> bool:
        return bool(self.data)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.data, dict) and key in self.data

    def __getitem__(self, key: str) -> "Value":
        """An entry that is missing is like one that is null."""
        found = self._mapping().get(key)
        if found is None:
            return Value(None, self.file, self.line, (*self.path, key))
        found.used = True
        return found

    def required(self, key: str) -> "Value":
        if not (found := self[key]) and not self.unknown:
            raise self.error(f"{key} is missing, and is required")
        return self if self.unknown else found

    def take(self, key: str) -> "Value":
        """Removes the entry, so that none of it is reported as unused."""
        found = self[key]
        self._mapping().pop(key, None)
        return found

    def discard(self, *keys: str) -> None:
        for key in keys:
            self.take(key)

    def discard_if(self, key: str, *harmless: Any) -> None:
        if key in self and self._mapping()[key].plain() in harmless:
            self.take(key)

    def entries(self) -> dict[str, "Value"]:
        return {key: self[key] for key in self._mapping()}

    def items(self) -> list["Value"]:
        if not isinstance(self.data, list):
            self._expect("a list")
            return []
        for item in self.data:
            item.used = True
        return [item for item in self.data if item.data is not None]

    def mappings(self) -> list["Value"]:
        """The items of a list of mappings, except those that are gaps."""
        return [item for item in self.items() if item._mapping() or not item.unknown]

    def text(self, default: str = "") -> str:
        if isinstance(self.data, list | dict):
            raise self.error(f"expected a single value, not {self._described()}")
        return default if self.data is None else self.data

    def number(self, lowest: int = 0) -> int | str | None:
        """The whole number. A text result is a gap."""
        if not (text := self.text().strip()) or self.gaps:
            return self.gaps or None
        if not (whole := re.fullmatch(r"([-+]?[0-9]{1,15})(\.0*)?", text)) or int(whole[1]) < lowest:
            raise self.error(f"expected a whole number, {lowest} or more, not {self._described()}")
        return int(whole[1])

    def duration(self, unit: timedelta) -> str | None:
        """None for zero, which means no limit in both Glue and Databricks."""
        count = self.number()
        if not isinstance(count, int) or not count:
            return str(count) if count else None
        seconds = min(ceil(count * unit.total_seconds()), _LONGEST.total_seconds())
        return format_duration(timedelta(seconds=seconds))

    def choice(self, meanings: Mapping[str, T], default: str | None = None) -> T | str:
        """The entry of `meanings` for this value. If the value is a gap, the gap."""
        if self.gaps:
            return self.gaps
        word = (self.text().strip() or default or "").upper()
        if word not in meanings:
            raise self.error(f"expected {listing(meanings, 'or', most=10)}, not {self._described()}")
        return meanings[word]

    def flag(self) -> bool | str:
        return self.choice({"TRUE": True, "FALSE": False, "YES": True, "NO": False}, "FALSE")

    def parts(self) -> list["Value"]:
        if isinstance(self.data, dict):
            return list(self.data.values())
        return self.data if isinstance(self.data, list) else []

    def walk(self) -> Iterator["Value"]:
        yield self
        for part in self.parts():
            yield from part.walk()

    def unused_parts(self) -> Iterator["Value"]:
        """The parts that have a value and that the importer has not read."""
        for part in self.parts():
            if part.used:
                yield from part.unused_parts()
            elif any(isinstance(each.data, str) and each.data not in ("", "false") for each in part.walk()):
                yield part

    def _mapping(self) -> dict[str, "Value"]:
        if isinstance(self.data, dict):
            return self.data
        self._expect("a mapping of key: value")
        return {}

    def _expect(self, shape: str) -> None:
        if self.gaps:
            self.unknown = True
        elif self.data:
            raise self.error(f"expected {shape}, not {self._described()}")

    def _described(self) -> str:
        if isinstance(self.data, str):
            # Anything longer than a word may hold a password.
            return f'"{self.data}"' if re.fullmatch(r"[-+.\w ]{0,40}", self.data) else "this text"
        return "nothing" if self.data is None else "a list" if isinstance(self.data, list) else "a mapping"


def with_placeholders(text: str) -> str:
    """Writes gaps as ${name}. It is for text such as a description, which should not require a parameter."""
    return GAP.sub(lambda found: f"${{{found[1].removeprefix('--param ')}}}", text)


class ExpansionLimit:
    """References can multiply as aliases do, so what they expand to has a limit too."""

    STEPS = 200_000
    CHARACTERS = 32 * 2**20
    DEPTH = 64

    def __init__(self) -> None:
        self._steps = self._characters = 0

    def count(self, at: Value, characters: int = 0, depth: int = 0) -> None:
        self._steps += 1
        self._characters += characters
        if depth > self.DEPTH:
            raise at.error(f"its references form a loop, or go over {self.DEPTH} deep, which is the limit")
        if self._steps > self.STEPS or self._characters > self.CHARACTERS:
            limit = f"{self.STEPS:,} values and {self.CHARACTERS // 2**20} MiB"
            raise at.error(f"with its references expanded, it is over the limit of {limit}")
