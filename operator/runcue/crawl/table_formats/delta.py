"""A Delta table's current version: its newest complete checkpoint, and the commits after it."""

import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

from pyarrow import parquet  # type: ignore[import-untyped]

from runcue.api.base import Json
from runcue.crawl.formats.file import RangeReader, UnreadableDataError
from runcue.crawl.stores.store import FileInfo
from runcue.crawl.table_formats.metadata import TableFolder, TableVersion, columns_of

LOG_FILE = re.compile(
    r"(?P<version>\d{20})"
    r"(?:\.json|(?P<checkpoint>\.checkpoint)(?:\.\d{10}\.(?P<parts>\d{10})|\.[0-9a-f-]{36})?\.(?:parquet|json))"
)

_LOG = "_delta_log/"
_REQUEST_BYTES = 4 * 2**20
# Not the files' statistics, which are most of a checkpoint.
_CHECKPOINT_COLUMNS = (
    "add.path",
    "add.size",
    "add.partitionValues",
    "metaData.schemaString",
    "metaData.partitionColumns",
    "protocol.readerFeatures",
    "sidecar.path",
    "sidecar.sizeInBytes",
)
# Delta's other types have Hive's names.
_SCALARS = {
    "byte": "tinyint",
    "short": "smallint",
    "integer": "int",
    "long": "bigint",
    "timestamp_ntz": "timestamp",
    "void": "string",
}


def current_version(folder: TableFolder) -> TableVersion:
    """Raises UnreadableDataError, or any error for a damaged log."""
    files = folder.files_in(_LOG)
    checkpoint, commits = _log_segment(files)
    replay = _LogReplay()
    for name in reversed(commits):
        replay.add_commit(_actions(folder, name, files[name].size))
    for name in checkpoint:
        replay.add_checkpoint(_actions(folder, name, files[name].size))
    if replay.metadata is None:
        raise UnreadableDataError("its log holds no schema")
    if any(f.startswith("catalog") for f in (replay.protocol or {}).get("readerFeatures") or ()):
        raise UnreadableDataError(
            "a catalog manages its commits, so the log in its folder may be out of date"
        )
    # These are the names in queries. With column mapping, the data files have others.
    columns = columns_of(json.loads(replay.metadata["schemaString"]), _SCALARS)
    spelling = {name.lower(): name for name, _ in columns}
    keys = tuple(spelling[key.lower()] for key in replay.metadata["partitionColumns"] or ())
    return TableVersion(columns, keys, replay.files, replay.bytes, len(replay.partitions) if keys else 0)


def _log_segment(files: dict[str, FileInfo]) -> tuple[list[str], list[str]]:
    """The files of the newest complete checkpoint, if there is one, and the later commits, oldest first."""
    commits: dict[int, str] = {}
    checkpoints: dict[tuple[int, int, str], list[str]] = defaultdict(list)
    for name, info in files.items():
        if not (found := LOG_FILE.fullmatch(name)):
            continue
        version = int(found["version"])
        if not found["checkpoint"]:
            commits[version] = name
        elif info.size:
            checkpoints[version, int(found["parts"] or 1), "" if found["parts"] else name].append(name)
    complete = [(version, names) for (version, parts, _), names in checkpoints.items() if len(names) == parts]
    start, checkpoint = max(complete, default=(-1, []))
    if not commits and not checkpoint:
        raise UnreadableDataError("its log has no commit")
    later = []
    for version in range(start + 1, max(commits, default=start) + 1):
        if version not in commits:
            raise UnreadableDataError(f"commit {version} is missing from its log")
        later.append(commits[version])
    return checkpoint, later


def _actions(folder: TableFolder, name: str, size: int) -> Iterator[Json]:
    with RangeReader(folder.file(_LOG + name, size)) as file:
        if name.endswith(".json"):
            actions = (json.loads(line) for line in io.BufferedReader(file, _REQUEST_BYTES) if line.strip())
        else:
            batches = parquet.ParquetFile(file).iter_batches(8192, columns=_CHECKPOINT_COLUMNS)
            actions = (action for batch in batches for action in batch.to_pylist())
        for action in actions:
            if sidecar := action.get("sidecar"):  # a V2 checkpoint lists its data files in these
                own_name = unquote(sidecar["path"].rpartition("/")[2])
                yield from _actions(folder, f"_sidecars/{own_name}", sidecar["sizeInBytes"])
            else:
                yield action


class _LogReplay:
    """Takes the log from newest to oldest, so the first action that it sees for a file decides that file."""

    def __init__(self) -> None:
        self.metadata: Json | None = None
        self.protocol: Json | None = None
        self.files = self.bytes = 0
        self.partitions: set[frozenset[tuple[str, str | None]]] = set()
        self._settled: set[str] = set()

    def add_commit(self, actions: Iterator[Json]) -> None:
        # A commit that changes a file's deletion vector both removes and adds it, and the file stays.
        touched = set()
        for action in actions:
            self._take(action)
            if file := action.get("add") or action.get("remove"):
                touched.add(unquote(file["path"]))
        self._settled |= touched

    def add_checkpoint(self, actions: Iterator[Json]) -> None:
        for action in actions:
            self._take(action)

    def _take(self, action: Json) -> None:
        self.metadata = self.metadata or action.get("metaData")
        self.protocol = self.protocol or action.get("protocol")
        if (file := action.get("add")) and unquote(file["path"]) not in self._settled:
            self.files += 1
            self.bytes += file["size"]
            self.partitions.add(frozenset(dict(file["partitionValues"] or ()).items()))
