"""JSON whose numbers keep their spelling, so that version 1.10 does not become 1.1."""

import json
from typing import Any, NoReturn


class _Number(str):
    pass


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


def parse_json(text: str, *, allow_nan: bool = False) -> Any:
    """A number is returned as a string of a type that `as_json` writes without quotes."""
    return json.loads(
        text, parse_float=_Number, parse_int=_Number, parse_constant=None if allow_nan else _refuse
    )


def as_json(value: object) -> str:
    if isinstance(value, list):
        return f"[{','.join(map(as_json, value))}]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{as_json(key)}:{as_json(inner)}" for key, inner in value.items()) + "}"
    return str(value) if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False)
