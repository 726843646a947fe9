"""A JSON Schema for editors. It is made from the CRDs, and from the pod fields that `runcue check` knows."""

from collections.abc import Sequence

from runcue.api.base import Json, Resource
from runcue.api.crds import crd
from runcue.manifests.schema.field_sets import field_sets

_SCALARS: dict[str, Json] = {
    **{shape: {"type": "string"} for shape in ("text", "label", "time")},
    "integer": {"type": "integer"},
    "boolean": {"type": "boolean"},
    "quantity": {"type": ["string", "number"]},
    "any": {},
}


def json_schema(kinds: Sequence[type[Resource]]) -> Json:
    """It accepts any object of another API, since a file may mix them with Runcue's."""
    definitions: Json = {}
    cases = []
    for kind in kinds:
        stored = crd(kind)["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
        fields = stored["properties"] | {"status": {}}
        whole = _from_crd(stored | {"properties": fields}, definitions)
        whole["properties"]["metadata"] = _from_shape("V1ObjectMeta", definitions)
        cases.append({"if": _has("kind", kind.kind), "then": whole})
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Runcue",
        "if": _has("apiVersion", kinds[0].api_version),
        "then": {"properties": {"kind": {"examples": [kind.kind for kind in kinds]}}, "allOf": cases},
        "definitions": definitions,
    }


def _has(field: str, value: str) -> Json:
    return {"type": "object", "required": [field], "properties": {field: {"const": value}}}


def _from_crd(schema: Json, definitions: Json, field: str = "") -> Json:
    if field == "template":
        return {
            "description": schema["description"],
            "allOf": [_from_shape("V1PodTemplateSpec", definitions)],
        }
    result = {key: part for key, part in schema.items() if not key.startswith("x-kubernetes-")}
    for nested in ("items", "additionalProperties"):
        if nested in schema:
            result[nested] = _from_crd(schema[nested], definitions)
    if fields := schema.get("properties"):
        result["properties"] = {name: _from_crd(part, definitions, name) for name, part in fields.items()}
        result["additionalProperties"] = False
    return result


def _from_shape(shape: str, definitions: Json) -> Json:
    """No pod field is required, because a crawler's template and a patch are both partial."""
    shape = shape.removesuffix("!")
    if shape.startswith("["):
        return {"type": "array", "items": _from_shape(shape[1:-1], definitions)}
    if shape.startswith("{"):
        return {"type": "object", "additionalProperties": _from_shape(shape[1:-1], definitions)}
    if shape not in field_sets():
        return _SCALARS.get(shape, {"enum": shape.split("|")})
    if shape not in definitions:
        definitions[shape] = {"type": "object", "additionalProperties": False}
        fields = field_sets()[shape].items()
        definitions[shape]["properties"] = {name: _from_shape(part, definitions) for name, part in fields}
    return {"$ref": f"#/definitions/{shape}"}
