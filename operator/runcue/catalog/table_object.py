"""The Table object that stands for a table. Its name is the lock that keeps a table to one crawler."""

import base64
import hashlib
import re

from runcue.api.base import Json, Metadata
from runcue.api.names import MAX_NAME_LENGTH, Label
from runcue.api.table import Table, TableSpec, TableStatus

_PLAIN = re.compile("[a-z0-9]([a-z0-9_]*[a-z0-9])?")


def object_name(database: str, name: str) -> str:
    """`lake.raw-orders`. Where that would lose something, a digest follows, and no dot tells it apart.

    Stored Tables rely on these names: don't change them.
    """
    readable = f"{database}.{name}".replace("_", "-")
    if _PLAIN.fullmatch(database) and _PLAIN.fullmatch(name) and len(readable) <= MAX_NAME_LENGTH:
        return readable
    digest = hashlib.sha256(ascii((database, name)).encode()).digest()
    suffix = base64.b32encode(digest).decode()[:16].lower()
    stem = re.sub("[^a-z0-9]+", "-", readable.lower())[: MAX_NAME_LENGTH - len(suffix) - 1]
    return f"{stem.strip('-') or 'table'}-{suffix}"


def table_manifest(spec: TableSpec, status: TableStatus | None = None, crawler: str | None = None) -> Json:
    """It has no owner, so that it outlives its crawler. A label says which crawler keeps it."""
    labels = {Label.CRAWLER: crawler} if crawler else {}
    metadata = Metadata(name=object_name(spec.database, spec.name), labels=labels)
    return Table(metadata=metadata, spec=spec, status=status or TableStatus()).manifest()
