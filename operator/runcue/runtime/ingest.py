"""Puts an object from the API server into the store. Watch events and replies both come this way."""

from collections.abc import Callable

from pydantic import ValidationError

from runcue.api.base import Json, Resource
from runcue.kube.api import Kind
from runcue.runtime.compact import compacted
from runcue.runtime.store import Store


def ingest(
    store: Store,
    kind: Kind,
    raw: Json,
    on_unreadable: Callable[[Kind, Json, ValidationError], None],
    *,
    deleted: bool = False,
    supersedes: Resource | None = None,
) -> None:
    metadata = raw["metadata"]
    key = (kind, metadata["namespace"], metadata["name"])
    if not (deleted or supersedes or store.is_newer(key, metadata["uid"], metadata["resourceVersion"])):
        return  # most events only echo a write of ours, and parsing takes most of the time
    try:
        resource = kind.from_wire(raw)
    except ValidationError as error:
        if (known := store.get(*key)) and known.uid == metadata["uid"]:
            store.evict(known)
        if not deleted:
            on_unreadable(kind, raw, error)
        return
    is_long_lived = getattr(resource, "ended", True)  # a running chain is large, and soon replaced
    store.put(compacted(resource) if is_long_lived else resource, supersedes)
    if deleted:
        store.remove(resource)
