"""The fields of each kind. They come from Runcue's models, and from a generated table for pod templates.

A shape is written as text: the name of a set of fields, `[shape]` for a list, `{shape}` for a mapping,
`A|B` for a choice, or one of text, integer, boolean, quantity, label, time and any.
A final `!` means required.
"""

import json
from enum import Enum
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AwareDatetime
from pydantic.alias_generators import to_camel

from runcue.api.base import Json, Model
from runcue.api.kinds import MANIFEST_KINDS

POD_FIELDS = Path(__file__).with_name("pod_fields.json")

_Table = dict[str, dict[str, str]]
_SCALARS = {str: "text", int: "integer", bool: "boolean", AwareDatetime: "time"}


@cache
def field_sets() -> _Table:
    """Each set of fields by its name, which for a whole object is its kind."""
    table: _Table = json.loads(POD_FIELDS.read_bytes())
    for kind in MANIFEST_KINDS:
        table[kind.kind] = {
            "apiVersion": "any",
            "kind": "any",
            "metadata": "V1ObjectMeta",
            "spec": _shape_of(kind.model_fields["spec"].annotation, table),
            "status": "any",
        }
    return table


def _shape_of(annotation: Any, table: _Table) -> str:
    """Only names and types. Limits, patterns and rules are left to the model."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation == Json:
        return "V1PodTemplateSpec"
    if origin in (Annotated, Union, UnionType):
        return _shape_of(next(option for option in arguments if option is not NoneType), table)
    if origin in (tuple, list):
        return f"[{_shape_of(arguments[0], table)}]"
    if origin is dict:
        return f"{{{_shape_of(arguments[1], table)}}}"
    if origin is Literal:
        return "|".join(arguments)
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return "|".join(member.value for member in annotation)
    if isinstance(annotation, type) and issubclass(annotation, Model):
        fields = annotation.model_fields.items()
        name = f"runcue.{annotation.__name__}"
        table[name] = {
            field.alias or to_camel(key): _shape_of(field.annotation, table) for key, field in fields
        }
        return name
    return _SCALARS.get(annotation, "any")
