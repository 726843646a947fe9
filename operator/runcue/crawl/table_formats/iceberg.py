"""An Iceberg table's current version. The catalog that writes it knows which that is; we have its folder."""

import gzip
import json
import re
from collections.abc import Iterator

from runcue.api.base import Json
from runcue.api.table import GUESSED_VERSION
from runcue.crawl.stores.store import FileInfo
from runcue.crawl.table_formats.metadata import TableFolder, TableVersion, columns_of

METADATA_FILE = re.compile(
    r"(?P<stem>v(?P<plain>\d+)|v?(?P<numbered>\d+)-[0-9a-f-]{36})(?:\.gz)?\.metadata\.json(?:\.gz)?"
)

_FOLDER = "metadata/"
_HINT = "version-hint.text"
_MAX_CANDIDATES = 5
# By the name up to any bracket. Iceberg's other types have Hive's names.
_SCALARS = {
    "long": "bigint",
    "fixed": "binary",
    **dict.fromkeys(("timestamptz", "timestamp_ns", "timestamptz_ns"), "timestamp"),
    **dict.fromkeys(("geometry", "geography"), "binary"),
}


def current_version(folder: TableFolder) -> TableVersion:
    """Raises UnreadableDataError, or any error for damaged metadata."""
    files = folder.files_in(_FOLDER)
    hinted = _hinted(folder, files)
    read = {
        name: json.loads(_content(folder, name, files)) for name in ([hinted] if hinted else _guesses(files))
    }
    name = max(read, key=lambda name: (read[name]["last-updated-ms"], _number(name), name))
    metadata = read[name]
    # Version 1 of the format has one schema and one partition spec, and may lack the lists.
    schema = _chosen(metadata, "schemas", "schema-id", "current-schema-id") or metadata["schema"]
    spec = _chosen(metadata, "partition-specs", "spec-id", "default-spec-id")
    keys, hidden = _partitioning(schema, spec["fields"] if spec else metadata["partition-spec"])
    options = {} if hinted else dict(GUESSED_VERSION)
    if hidden:
        options["hiddenPartitioning"] = ", ".join(hidden)
    return TableVersion(
        columns_of(schema, _SCALARS),
        keys,
        files=_total(metadata, "total-data-files"),
        bytes=_total(metadata, "total-files-size"),
        options=options,
        metadata_location=folder.location + _FOLDER + name,
    )


def _number(name: str) -> int:
    found = METADATA_FILE.fullmatch(name)
    return int(found["plain"] or found["numbered"]) if found else -1


def _hinted(folder: TableFolder, files: dict[str, FileInfo]) -> str | None:
    if _HINT not in files:
        return None
    hint = _content(folder, _HINT, files).decode(errors="replace").strip()
    by_stem = {found["stem"]: found[0] for found in map(METADATA_FILE.fullmatch, files) if found}
    if not hint.isdecimal():
        return by_stem.get(hint.partition(".")[0])
    number = int(hint)
    while f"v{number + 1}" in by_stem:  # a writer commits first, and then updates the hint
        number += 1
    # Files that are named the other way come from a catalog that has taken the table over.
    return by_stem.get(f"v{number}") if max(map(_number, files)) == number else None


def _guesses(files: dict[str, FileInfo]) -> set[str]:
    """The highest numbers, which a failed commit can repeat; and the newest file.

    The newest has a low number if the table was dropped and created again in the same folder.
    """
    newest_first = sorted(filter(METADATA_FILE.fullmatch, files), key=lambda name: -files[name].modified)
    highest = max(map(_number, newest_first))
    return {newest_first[0], *[name for name in newest_first if _number(name) == highest][:_MAX_CANDIDATES]}


def _content(folder: TableFolder, name: str, files: dict[str, FileInfo]) -> bytes:
    file = folder.file(_FOLDER + name, files[name].size)
    content = file.read(0, file.size)
    return gzip.decompress(content) if ".gz" in name else content


def _chosen(metadata: Json, among: str, id_key: str, chosen_key: str) -> Json | None:
    return next((each for each in metadata.get(among, ()) if each[id_key] == metadata.get(chosen_key)), None)


def _total(metadata: Json, key: str) -> int | None:
    snapshot = _chosen(metadata, "snapshots", "snapshot-id", "current-snapshot-id")
    total = snapshot.get("summary", {}).get(key) if snapshot else 0
    return None if total is None else int(total)


def _partitioning(schema: Json, fields: list[Json]) -> tuple[tuple[str, ...], list[str]]:
    """The columns that are partition keys themselves, and the other transforms, such as day(created)."""
    columns = {field["id"]: field["name"] for field in schema["fields"]}
    paths = dict(_paths(schema))
    keys, hidden = [], []
    for field in fields:
        sources = field.get("source-ids") or [field["source-id"]]
        if field["transform"] == "identity" and sources[0] in columns:
            keys.append(columns[sources[0]])
        elif field["transform"] != "void":  # which stands for a dropped field
            hidden.append(f"{field['transform']}({', '.join(paths[source] for source in sources)})")
    return tuple(dict.fromkeys(keys)), hidden


def _paths(struct: Json, prefix: str = "") -> Iterator[tuple[int, str]]:
    for field in struct["fields"]:
        yield field["id"], prefix + field["name"]
        if isinstance(field["type"], dict) and field["type"]["type"] == "struct":
            yield from _paths(field["type"], f"{prefix}{field['name']}.")
