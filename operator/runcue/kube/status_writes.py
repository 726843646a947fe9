"""What a write of a status must send besides the status.

The API server changes no metadata in such a write. But it takes a label or an annotation that is left out
away from its field manager, and server-side apply can then never remove it. So the write repeats them all.
"""

import json
from typing import TypeVar

from runcue.api.base import Json, Model, Resource
from runcue.api.names import is_ours

R = TypeVar("R", bound=Resource)


def parse_for_writing(kind: type[R], raw: Json) -> R:
    """Like `from_wire`, but it keeps the metadata that the models drop."""
    metadata = raw["metadata"]
    other = {field: metadata[field] for field in ("ownerReferences", "finalizers") if field in metadata}
    for field in ("labels", "annotations"):
        if entries := {key: value for key, value in metadata.get(field, {}).items() if not is_ours(key)}:
            other[field] = entries
    return kind.from_wire(raw | {"metadata": metadata | {"otherFields": json.dumps(other)}})


def status_body(resource: Resource, status: Model) -> Json:
    """For an object from `parse_for_writing`. The write succeeds only over that version."""
    metadata = resource.metadata.to_wire()
    for field, value in json.loads(resource.metadata.other_fields).items():
        metadata[field] = value | metadata.get(field, {}) if isinstance(value, dict) else value
    body = {"apiVersion": resource.api_version, "kind": resource.kind}
    return body | {"metadata": metadata, "status": status.to_wire()}
