"""Durations and instants as manifests spell them."""

import re
from datetime import UTC, datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, PlainSerializer, PlainValidator, WithJsonSchema
from pydantic_core import PydanticCustomError

# The digits are limited so that any duration fits a pod's 32-bit deadline.
_PARTS = "([0-9]{1,4}d)?([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,8}s)?"
DURATION_PATTERN = f"^{_PARTS}$"
_MONTHS = "[0-9]{1,3}mo"
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_NEEDS_UNIT = "write a duration with its unit, such as 90s, 15m, 1h30m or 2d"
_NEEDS_LENGTH = "write a duration longer than zero"


def parse_duration(text: str) -> timedelta:
    found = re.fullmatch(_PARTS, text)
    if not text or not found:
        raise ValueError(_NEEDS_UNIT)
    return timedelta(seconds=sum(int(part[:-1]) * _SECONDS[part[-1]] for part in found.groups() if part))


def format_duration(duration: timedelta) -> str:
    left, text = int(duration.total_seconds()), ""
    for unit, seconds in _SECONDS.items():
        count = min(left // seconds, 9999 if unit == "d" else 99999)
        left -= count * seconds
        text += f"{count}{unit}" if count else ""
    return text or "0s"


def parse_offset(text: str) -> tuple[int, int, timedelta]:
    """Calendar months, calendar days, and the real time beside them: `-1d2h` is (0, -1, -2 hours)."""
    sign = -1 if text.startswith("-") else 1
    months, _, text = text.lstrip("+-").rpartition("mo")
    days, _, rest = text.rpartition("d")
    return sign * int(months or 0), sign * int(days or 0), sign * parse_duration(rest or "0s")


def format_instant(instant: datetime) -> str:
    """RFC 3339, in UTC, to the second."""
    return instant.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def _read_duration(value: object) -> timedelta:
    if isinstance(value, timedelta):
        return value
    try:
        return parse_duration(str(value))
    except ValueError:
        raise PydanticCustomError("duration", _NEEDS_UNIT) from None


def _refuse_zero(duration: timedelta) -> timedelta:
    if not duration:
        raise PydanticCustomError("duration", _NEEDS_LENGTH)
    return duration


def _read_offset(value: object) -> str:
    if not re.fullmatch(f"[+-]?{_MONTHS}", str(value)):
        _read_duration(re.sub(f"^[+-]?({_MONTHS})?", "", str(value)))
    return str(value)


def _read_instant(instant: datetime) -> datetime:
    if not 1900 <= instant.year <= 9000:  # leaves room for any zone and offset
        raise PydanticCustomError("instant", "write a time between the years 1900 and 9000")
    return instant.astimezone(UTC)


def _schema(*, may_be_zero: bool) -> WithJsonSchema:
    # A number is let in only so that CEL, which can say what to write instead, is what refuses it.
    # The rules use `in` because the API server prices `==` and `matches` by the longest possible string.
    rules = [{"rule": "type(self) in [string] && !(self in [''])", "message": _NEEDS_UNIT}]
    schema = {
        "x-kubernetes-int-or-string": True,
        "x-kubernetes-validations": rules,
        "pattern": DURATION_PATTERN,
    }
    if not may_be_zero:
        rules.append({"rule": "!(self in ['0s', '0m', '0h', '0d'])", "message": _NEEDS_LENGTH})
        schema["allOf"] = [{"pattern": "[1-9]"}]  # the rarer spellings of zero
    return WithJsonSchema(schema)


Delay = Annotated[
    timedelta, PlainValidator(_read_duration), PlainSerializer(format_duration), _schema(may_be_zero=True)
]
Duration = Annotated[Delay, AfterValidator(_refuse_zero), _schema(may_be_zero=False)]
Offset = Annotated[
    str,
    PlainValidator(_read_offset),
    WithJsonSchema({"type": "string", "pattern": f"^[+-]?({_MONTHS})?{_PARTS}$", "minLength": 2}),
]
Instant = Annotated[AwareDatetime, AfterValidator(_read_instant)]
