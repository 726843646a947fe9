"""The items of a forEach, read from a JSON list."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from runcue.api.fan_out import MAX_ITEMS, ForEach
from runcue.api.fields import ARGUMENT_KEY, MAX_ARGUMENT_LENGTH, MAX_ARGUMENTS
from runcue.text import printable, shorten

DIGEST_LENGTH = 10
_NAME_LENGTH = 200


class ItemListError(Exception):
    """The text completes a sentence whose subject is the list: "is not a JSON list"."""


class Item(NamedTuple):
    name: str
    """The value, or `key=value` pairs for an object. People know the item by it."""
    arguments: dict[str, str]
    digest: str


@lru_cache(maxsize=32)
def read_items(text: str, argument: str | None) -> tuple[Item, ...]:
    """Raises ItemListError."""
    try:
        values = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)  # 1.10 is not 1.1
    except (ValueError, RecursionError):
        is_cut_off = text.lstrip().startswith("[") and not text.rstrip().endswith("]")
        raise ItemListError("is cut off" if is_cut_off else _not_a_list(text)) from None
    if not isinstance(values, list):
        raise ItemListError(_not_a_list(text))
    if len(values) > MAX_ITEMS:
        raise ItemListError(f"has {len(values):,} items, and the limit is {MAX_ITEMS:,}")
    items: dict[str, Item] = {}
    for value in values:
        item = _item(value, argument)
        if items.setdefault(item.digest, item) is not item:
            raise ItemListError(f"has the item {shorten(item.name, 60)!r} twice")
    return tuple(items.values())


def _not_a_list(text: str) -> str:
    return f"is not a JSON list, but {shorten(text, 40)!r}"


def _item(value: object, argument: str | None) -> Item:
    if isinstance(value, dict) and value:
        arguments = {key: _text(inner) for key, inner in value.items() if inner is not None}
        name = ",".join(f"{key}={inner}" for key, inner in arguments.items())
    elif argument is None and isinstance(value, str):
        raise ItemListError("has items that are not objects, so forEach needs `as`: the argument to pass")
    else:
        name = _text(value)
        arguments = {argument or "": name}
    if len(arguments) > MAX_ARGUMENTS:
        raise ItemListError(f"has an item with over {MAX_ARGUMENTS} keys")
    if (bad := next((key for key in arguments if not re.fullmatch(ARGUMENT_KEY, key)), None)) is not None:
        raise ItemListError(f"has an item with the key {shorten(bad, 40)!r}, which can't name an argument")
    digest = hashlib.sha256(json.dumps(arguments, sort_keys=True).encode()).digest()
    return Item(
        shorten(printable(name), _NAME_LENGTH),
        arguments,
        base64.urlsafe_b64encode(digest).decode()[:DIGEST_LENGTH],
    )


def _text(value: object) -> str:
    if isinstance(value, bool):
        return json.dumps(value)
    if not isinstance(value, str):
        found = shorten(json.dumps(value), 40)
        raise ItemListError(f"holds {found}; an item is a string, a number or a flat object")
    if len(value) > MAX_ARGUMENT_LENGTH:
        raise ItemListError(f"has an item of over {MAX_ARGUMENT_LENGTH:,} characters")
    if re.search("[\0\ud800-\udfff]", value):
        raise ItemListError("has an item with a character that no program can be given")
    return value


def literal_list(for_each: ForEach) -> str:
    return json.dumps(for_each.values, default=str)


def why_for_each_is_invalid(for_each: ForEach) -> str:
    if sum(source is not None for source in (for_each.step, for_each.values, for_each.events)) != 1:
        return "set exactly one of step, values and events."
    if for_each.values is None:
        return ""

    def scalars() -> Iterator[object]:
        for value in for_each.values or ():
            yield from value.values() if isinstance(value, dict) else (value,)

    if any(isinstance(value, bool | float) for value in scalars()):
        return "put fractions, and words such as true and no, in quotes. YAML would turn 1.10 into 1.1."
    try:
        read_items(literal_list(for_each), for_each.as_)
    except ItemListError as error:
        return f"this list {error}."
    return ""
